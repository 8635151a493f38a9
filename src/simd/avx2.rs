//! [`Vector`] for x86-64: one 256-bit register.

use super::{Addresses, BLOCK, Job, LANES, Vector};
use std::arch::x86_64::*;
use std::ffi::CStr;
use std::mem::transmute;

pub(super) const NAME: &CStr = c"avx2";

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
}

/// # Safety
/// [`is_supported`] must be true.
pub(super) unsafe fn run<J: Job>(job: J) -> J::Output {
    Avx2::enabled(
        #[inline(always)]
        || job.run::<Avx2>(),
    )
}

/// Only [`run`] lets this type out, so all of its methods run on a processor with AVX2.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

/// Methods that are one expression of intrinsics each.
macro_rules! methods {
    ($($name:ident($this:ident $(, $argument:ident: $kind:ty)*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $kind)*) -> Self {
            let $this = self.0;
            // SAFETY: the processor has AVX2.
            Self(unsafe { $body })
        }
    )*};
}

/// Transposes the 4x4 words of the low halves, and those of the high halves.
#[inline(always)]
fn transpose([a, b, c, d]: [Avx2; 4]) -> [Avx2; 4] {
    // SAFETY: the processor has AVX2, as there are values of `Avx2`.
    unsafe {
        let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a.0, b.0), _mm256_unpackhi_epi32(a.0, b.0));
        let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c.0, d.0), _mm256_unpackhi_epi32(c.0, d.0));
        [
            Avx2(_mm256_unpacklo_epi64(ab_low, cd_low)),
            Avx2(_mm256_unpackhi_epi64(ab_low, cd_low)),
            Avx2(_mm256_unpacklo_epi64(ab_high, cd_high)),
            Avx2(_mm256_unpackhi_epi64(ab_high, cd_high)),
        ]
    }
}

// SAFETY: it is 32 bytes of integers, with lane 0 first.
unsafe impl Vector for Avx2 {
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    unsafe fn load_two(addresses: Addresses) -> [Self; 2] {
        // SAFETY: the processor has AVX2, and the caller vouches for 8 bytes in each lane.
        unsafe {
            let pair = |k: usize| addresses[k].cast::<i64>().read_unaligned();
            let a = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(0), pair(1), pair(4), pair(5)));
            let b = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(2), pair(3), pair(6), pair(7)));
            [
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(a, b))),
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(a, b))),
            ]
        }
    }

    #[inline(always)]
    unsafe fn load_four(addresses: Addresses) -> [Self; 4] {
        let lane = |k: usize| addresses[k].cast();
        // SAFETY: the processor has AVX2, and the caller vouches for 16 bytes in each lane.
        transpose(unsafe {
            [
                Self(_mm256_loadu2_m128i(lane(4), lane(0))),
                Self(_mm256_loadu2_m128i(lane(5), lane(1))),
                Self(_mm256_loadu2_m128i(lane(6), lane(2))),
                Self(_mm256_loadu2_m128i(lane(7), lane(3))),
            ]
        })
    }

    #[inline(always)]
    fn by_lane(block: [Self; BLOCK]) -> [[u32; BLOCK]; LANES] {
        let (mut lanes, pairs) = ([[0; BLOCK]; LANES], transpose(block));
        for (k, lane) in lanes.iter_mut().enumerate() {
            // SAFETY: the processor has AVX2; half a vector and a lane are both 16 bytes of integers.
            *lane = unsafe {
                transmute::<__m128i, [u32; BLOCK]>(match k {
                    ..4 => _mm256_castsi256_si128(pairs[k].0),
                    _ => _mm256_extracti128_si256::<1>(pairs[k - 4].0),
                })
            };
        }
        lanes
    }

    #[inline(always)]
    fn widen(words: [u32; BLOCK], base: i64, otherwise: i64) -> [i64; BLOCK] {
        // SAFETY: the processor has AVX2, and each transmute is between integers of one size.
        unsafe {
            let words = _mm256_cvtepi32_epi64(transmute::<[u32; BLOCK], __m128i>(words));
            transmute::<__m256d, [i64; BLOCK]>(_mm256_blendv_pd(
                _mm256_castsi256_pd(_mm256_add_epi64(words, _mm256_set1_epi64x(base))),
                _mm256_castsi256_pd(_mm256_set1_epi64x(otherwise)),
                _mm256_castsi256_pd(words),
            ))
        }
    }

    methods! {
        shifted_in(a, word: u32) =>
            _mm256_alignr_epi8::<4>(_mm256_permute2x128_si256::<0x21>(a, Self::splat(word).0), a);
        reversed(a) => _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
        min_unsigned(a, b: Self) => _mm256_min_epu32(a, b.0);
        min_signed(a, b: Self) => _mm256_min_epi32(a, b.0);
        max_unsigned(a, b: Self) => _mm256_max_epu32(a, b.0);
        max_signed(a, b: Self) => _mm256_max_epi32(a, b.0);
        minus(a, b: Self) => _mm256_sub_epi32(a, b.0);
        plus(a, b: Self) => _mm256_add_epi32(a, b.0);
        times_sign(a, sign: Self) => _mm256_sign_epi32(a, sign.0);
        shift_left(a, bits: u32) => _mm256_sllv_epi32(a, Self::splat(bits).0);
        shift_right(a, bits: u32) => _mm256_srav_epi32(a, Self::splat(bits).0);
        or(a, b: Self) => _mm256_or_si256(a, b.0);
        and(a, b: Self) => _mm256_and_si256(a, b.0);
        xor(a, b: Self) => _mm256_xor_si256(a, b.0);
        and_not(a, mask: Self) => _mm256_andnot_si256(mask.0, a);
        equals(a, b: Self) => _mm256_cmpeq_epi32(a, b.0);
        exceeds_signed(a, b: Self) => _mm256_cmpgt_epi32(a, b.0);
        select(mask, chosen: Self, otherwise: Self) =>
            _mm256_blendv_epi8(otherwise.0, chosen.0, mask);
    }

    #[inline(always)]
    fn top_bits(self) -> u8 {
        // SAFETY: the processor has AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8 }
    }

    #[inline(always)]
    fn nonzero_lanes([a, b, c, d]: [Self; BLOCK]) -> u32 {
        const { assert!(LANES == 8, "the result has a byte for the lanes of each vector") };
        // SAFETY: the processor has AVX2.
        unsafe {
            // Packing saturates, so a word that is not zero gives a byte that is not zero. It works
            // on each 128-bit half alone, and the permutation puts the bytes back in order.
            let (first, last) = (_mm256_packs_epi32(a.0, b.0), _mm256_packs_epi32(c.0, d.0));
            let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            let bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(first, last), order);
            !_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        }
    }
}
