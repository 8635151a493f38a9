//! The route through a grid of several tiles, where there is room for all their choices. Each cell
//! is then read only once.

use super::{Search, health_of, shared, write_moves};
use crate::error::Result;
use crate::kernel::{self, Choices, Kernel, Nothing, choice_bytes};
use crate::memory::{Output, Scratch, initialise, reserved};
use crate::rules::UNREACHABLE;
use crate::schedule::sync::Lock;
use crate::schedule::{Sweep, Tiling};
use std::mem::take;

/// The memory that this way takes.
pub(super) fn bytes(kernel: Kernel, tiling: &Tiling) -> usize {
    let tiles = tiling.rows.count() * tiling.cols.count();
    tiles.saturating_mul(bytes_per_tile(kernel, tiling) + size_of::<Record>())
}

fn bytes_per_tile(kernel: Kernel, tiling: &Tiling) -> usize {
    choice_bytes(kernel, tiling.rows.piece, tiling.cols.piece)
}

/// The choices of one tile. Its `room` becomes its `choices` when it is solved.
struct Record<'a> {
    room: &'a mut Output<u8>,
    choices: &'a mut [u8],
    /// The kernel that solved it, which tells how the choices are laid out.
    kernel: Kernel,
}

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    #[inline(never)]
    pub(super) fn in_one_sweep(
        self,
        kernel: Kernel,
        tiling: Tiling,
        moves: &mut Output<u8>,
    ) -> Result<i64> {
        let Tiling { rows, cols, .. } = tiling;
        let index_at = |row: usize, col: usize| row / rows.piece * cols.count() + col / cols.piece;
        let (tiles, per_tile) = (rows.count() * cols.count(), bytes_per_tile(kernel, &tiling));
        let mut memory = reserved::<u8>(tiles * per_tile)?;
        let mut rooms = memory.spare_capacity_mut().chunks_exact_mut(per_tile);
        let mut records = Scratch::<Record, 0>::new();
        let empty = || Record { room: rooms.next().unwrap_or_default(), choices: &mut [], kernel };
        let records = Lock::new(records.fill_with(tiles, empty)?);

        let first = Sweep::new(self.grid, tiling, self.exit).run(&|place, tile| {
            // No route enters such a tile, so its room is not even cleared.
            if !tile.has_way_on() {
                return Ok(kernel::solve(kernel, tile, &self.rules, &Nothing)?.first);
            }
            let index = index_at(place.rows.start, place.cols.start);
            // Clearing a tile's room only now leaves it in the cache for the kernel.
            let bytes = initialise(records.with(|records| take(&mut records[index].room)), || 0);
            let choices = Choices::<IS_TRANSPOSED> { bytes: shared(bytes), cols: place.cols.len() };
            let solution = kernel::solve(kernel, tile, &self.rules, &choices)?;
            let record = Record { room: &mut [], choices: bytes, kernel: solution.kernel };
            records.with(|records| records[index] = record);
            Ok(solution.first)
        })?;
        let health = health_of(first, &self.rules)?;

        let (records, mut row, mut col) = (records.with(take), 0, 0);
        while health != UNREACHABLE && row + col < moves.len() {
            let record = &mut records[index_at(row, col)];
            let (rows, cols) = (rows.range(row / rows.piece), cols.range(col / cols.piece));
            let choices =
                Choices::<IS_TRANSPOSED> { bytes: shared(record.choices), cols: cols.len() };
            let (from, moves) =
                ((row - rows.start, col - cols.start), &mut moves[rows.start + cols.start..]);
            let reached = write_moves(&choices, record.kernel, rows.len(), from, moves);
            (row, col) = (rows.start + reached.0, cols.start + reached.1);
        }
        Ok(health)
    }
}
