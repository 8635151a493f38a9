//! The route through a long grid of up to eight rows, with no heap.
//!
//! Each column has one byte of choices, and the caller's buffer for the moves has room for them.
//! They are stored at its end. Until he reaches the last row, where there is no choice left, each
//! move overwrites only the choices of a column that he has passed.

use super::{DOWN, RIGHT, Search, health_of, letter, shared};
use crate::error::Result;
use crate::kernel::{self, Choices, Kernel, MAX_THIN_ROWS};
use crate::memory::{Output, initialise};
use crate::query::answer::first_need;
use crate::rules::UNREACHABLE;
use crate::schedule::sync::Lock;
use crate::schedule::{Engine, Sweep, Tiling};

const _: () = assert!(MAX_THIN_ROWS <= u8::BITS as usize, "a column's choices must fit one byte");

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    /// The move along a row of the view.
    const ALONG: u8 = if IS_TRANSPOSED { DOWN } else { RIGHT };

    #[inline(never)]
    pub(super) fn thin(
        self,
        tiling: Tiling,
        engine: &Engine,
        moves: &mut Output<u8>,
    ) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        // The buffer must stay untouched if there is no route, so that is found out first. A single
        // row needs only that answer.
        if self.rules.can_block() || rows == 1 {
            let engine = Engine { threads: 1, ..*engine };
            let health =
                health_of(first_need(&self.grid, &self.rules, self.exit, &engine)?, &self.rules)?;
            if health == UNREACHABLE {
                return Ok(health);
            }
            if rows == 1 {
                initialise(moves, || Self::ALONG);
                return Ok(health);
            }
        }
        let room = Lock::new(initialise(moves, || 0));
        let first = Sweep::new(self.grid, tiling, self.exit).run(&|place, tile| {
            room.with(|moves| {
                let bytes = shared(&mut moves[rows - 2..][place.cols.clone()]);
                let choices = Choices::<IS_TRANSPOSED> { bytes, cols: bytes.len() };
                Ok(kernel::solve(Kernel::Scalar64, tile, &self.rules, &choices)?.first)
            })
        })?;
        let moves = shared(room.with(std::mem::take));
        let choices = Choices::<IS_TRANSPOSED> { bytes: &moves[rows - 2..], cols };
        let take = |number: usize, choice| moves[number].set(letter(choice));
        let (row, col) = choices.follow(Kernel::Scalar64, rows - 1, (0, 0), moves.len(), take);
        moves[row + col..].iter().for_each(|step| step.set(Self::ALONG));
        health_of(first, &self.rules)
    }
}
