//! The integers, or *words*, in which the scalar kernel holds needs: 64 bits, or 128.

use crate::rules::{Need, UNREACHABLE_NEED};
use crate::simd::hints;

pub(crate) trait Word: Copy + Ord + From<i64> + Into<Need> {
    /// Every need is smaller than this in size. A tile's edges may use half of that range, and the
    /// cells of a route through the tile a quarter.
    const RANGE: Need;
    /// The mark for unreachable. It is so far above the range that subtracting a cell from it
    /// gives a number that is still above the range.
    const UNREACHABLE: Self;
    /// What cells are compared with where there are no walls. No cell that is in range equals it.
    const NO_WALL: Self;

    /// The low bits of `value`.
    fn wrap(value: Need) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, sign: Self) -> Self;

    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    /// `self > limit`, for a positive `self` that may have overflowed into the sign bit.
    fn exceeds(self, limit: Self) -> bool {
        self > limit
    }

    /// The lesser of two positive words, and `bits` shifted left to take a 1 if that is `other`.
    fn noting_lesser(self, other: Self, bits: i64) -> (Self, i64) {
        (self.min(other), 2 * bits + i64::from(other < self))
    }

    /// The word for a need at a tile's edge, if it is in range.
    #[inline(always)]
    fn narrow(need: Need) -> Option<Self> {
        match need {
            UNREACHABLE_NEED => Some(Self::UNREACHABLE),
            _ => (need.abs() <= Self::RANGE / 2).then(|| Self::wrap(need)),
        }
    }

    #[inline(always)]
    fn widen(self) -> Need {
        if self == Self::UNREACHABLE { UNREACHABLE_NEED } else { self.into() }
    }
}

/// Arithmetic wraps. A tile in which it does so fails the check of its range, and is solved again.
impl Word for i64 {
    const RANGE: Need = 1 << 62;
    const UNREACHABLE: Self = Self::MAX;
    const NO_WALL: Self = Self::MIN;

    fn wrap(value: Need) -> Self {
        value as Self
    }

    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    fn times(self, sign: Self) -> Self {
        self.wrapping_mul(sign)
    }

    fn lesser(self, other: Self) -> Self {
        hints::min(self, other)
    }

    fn greater(self, other: Self) -> Self {
        hints::max(self, other)
    }

    fn exceeds(self, limit: Self) -> bool {
        self as u64 > limit as u64
    }

    #[cfg(target_arch = "x86_64")]
    fn noting_lesser(self, other: Self, bits: i64) -> (Self, i64) {
        hints::min_with_bit(self, other, bits)
    }
}

/// It would take a route of 2^61 cells to leave this range, so it is never checked.
impl Word for i128 {
    const RANGE: Need = 1 << 126;
    const UNREACHABLE: Self = 3 << 125;
    const NO_WALL: Self = Self::MIN;

    fn wrap(value: Need) -> Self {
        value
    }

    fn minus(self, other: Self) -> Self {
        self - other
    }

    fn times(self, sign: Self) -> Self {
        self * sign
    }
}
