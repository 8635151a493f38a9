//! [`Vector`] for aarch64: a pair of 128-bit registers.

use super::{Addresses, Job, Vector};
use std::arch::aarch64::*;
use std::ffi::CStr;

pub(super) const NAME: &CStr = c"neon";

/// The kernel splits words into cells as a little-endian processor lays them out.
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
#[repr(transparent)]
struct Neon([uint32x4_t; 2]);

use {vreinterpretq_s32_u32 as signed, vreinterpretq_u32_s32 as unsigned};

// SAFETY: it is 32 bytes of integers, with lane 0 first.
unsafe impl Vector for Neon {
    #[inline(always)]
    unsafe fn load_two(addresses: Addresses) -> [Self; 2] {
        // SAFETY: the processor has NEON, and the caller vouches for 8 bytes in each lane.
        unsafe {
            let lane = |k: usize| addresses[k].cast::<uint32x2_t>().read_unaligned();
            let two_lanes = |k: usize| vcombine_u32(lane(k), lane(k + 1));
            let [low, high] = [0, 4].map(|k| vuzpq_u32(two_lanes(k), two_lanes(k + 2)));
            [Self([low.0, high.0]), Self([low.1, high.1])]
        }
    }

    #[inline(always)]
    unsafe fn load_four(addresses: Addresses) -> [Self; 4] {
        // SAFETY: the processor has NEON, and the caller vouches for 16 bytes in each lane.
        let [low, high] = [0, 4].map(|k| unsafe {
            let lane = |k: usize| addresses[k].cast::<uint32x4_t>().read_unaligned();
            let (even, odd) =
                (vzipq_u32(lane(k), lane(k + 2)), vzipq_u32(lane(k + 1), lane(k + 3)));
            let (first, last) = (vzipq_u32(even.0, odd.0), vzipq_u32(even.1, odd.1));
            [first.0, first.1, last.0, last.1]
        });
        [0, 1, 2, 3].map(|j| Self([low[j], high[j]]))
    }

    paired_methods! {
        half;
        min_unsigned(a, b: Self) => vminq_u32(a, b.0[half]);
        min_signed(a, b: Self) => unsigned(vminq_s32(signed(a), signed(b.0[half])));
        max_unsigned(a, b: Self) => vmaxq_u32(a, b.0[half]);
        max_signed(a, b: Self) => unsigned(vmaxq_s32(signed(a), signed(b.0[half])));
        minus(a, b: Self) => vsubq_u32(a, b.0[half]);
        plus(a, b: Self) => vaddq_u32(a, b.0[half]);
        times_sign(a, sign: Self) => vmulq_u32(a, sign.0[half]);
        shift_left(a, bits: u32) => vshlq_u32(a, vdupq_n_s32(bits as i32));
        shift_right(a, bits: u32) => unsigned(vshlq_s32(signed(a), vdupq_n_s32(-(bits as i32))));
        or(a, b: Self) => vorrq_u32(a, b.0[half]);
        and(a, b: Self) => vandq_u32(a, b.0[half]);
        xor(a, b: Self) => veorq_u32(a, b.0[half]);
        and_not(a, mask: Self) => vbicq_u32(a, mask.0[half]);
        equals(a, b: Self) => vceqq_u32(a, b.0[half]);
        exceeds_signed(a, b: Self) => vcgtq_s32(signed(a), signed(b.0[half]));
        select(mask, chosen: Self, otherwise: Self) =>
            vbslq_u32(mask, chosen.0[half], otherwise.0[half]);
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        // SAFETY: the processor has NEON.
        let reversed = |half| unsafe { vrev64q_u32(vextq_u32::<2>(half, half)) };
        Self([reversed(self.0[1]), reversed(self.0[0])])
    }

    #[inline(always)]
    fn top_bits(self) -> u8 {
        let weights = Self::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
        let [low, high] = self.shift_right(31).and(weights).0;
        // SAFETY: the processor has NEON.
        unsafe { vaddvq_u32(vorrq_u32(low, high)) as u8 }
    }

    #[inline(always)]
    fn shifted_in(self, word: u32) -> Self {
        let [low, high] = self.0;
        // SAFETY: the processor has NEON.
        Self(unsafe { [vextq_u32::<1>(low, high), vextq_u32::<1>(high, vdupq_n_u32(word))] })
    }
}
