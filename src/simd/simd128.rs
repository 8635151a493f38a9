//! [`Vector`] for WebAssembly: a pair of 128-bit values. A module cannot ask what it runs on, so
//! only a build with `-Ctarget-feature=+simd128` has this file.

use super::{Addresses, Job, Vector};
use std::arch::wasm32::*;
use std::ffi::CStr;

pub(super) const NAME: &CStr = c"simd128";

pub(super) fn is_supported() -> bool {
    true
}

/// # Safety
/// None is needed: an engine without these instructions refuses the whole module.
pub(super) unsafe fn run<J: Job>(job: J) -> J::Output {
    job.run::<Simd128>()
}

/// Lanes 0 to 3, and 4 to 7.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128([v128; 2]);

/// The even words of both, and the odd ones.
#[inline(always)]
fn unzip(a: v128, b: v128) -> [v128; 2] {
    [i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b)]
}

// SAFETY: it is 32 bytes of integers, with lane 0 first.
unsafe impl Vector for Simd128 {
    /// An engine on x86-64 has sixteen registers, and each of these takes two.
    const HAS_FEW_REGISTERS: bool = true;

    #[inline(always)]
    unsafe fn load_two(addresses: Addresses) -> [Self; 2] {
        // SAFETY: the caller vouches for 8 bytes in each lane.
        let lane = |k: usize| unsafe { addresses[k].cast::<u64>().read_unaligned() };
        let half = |k: usize| unzip(u64x2(lane(k), lane(k + 1)), u64x2(lane(k + 2), lane(k + 3)));
        let (low, high) = (half(0), half(4));
        [Self([low[0], high[0]]), Self([low[1], high[1]])]
    }

    #[inline(always)]
    unsafe fn load_four(addresses: Addresses) -> [Self; 4] {
        // SAFETY: the caller vouches for 16 bytes in each lane.
        let lane = |k: usize| unsafe { addresses[k].cast::<v128>().read_unaligned() };
        let half = |k: usize| {
            let (first, last) = (unzip(lane(k), lane(k + 1)), unzip(lane(k + 2), lane(k + 3)));
            let ([a, c], [b, d]) = (unzip(first[0], last[0]), unzip(first[1], last[1]));
            [a, b, c, d]
        };
        let (low, high) = (half(0), half(4));
        [0, 1, 2, 3].map(|j| Self([low[j], high[j]]))
    }

    paired_methods! {
        half;
        min_unsigned(a, b: Self) => u32x4_min(a, b.0[half]);
        min_signed(a, b: Self) => i32x4_min(a, b.0[half]);
        max_unsigned(a, b: Self) => u32x4_max(a, b.0[half]);
        max_signed(a, b: Self) => i32x4_max(a, b.0[half]);
        minus(a, b: Self) => i32x4_sub(a, b.0[half]);
        plus(a, b: Self) => i32x4_add(a, b.0[half]);
        times_sign(a, sign: Self) => i32x4_mul(a, sign.0[half]);
        shift_left(a, bits: u32) => i32x4_shl(a, bits);
        shift_right(a, bits: u32) => i32x4_shr(a, bits);
        or(a, b: Self) => v128_or(a, b.0[half]);
        and(a, b: Self) => v128_and(a, b.0[half]);
        xor(a, b: Self) => v128_xor(a, b.0[half]);
        and_not(a, mask: Self) => v128_andnot(a, mask.0[half]);
        equals(a, b: Self) => i32x4_eq(a, b.0[half]);
        exceeds_signed(a, b: Self) => i32x4_gt(a, b.0[half]);
        select(mask, chosen: Self, otherwise: Self) =>
            v128_bitselect(chosen.0[half], otherwise.0[half], mask);
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        let reversed = |half| i32x4_shuffle::<3, 2, 1, 0>(half, half);
        Self([reversed(self.0[1]), reversed(self.0[0])])
    }

    #[inline(always)]
    fn top_bits(self) -> u8 {
        // Narrowing saturates, so it keeps each sign.
        i16x8_bitmask(i16x8_narrow_i32x4(self.0[0], self.0[1]))
    }

    #[inline(always)]
    fn shifted_in(self, word: u32) -> Self {
        let ([low, high], shift) = (self.0, i32x4_shuffle::<1, 2, 3, 4>);
        Self([shift(low, high), shift(high, u32x4_splat(word))])
    }
}
