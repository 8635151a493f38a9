//! The recurrence for one cell, and the integers that it works in.
//!
//! A word holds how far a need lies above the floor, so that the floor is 0. The mark for
//! unreachable lies so far above every need that no 32-bit cell can bring it down among them.

use super::form::{Form, Variant};
use crate::cell::{Cell, CellType};
use crate::grid::Grid;
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::simd::hints;
use std::hint::select_unpredictable as select;

/// A route of up to this many 32-bit cells moves a need by less than a quarter of any word's range.
pub(super) const MAX_SIDES: usize = (1 << 29) - 1;

pub(crate) trait Word: Copy + Ord + Into<Need> {
    /// Words from this one up are out of range. It is a power of two.
    const RANGE: Need;
    const UNREACHABLE: Self;

    /// The low bits of `value`.
    fn wrap(value: Need) -> Self;
    fn lesser(self, other: Self) -> Self;
    /// `max(self + cell, 0)`.
    fn add_or_zero(self, cell: i64) -> Self;
    /// `max(self - cell, 0)`.
    fn sub_or_zero(self, cell: i64) -> Self;
    /// `2 * bits + (self < other)`.
    fn shift_in_less(self, other: Self, bits: u64) -> u64;
}

#[rustfmt::skip]
impl Word for u64 {
    const RANGE: Need = 1 << 62;
    /// Its bytes are alike, so that a row of it is set by `memset`.
    const UNREACHABLE: Self = 0x6060_6060_6060_6060;
    fn wrap(value: Need) -> Self { value as Self }
    fn lesser(self, other: Self) -> Self { hints::lesser(self, other) }
    fn add_or_zero(self, cell: i64) -> Self { hints::add_or_zero(self, cell as Self) }
    fn sub_or_zero(self, cell: i64) -> Self { hints::sub_or_zero(self, cell as Self) }
    fn shift_in_less(self, other: Self, bits: u64) -> u64 { hints::shift_in_less(bits, self, other) }
}

/// It would take 2^61 cells in a row to leave this range.
#[rustfmt::skip]
impl Word for i128 {
    const RANGE: Need = 1 << 126;
    const UNREACHABLE: Self = 3 << 125;
    fn wrap(value: Need) -> Self { value }
    fn lesser(self, other: Self) -> Self { self.min(other) }
    fn add_or_zero(self, cell: i64) -> Self { (self + Self::from(cell)).max(0) }
    fn sub_or_zero(self, cell: i64) -> Self { (self - Self::from(cell)).max(0) }
    fn shift_in_less(self, other: Self, bits: u64) -> u64 { 2 * bits + u64::from(self < other) }
}

/// The rules, in words.
#[derive(Clone, Copy)]
pub(crate) struct Step<W> {
    /// The need that a word of 0 stands for.
    pub(super) floor: Need,
    /// Whether the rules' floor is so low that this one is only the rim of the range.
    floor_is_rim: bool,
    limit: W,
    wall: i64,
}

impl<W: Word> Step<W> {
    #[inline(always)]
    pub(super) fn new(rules: &Rules, cells: &Grid) -> Self {
        assert!(cells.rows() + cells.cols() <= MAX_SIDES);
        let floor_is_rim = rules.floor < -W::RANGE / 2;
        let floor = if floor_is_rim { -W::RANGE / 2 } else { rules.floor };
        let limit = W::wrap((rules.limit - floor).min(W::RANGE));
        Self { floor, floor_is_rim, limit, wall: rules.wall.unwrap_or(0) }
    }

    /// A need at a tile's edge, if it leaves room for a whole route of 32-bit cells.
    pub(super) fn narrow(&self, need: Need) -> Option<W> {
        if need == UNREACHABLE {
            return Some(W::UNREACHABLE);
        }
        (-W::RANGE / 4..=W::RANGE / 4 * 3).contains(&need).then_some(W::wrap(need - self.floor))
    }

    pub(super) fn widen(&self, word: W) -> Need {
        if word == W::UNREACHABLE { UNREACHABLE } else { self.floor + word.into() }
    }

    /// The need of `cell`, from the lesser need of its neighbours. Only a 64-bit cell can take a
    /// need out of range, so only then is the word ORed into `flags`.
    #[inline(always)]
    pub(super) fn need<C: Cell, F: Variant>(
        &self,
        mut next: W,
        mut cell: i64,
        flags: &mut u64,
    ) -> W {
        if F::FORM == Form::Walled {
            next = select(cell == self.wall, W::UNREACHABLE, next);
        }
        let is_blocked = F::FORM != Form::Plain && next == W::UNREACHABLE;
        if C::TYPE == CellType::I64 {
            cell = select(is_blocked, 0, cell);
        }
        let need = if F::COSTS { next.add_or_zero(cell) } else { next.sub_or_zero(cell) };
        if C::TYPE == CellType::I64 {
            // A need that has been stopped at the rim wraps round to all ones.
            let rim = u64::from(F::FORM != Form::Plain && self.floor_is_rim);
            *flags |= select(is_blocked, 0, (need.into() as u64).wrapping_sub(rim));
        }
        select(F::FORM != Form::Plain && need > self.limit, W::UNREACHABLE, need)
    }
}
