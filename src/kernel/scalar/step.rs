//! The recurrence for one cell, and the check that 64 bits were enough for it.

use super::form::Form;
use crate::direction::Direction;
use crate::grid::Grid;
use crate::kernel::fixed::Fixed;
use crate::kernel::word::Word;
use crate::rules::Rules;
use std::hint::select_unpredictable as select;

/// The rules, as words.
pub(super) struct ScalarStep<W> {
    /// The limit going backward, or the floor going forward. The other bound is a constant.
    cap: W,
    wall: W,
    sign: W,
}

impl<W: Word> ScalarStep<W> {
    #[inline(always)]
    pub(super) fn new<D: Fixed<Direction>>(rules: &Rules) -> Self {
        let cap = rules.max_health().min(W::RANGE);
        Self {
            cap: W::wrap(if D::VALUE == Direction::Backward { cap } else { -cap }),
            wall: rules.wall.map_or(W::NO_WALL, W::from),
            sign: W::from(if rules.costs { -1 } else { 1 }),
        }
    }

    /// The need of `cell`, from `next`, the lesser need of its two neighbours.
    ///
    /// `select(condition, a, b)` is `if condition { a } else { b }` without a branch, which the
    /// processor could not predict.
    #[inline(always)]
    pub(super) fn need<F: Fixed<Form>, D: Fixed<Direction>>(&self, next: W, cell: W) -> W {
        let gain = match F::VALUE {
            Form::Costs => W::from(0).minus(cell),
            Form::General => cell.times(self.sign),
            _ => cell,
        };
        let mut need = next.minus(gain);
        match D::VALUE {
            // He must have at least 1, and cannot have more than the cap.
            Direction::Backward => {
                need = select(next > gain, need, W::from(1));
                if F::VALUE.is_limited() {
                    need = select(need.exceeds(self.cap), W::UNREACHABLE, need);
                }
            }
            // The need is minus his health. He dies at 0, and loses what is above the cap.
            Direction::Forward => {
                need = select(next < gain, need, W::UNREACHABLE);
                if F::VALUE.is_limited() {
                    need = need.greater(self.cap);
                }
            }
        }
        select(F::VALUE.is_limited() && cell == self.wall, W::UNREACHABLE, need)
    }
}

/// Finds out whether 64-bit cells have taken a 64-bit word out of range. It ORs numbers together
/// as the loop runs, so that one comparison at the end tells whether any was too large.
pub(super) struct RangeCheck {
    /// The largest size of cell that is safe even if every cell of a route has it. A power of two.
    max_cell: i64,
    wall: i64,
    /// What a cell equal to `wall` counts as: 0 for a real wall, else too large.
    wall_size: u64,
    needs_seen: u64,
    cells_seen: u64,
}

impl RangeCheck {
    #[inline(always)]
    pub(super) fn new(cells: &Grid, rules: &Rules) -> Self {
        let max_cell = 1 << (((cells.rows() + cells.cols()) as u64).leading_zeros() - 4);
        let (wall, wall_size) = rules.wall.map_or((i64::NO_WALL, u64::MAX), |wall| (wall, 0));
        Self { max_cell, wall, wall_size, needs_seen: 0, cells_seen: 0 }
    }

    /// Checking the need is the quicker way. But where a need may be the mark for unreachable,
    /// which is out of range by design, the cell is checked instead.
    #[inline(always)]
    pub(super) fn note<F: Fixed<Form>, D: Fixed<Direction>>(&mut self, cell: i64, need: i64) {
        if D::VALUE == Direction::Backward && !F::VALUE.is_limited() {
            // A cost of `i64::MIN` wraps when it is negated, which also gives a need out of range.
            self.needs_seen |= need as u64;
        } else {
            // Adding `max_cell` moves the cells that are in range to `0..2 * max_cell`.
            let size = cell.wrapping_add(self.max_cell) as u64;
            self.cells_seen |=
                select(F::VALUE.is_limited() && cell == self.wall, self.wall_size, size);
        }
    }

    pub(super) fn has_passed(&self) -> bool {
        self.needs_seen < i64::RANGE as u64 && self.cells_seen < 2 * self.max_cell as u64
    }
}
