//! [`Vector`] for aarch64: a pair of 128-bit registers.

use super::vector::{BLOCK, Job, LANES, Vector};
use std::arch::{aarch64::*, asm};
use std::cell::Cell;
use std::ffi::CStr;
use std::mem::transmute;

pub(super) const NAME: &CStr = c"neon";

/// The transposes below count lanes as a little-endian processor does.
pub(super) fn is_supported() -> bool {
    cfg!(all(target_feature = "neon", target_endian = "little"))
}

/// # Safety
/// [`is_supported`] must be true.
pub(super) unsafe fn run<J: Job>(job: J) -> J::Output {
    job.run::<Neon>()
}

/// Lanes 0 to 3, and 4 to 7. Only [`run`] lets this type out, so its methods always have NEON.
#[derive(Clone, Copy)]
struct Neon(uint32x4_t, uint32x4_t);

macro_rules! lane_wise {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has NEON.
            unsafe { Self($intrinsic(self.0, other.0), $intrinsic(self.1, other.1)) }
        }
    )*};
}

#[inline]
#[target_feature(enable = "neon")]
fn transpose([a, b, c, d]: [uint32x4_t; 4]) -> [uint32x4_t; 4] {
    let (ac, bd) = (vzipq_u32(a, c), vzipq_u32(b, d));
    let (low, high) = (vzipq_u32(ac.0, bd.0), vzipq_u32(ac.1, bd.1));
    [low.0, low.1, high.0, high.1]
}

#[inline]
#[target_feature(enable = "neon")]
fn exceeds_signed(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
    vcgtq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_left(words: uint32x4_t, bits: uint32x4_t) -> uint32x4_t {
    vshlq_u32(words, vreinterpretq_s32_u32(bits))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right_unsigned(words: uint32x4_t, bits: uint32x4_t) -> uint32x4_t {
    vshlq_u32(words, vnegq_s32(vreinterpretq_s32_u32(bits)))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right_signed(words: uint32x4_t, bits: uint32x4_t) -> uint32x4_t {
    vreinterpretq_u32_s32(vshlq_s32(
        vreinterpretq_s32_u32(words),
        vnegq_s32(vreinterpretq_s32_u32(bits)),
    ))
}

#[inline]
#[target_feature(enable = "neon")]
fn min_signed(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
    vreinterpretq_u32_s32(vminq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)))
}

impl Vector for Neon {
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn from_array(words: [u32; LANES]) -> Self {
        // SAFETY: both types are 32 bytes, valid in every bit pattern.
        let [low, high] = unsafe { transmute::<[u32; LANES], [uint32x4_t; 2]>(words) };
        Self(low, high)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: both types are 32 bytes, valid in every bit pattern.
        unsafe { transmute([self.0, self.1]) }
    }

    #[inline(always)]
    unsafe fn load_block(first: *const u8, lane_stride: isize) -> [Self; BLOCK] {
        // SAFETY: the processor has NEON, and the caller vouches for 16 bytes in each lane.
        unsafe {
            let lane = |k: isize| {
                first.wrapping_offset(k * lane_stride).cast::<uint32x4_t>().read_unaligned()
            };
            let (low, high) =
                (transpose([0, 1, 2, 3].map(lane)), transpose([4, 5, 6, 7].map(lane)));
            [0, 1, 2, 3].map(|j| Self(low[j], high[j]))
        }
    }

    #[inline(always)]
    fn widen_block(block: [Self; BLOCK], base: i64) -> [[i64; BLOCK]; LANES] {
        // SAFETY: the processor has NEON; both types are 128 bytes, valid in every bit pattern.
        let lanes: [[i32; BLOCK]; LANES] =
            unsafe { transmute([transpose(block.map(|v| v.0)), transpose(block.map(|v| v.1))]) };
        lanes.map(|lane| lane.map(|word| if word < 0 { i64::MAX } else { base + i64::from(word) }))
    }

    #[inline(always)]
    fn prefetch(address: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe {
            asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags))
        }
    }

    #[inline(always)]
    fn store_first(self, place: &Cell<u32>) {
        place.set(self.to_array()[0]);
    }

    #[inline(always)]
    fn with_first(self, word: u32) -> Self {
        // SAFETY: the processor has NEON.
        Self(unsafe { vsetq_lane_u32::<0>(word, self.0) }, self.1)
    }

    #[inline(always)]
    fn permuted(self, sources: Self) -> Self {
        // SAFETY: the processor has NEON.
        unsafe {
            let table = uint8x16x2_t(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(self.1));
            // The lookup is by bytes: lane n is bytes 4n to 4n + 3.
            let bytes = |lanes| vmlaq_n_u32(vdupq_n_u32(0x0302_0100), lanes, 0x0404_0404);
            let look_up =
                |lanes| vreinterpretq_u32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(bytes(lanes))));
            Self(look_up(sources.0), look_up(sources.1))
        }
    }

    lane_wise! {
        min_unsigned => vminq_u32,
        min_signed => min_signed,
        max_unsigned => vmaxq_u32,
        minus => vsubq_u32,
        shift_left => shift_left,
        shift_right_signed => shift_right_signed,
        shift_right_unsigned => shift_right_unsigned,
        or => vorrq_u32,
        and_not => vbicq_u32,
        equals => vceqq_u32,
        exceeds_signed => exceeds_signed
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        // SAFETY: the processor has NEON.
        unsafe {
            Self(vbslq_u32(self.0, chosen.0, otherwise.0), vbslq_u32(self.1, chosen.1, otherwise.1))
        }
    }

    #[inline(always)]
    fn top_bits(self) -> u8 {
        let is_clear = self.exceeds_signed(Self::splat(u32::MAX));
        let bits = Self::from_array([1, 2, 4, 8, 16, 32, 64, 128]).and_not(is_clear);
        // SAFETY: the processor has NEON.
        unsafe { vaddvq_u32(vorrq_u32(bits.0, bits.1)) as u8 }
    }
}
