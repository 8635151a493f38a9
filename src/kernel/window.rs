//! Needs in 32-bit words, with exact detection of those that do not fit.
//!
//! A word holds `need - base` with its top bit clear, or all ones for unreachable. Subtracting a
//! 32-bit cell from it cannot wrap all the way round, so the result is out of range exactly when
//! its top bit is set. A kernel ORs its results together and looks once.

use crate::rules::{Need, UNREACHABLE, UNREACHABLE_NEED};

pub(super) const UNREACHABLE_WORD: u32 = u32::MAX;
pub(crate) const MAX_WORD: u32 = u32::MAX >> 1;

/// The run of 2^31 needs that a word can stand for.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) base: i64,
}

impl Window {
    /// The window centred on `anchor`, moved if need be so that all its needs fit the 64-bit
    /// outputs.
    pub(super) fn around(anchor: Need) -> Self {
        let (largest, span) = (Need::from(i64::MAX - 1), Need::from(MAX_WORD));
        Self { base: (anchor - span / 2).clamp(-largest, largest - span) as i64 }
    }

    /// The word for a floor or a limit. One that lies outside the window is moved to the nearer end
    /// of it, where it has the same effect on every word that is in range.
    pub(super) fn bound(&self, need: Need) -> u32 {
        (need - Need::from(self.base)).clamp(0, MAX_WORD.into()) as u32
    }

    pub(super) fn narrow(&self, need: Need) -> Option<u32> {
        if need == UNREACHABLE_NEED {
            return Some(UNREACHABLE_WORD);
        }
        u32::try_from(need - Need::from(self.base)).ok().filter(|&word| word <= MAX_WORD)
    }

    /// Every need in a window fits the output.
    #[inline(always)]
    pub(super) fn to_output(self, word: u32) -> i64 {
        if word > MAX_WORD { UNREACHABLE } else { self.base + i64::from(word) }
    }

    pub(super) fn widen(&self, word: u32) -> Need {
        if word > MAX_WORD { UNREACHABLE_NEED } else { (self.base + i64::from(word)).into() }
    }
}
