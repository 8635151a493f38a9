//! Needs in 32-bit words, with exact detection of those that do not fit.
//!
//! A word holds `need - base` with its top bit clear. Any word with its top bit set stands for
//! unreachable, so compare with [`is_unreachable`], and never with one particular word.

use crate::rules::{Need, UNREACHABLE, UNREACHABLE_NEED};

pub(crate) const MAX_WORD: u32 = u32::MAX >> 1;
/// One of the words for unreachable.
pub(super) const UNREACHABLE_WORD: u32 = u32::MAX;
/// How far the floor may lie below the limit, in a window that holds both.
pub(super) const MAX_SPAN: Need = (1 << 30) - 1;

#[inline(always)]
pub(super) fn is_unreachable(word: u32) -> bool {
    word > MAX_WORD
}

/// The run of needs that a word can stand for.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) base: i64,
    /// The words for needs run from this one to `MAX_WORD`.
    least_word: u32,
}

impl Window {
    /// The window of 2^31 needs centred on `anchor`, moved if need be so that all of them fit the
    /// 64-bit outputs.
    #[inline(always)]
    pub(super) fn around(anchor: Need) -> Self {
        let (largest, span) = (Need::from(i64::MAX - 1), Need::from(MAX_WORD));
        Self { base: (anchor - span / 2).clamp(-largest, largest - span) as i64, least_word: 0 }
    }

    /// This window, moved down if need be so that none of its needs is above `limit`.
    #[inline(always)]
    pub(super) fn below(self, limit: Need) -> Self {
        Self { base: Need::from(self.base).min(limit - Need::from(MAX_WORD)) as i64, ..self }
    }

    /// The window in which `limit` is `MAX_WORD`, and no need is below `floor`.
    #[inline(always)]
    pub(super) fn between(floor: Need, limit: Need) -> Self {
        debug_assert!((0..=MAX_SPAN).contains(&(limit - floor)));
        let base = limit - Need::from(MAX_WORD);
        Self { base: base as i64, least_word: (floor - base) as u32 }
    }

    /// The word for a floor or a limit. One that lies outside the window is moved to the nearer end
    /// of it, where it has the same effect on every word that is in range.
    pub(super) fn bound(&self, need: Need) -> u32 {
        (need - Need::from(self.base)).clamp(self.least_word.into(), MAX_WORD.into()) as u32
    }

    pub(super) fn narrow(&self, need: Need) -> Option<u32> {
        if need == UNREACHABLE_NEED {
            return Some(UNREACHABLE_WORD);
        }
        let word = u32::try_from(need - Need::from(self.base)).ok();
        word.filter(|word| (self.least_word..=MAX_WORD).contains(word))
    }

    /// Every need in a window fits the output.
    #[inline(always)]
    pub(super) fn to_output(self, word: u32) -> i64 {
        if is_unreachable(word) { UNREACHABLE } else { self.base + i64::from(word) }
    }

    pub(super) fn widen(&self, word: u32) -> Need {
        if is_unreachable(word) { UNREACHABLE_NEED } else { (self.base + i64::from(word)).into() }
    }
}
