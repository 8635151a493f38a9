//! Needs in narrow words, with exact detection of those that do not fit.
//!
//! A word holds `need - base` with its top bit clear, or all ones for unreachable. Subtracting a
//! cell of the word's width from it cannot wrap all the way round, so the result has left the
//! window exactly when its top bit is set. A kernel ORs its results together and looks once.

use crate::rules::{Need, Rules, UNBOUNDED, UNREACHABLE};

use std::ops::{BitOr, BitOrAssign};

pub(crate) trait Word: Copy + Ord + BitOr<Output = Self> + BitOrAssign {
    const BITS: u32;
    const ZERO: Self;
    const UNREACHABLE: Self;
    /// The low bits of `value`.
    fn wrap(value: Need) -> Self;
    fn to_need(self) -> Need;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn is_outside(self) -> bool;
    /// `min`, without a branch.
    fn lesser(self, other: Self) -> Self;
    /// `max`, without a branch.
    fn greater(self, other: Self) -> Self;
}

/// On x86-64 the compiler turns `min` and `max` in a loop into branches, which random cells
/// mispredict half the time, so 64-bit words spell out the conditional move.
macro_rules! branch_free {
    ($method:ident, $plain:ident, $compare:literal) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            #[cfg(target_arch = "x86_64")]
            if Self::BITS == 64 {
                let mut word = self as u64;
                // SAFETY: the instructions touch only these registers and the flags.
                unsafe {
                    std::arch::asm!($compare, "cmovb {word}, {other}", word = inout(reg) word,
                        other = in(reg) other as u64, options(pure, nomem, nostack));
                }
                return word as Self;
            }
            self.$plain(other)
        }
    };
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;
            const UNREACHABLE: Self = <$word>::MAX;
            #[inline(always)]
            fn wrap(value: Need) -> Self { value as Self }
            #[inline(always)]
            fn to_need(self) -> Need { self as Need }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)]
            fn times(self, other: Self) -> Self { self.wrapping_mul(other) }
            #[inline(always)]
            fn is_outside(self) -> bool { self.cast_signed() < 0 }
            branch_free!(lesser, min, "cmp {other}, {word}");
            branch_free!(greater, max, "cmp {word}, {other}");
        }
    )*};
}
words!(u32, u64, u128);

/// The run of needs that a word can stand for, and the rules' bounds in such words.
#[derive(Clone, Copy)]
pub(crate) struct Window<W> {
    pub(super) base: Need,
    pub(super) floor: W,
    pub(super) limit: W,
}

impl<W: Word> Window<W> {
    pub(super) const LARGEST: Need = Need::MAX >> (Need::BITS - W::BITS);

    /// The window centred on `anchor`. The widest holds every need; the others hold only needs
    /// that the caller can be given, so that they never have an overflow to report.
    #[inline(always)]
    pub(super) fn around(anchor: Need, rules: &Rules) -> Self {
        let base = if W::BITS == Need::BITS {
            -UNBOUNDED
        } else {
            (anchor - Self::LARGEST / 2)
                .clamp(i64::MIN.into(), Need::from(i64::MAX - 1) - Self::LARGEST)
        };
        // A bound beyond the window can be moved to its rim: no word in the window is affected.
        let bound = |need: Need| W::wrap((need - base).clamp(0, Self::LARGEST));
        Self { base, floor: bound(rules.floor), limit: bound(rules.limit) }
    }

    #[inline(always)]
    pub(super) fn narrow(&self, need: Need) -> Option<W> {
        if need == UNREACHABLE {
            return Some(W::UNREACHABLE);
        }
        let offset = need - self.base;
        (0..=Self::LARGEST).contains(&offset).then_some(W::wrap(offset))
    }

    #[inline(always)]
    pub(super) fn widen(&self, word: W) -> Need {
        if word.is_outside() { UNREACHABLE } else { self.base + word.to_need() }
    }

    /// Returns whether all of `needs` fit.
    pub(super) fn narrow_all(&self, needs: &[Need], words: &mut [W]) -> bool {
        words
            .iter_mut()
            .zip(needs)
            .all(|(word, &need)| self.narrow(need).map(|fit| *word = fit).is_some())
    }

    pub(super) fn widen_all(&self, words: &[W], needs: &mut [Need]) {
        for (need, &word) in needs.iter_mut().zip(words) {
            *need = self.widen(word);
        }
    }
}

impl Window<u32> {
    /// [`Self::widen`] straight to the caller's form.
    #[inline(always)]
    pub(super) fn output(&self, word: u32) -> i64 {
        if word.is_outside() { i64::MAX } else { self.base as i64 + i64::from(word) }
    }
}
