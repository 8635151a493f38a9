//! [`Vector`] for x86-64: one 256-bit register.

use super::vector::{BLOCK, Job, LANES, Vector};
use std::arch::{asm, x86_64::*};
use std::cell::Cell;
use std::ffi::CStr;
use std::mem::transmute;

pub(super) const NAME: &CStr = c"avx2";

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
}

/// # Safety
/// [`is_supported`] must be true.
pub(super) unsafe fn run<J: Job>(job: J) -> J::Output {
    job.run::<Avx2>()
}

/// Only [`run`] lets this type out, so all of its methods run on a processor with AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! lane_wise {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has AVX2.
            Self(unsafe { $intrinsic(self.0, other.0) })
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

impl Vector for Avx2 {
    #[inline(always)]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn from_array(words: [u32; LANES]) -> Self {
        // SAFETY: both types are 32 bytes, valid in every bit pattern.
        Self(unsafe { transmute::<[u32; LANES], __m256i>(words) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: both types are 32 bytes, valid in every bit pattern.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    unsafe fn load_block(first: *const u8, lane_stride: isize) -> [Self; BLOCK] {
        let lane = |k: isize| first.wrapping_offset(k * lane_stride).cast();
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
    fn widen_block(block: [Self; BLOCK], base: i64) -> [[i64; BLOCK]; LANES] {
        let mut lanes = [[0; BLOCK]; LANES];
        for (k, Self(pair)) in transpose(block).into_iter().enumerate() {
            // SAFETY: the processor has AVX2; a vector and a lane are both 32 bytes of integers.
            unsafe {
                let unreachable = _mm256_castsi256_pd(_mm256_set1_epi64x(i64::MAX));
                for (k, words) in [
                    (k, _mm256_castsi256_si128(pair)),
                    (k + 4, _mm256_extracti128_si256::<1>(pair)),
                ] {
                    let words = _mm256_cvtepi32_epi64(words);
                    let needs =
                        _mm256_castsi256_pd(_mm256_add_epi64(words, _mm256_set1_epi64x(base)));
                    let needs = _mm256_blendv_pd(needs, unreachable, _mm256_castsi256_pd(words));
                    lanes[k] = transmute::<__m256d, [i64; BLOCK]>(needs);
                }
            }
        }
        lanes
    }

    /// Hides the value, or the compiler puts off a chain of ORs and runs out of registers.
    #[inline(always)]
    fn settled(self) -> Self {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn hide(mut vector: __m256i) -> __m256i {
            // SAFETY: the assembly is a comment.
            unsafe {
                asm!("/* {} */", inout(ymm_reg) vector, options(nomem, nostack, preserves_flags))
            };
            vector
        }
        // SAFETY: the processor has AVX2.
        Self(unsafe { hide(self.0) })
    }

    /// Hides the address, or the compiler steps a copy of it for each lane through the loop.
    #[inline(always)]
    fn untracked(mut address: *const u8) -> *const u8 {
        // SAFETY: the assembly is a comment.
        unsafe {
            asm!("/* {} */", inout(reg) address, options(pure, readonly, nostack, preserves_flags))
        };
        address
    }

    #[inline(always)]
    fn prefetch(address: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    fn store_first(self, place: &Cell<u32>) {
        // Volatile, or the compiler spends shuffles on merging a block's four stores.
        // SAFETY: a `Cell` may be written through a shared reference.
        unsafe { place.as_ptr().write_volatile(self.to_array()[0]) }
    }

    #[inline(always)]
    fn with_first(self, word: u32) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_blend_epi32::<1>(self.0, Self::splat(word).0) })
    }

    lane_wise! {
        permuted => _mm256_permutevar8x32_epi32,
        min_unsigned => _mm256_min_epu32,
        min_signed => _mm256_min_epi32,
        max_unsigned => _mm256_max_epu32,
        minus => _mm256_sub_epi32,
        shift_left => _mm256_sllv_epi32,
        shift_right_signed => _mm256_srav_epi32,
        shift_right_unsigned => _mm256_srlv_epi32,
        or => _mm256_or_si256,
        equals => _mm256_cmpeq_epi32,
        exceeds_signed => _mm256_cmpgt_epi32
    }

    #[inline(always)]
    fn and_not(self, mask: Self) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_andnot_si256(mask.0, self.0) })
    }

    #[inline(always)]
    fn select(self, chosen: Self, otherwise: Self) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_blendv_epi8(otherwise.0, chosen.0, self.0) })
    }

    #[inline(always)]
    fn top_bits(self) -> u8 {
        // SAFETY: the processor has AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8 }
    }
}
