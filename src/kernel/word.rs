//! The recurrence for one cell, and the integers that it works in.
//!
//! A word is a need or, going forward, a health. The marks for unreachable and dead lie so far
//! out that no cell in range can bring them back.

use super::form::{Form, Variant};
use crate::cell::{Cell, CellType};
use crate::grid::Grid;
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::simd::hints;
use std::hint::select_unpredictable as select;
use std::ops::Neg;

#[rustfmt::skip]
pub(crate) trait Word: Copy + Ord + Neg<Output = Self> + Into<Need> {
    /// Words stay below this: half of it is for a tile's edges, and a quarter for a route's cells.
    const RANGE: Need;
    /// Minus this is the mark for dead.
    const UNREACHABLE: Self;

    /// The low bits of `value`.
    fn wrap(value: Need) -> Self;
    /// `self + cell` if that is positive.
    fn add_or(self, cell: i64, otherwise: Self) -> Self;
    /// `self - cell` if that is positive.
    fn sub_or(self, cell: i64, otherwise: Self) -> Self;
    fn lesser(self, other: Self) -> Self { self.min(other) }
    fn greater(self, other: Self) -> Self { self.max(other) }
    /// A positive value that has wrapped round counts as the large number that it is.
    fn exceeds(self, limit: Self) -> bool { self > limit }
    /// The lesser need, and `bits` with one more at the low end, which is set if that is `other`.
    fn noting_lesser(self, other: Self, bits: i64) -> (Self, i64) {
        (self.min(other), 2 * bits + i64::from(other < self))
    }
}

#[rustfmt::skip]
impl Word for i64 {
    const RANGE: Need = 1 << 62;
    const UNREACHABLE: Self = Self::MAX;
    fn wrap(value: Need) -> Self { value as Self }
    fn add_or(self, cell: i64, otherwise: Self) -> Self { hints::add_or(self, cell, otherwise) }
    fn sub_or(self, cell: i64, otherwise: Self) -> Self { hints::sub_or(self, cell, otherwise) }
    fn lesser(self, other: Self) -> Self { hints::lesser(self, other) }
    fn greater(self, other: Self) -> Self { hints::greater(self, other) }
    fn exceeds(self, limit: Self) -> bool { self as u64 > limit as u64 }
    #[cfg(target_arch = "x86_64")]
    fn noting_lesser(self, other: Self, bits: i64) -> (Self, i64) { hints::noting_lesser(self, other, bits) }
}

/// It would take 2^61 cells in a row to leave this range.
#[rustfmt::skip]
impl Word for i128 {
    const RANGE: Need = 1 << 126;
    const UNREACHABLE: Self = 3 << 125;
    fn wrap(value: Need) -> Self { value }
    fn add_or(self, cell: i64, otherwise: Self) -> Self { positive_or(self + Self::from(cell), otherwise) }
    fn sub_or(self, cell: i64, otherwise: Self) -> Self { positive_or(self - Self::from(cell), otherwise) }
}

fn positive_or(value: i128, otherwise: i128) -> i128 {
    select(value > 0, value, otherwise)
}

/// The word for a need at a tile's edge, if it is in range.
#[inline(always)]
pub(super) fn narrow<W: Word>(need: Need, rules: &Rules) -> Option<W> {
    let word = if need == UNREACHABLE { W::UNREACHABLE } else { W::wrap(need) };
    let is_in_range = need == UNREACHABLE || need.abs() <= W::RANGE / 2;
    is_in_range.then(|| if rules.is_forward { -word } else { word })
}

#[inline(always)]
pub(super) fn widen<W: Word>(word: W, rules: &Rules) -> Need {
    let word = if rules.is_forward { -word } else { word };
    if word == W::UNREACHABLE { UNREACHABLE } else { word.into() }
}

/// The rules in words, and a watch on the range.
pub(super) struct Step<W> {
    cap: W,
    wall: i64,
    /// A power of two, of which the longest route can hold one in every cell.
    max_cell: i64,
    /// The sizes of needs, and those of cells plus `max_cell`, each ORed together.
    seen: [u64; 2],
}

impl<W: Word> Step<W> {
    #[inline(always)]
    pub(super) fn new(rules: &Rules, cells: &Grid) -> Self {
        let cap = W::wrap(rules.max_health().min(W::RANGE));
        let max_cell = 1 << (((cells.rows() + cells.cols()) as u64).leading_zeros() - 4);
        Self { cap, wall: rules.wall.unwrap_or(0), max_cell, seen: [0; 2] }
    }

    /// The word of `cell`, from that of its better neighbour.
    #[inline(always)]
    pub(super) fn word<C: Cell, F: Variant, const FORWARD: bool>(
        &mut self,
        next: W,
        cell: i64,
    ) -> W {
        let blocked = if FORWARD { -W::UNREACHABLE } else { W::UNREACHABLE };
        let spent = if FORWARD { blocked } else { W::wrap(1) };
        let mut word =
            if FORWARD == F::COSTS { next.sub_or(cell, spent) } else { next.add_or(cell, spent) };
        match (F::FORM, FORWARD) {
            (Form::Plain, _) => {}
            (_, true) => word = word.lesser(self.cap),
            (_, false) => word = select(word.exceeds(self.cap), blocked, word),
        }
        let is_wall = F::FORM == Form::Walled && cell == self.wall;
        if C::TYPE == CellType::I64 && size_of::<W>() == size_of::<i64>() {
            // A result is quicker to watch than a cell, but only where it cannot be a mark.
            match (FORWARD, F::FORM) {
                (false, Form::Plain) => self.seen[0] |= word.into() as u64,
                _ => self.seen[1] |= select(is_wall, 0, cell.wrapping_add(self.max_cell)) as u64,
            }
        }
        select(is_wall, blocked, word)
    }

    /// Narrower cells are always in range, as no tile has sides of 2^29.
    pub(super) fn is_in_range<C: Cell>(&self) -> bool {
        C::TYPE != CellType::I64
            || Need::from(self.seen[0]) < W::RANGE && self.seen[1] < 2 * self.max_cell as u64
    }
}
