//! A kernel takes a tile with the needs below and right of it, and gives the needs of its top row
//! and left column. `docs/kernel.md` has the pictures.
//!
//! `scalar` is the place to start reading. `vector` has the kernel by segments, for large tiles, and
//! those that take a whole grid: by diagonals, for batches and for mending. The rest of this folder
//! is what they share with each other and with the recorders. `plan` advises which to try first. A
//! kernel whose integers prove too narrow for a tile gives up, and [`solve`] then gives that tile
//! alone to a wider one.

mod fixed;
mod geometry;
mod plan;
#[cfg(test)]
pub(crate) mod probe;
mod record;
mod scalar;
mod tile;
mod vector;
mod window;
mod word;

pub(crate) use plan::{
    Kernel, MAX_THIN_ROWS, Plan, Question, Size, as_batch, by_diagonals, has_vectors_for,
};
#[cfg(test)]
pub(crate) use record::TablePart;
pub(crate) use record::{Choices, Nothing, Recorder, Table, choice_bytes};
pub(crate) use tile::{Edge, MAX_ON_STACK, Tile};
pub(crate) use vector::diagonals::{Moves, Needs};
pub(crate) use vector::{Batch, GainsForLayers, Layers};

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::rules::{Need, Rules, UNREACHABLE, UNREACHABLE_NEED};
use crate::simd::Isa;
use vector::Segments;
use vector::diagonals::{Diagonals, Keep};

pub(crate) struct Solution {
    /// The need of the tile's first cell.
    pub(crate) first: Need,
    /// The kernel that solved the tile.
    pub(crate) kernel: Kernel,
}

/// Solves a whole [small](Size::Small) grid, which has `exit` beyond its last cell. It is inlined
/// so that the compiler, which then sees that the tile has no edges, removes the code for them.
#[inline(always)]
pub(crate) fn solve_small<R: Recorder>(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    recorder: &R,
) -> Result<Solution> {
    let first = scalar::solve::<i64, R, { plan::MAX_SMALL_SIDES }>(
        &mut Tile::whole(*grid, exit),
        rules,
        recorder,
    )?;
    #[cfg(test)]
    probe::note::<R>(Kernel::Scalar64, grid, rules, first.is_some());
    if let Some(first) = first {
        return Ok(Solution { first, kernel: Kernel::Scalar64 });
    }
    // The rules are copied, and the kernel named again, so that this rare call does not stop the
    // compiler from keeping the first in registers and treating the second as a constant.
    let (kernel, rules) = (Kernel::Scalar128, *rules);
    Ok(Solution { kernel, ..solve(kernel, &mut Tile::whole(*grid, exit), &rules, recorder)? })
}

/// The need of the first cell of a grid that is to go [`by_diagonals`], or `None` if its cells are
/// too large for that. `exit` is beyond its last cell.
#[inline(always)]
pub(crate) fn solve_by_diagonals<K: Keep>(
    cells: &Grid,
    rules: &Rules,
    exit: Need,
    isa: Isa,
    keep: &mut K,
) -> Option<Need> {
    let first = isa.run(Diagonals { cells, rules, exit: exit as i64, keep });
    #[cfg(test)]
    probe::note_by_name::<K>("diagonals", cells, rules, first.is_some());
    first.map(|need| if need == UNREACHABLE { UNREACHABLE_NEED } else { need.into() })
}

/// Solves `tile` with `kernel`, or else with the first wider one that can. No cell is read if the
/// tile has no way on.
#[inline(never)]
pub(crate) fn solve<R: Recorder>(
    mut kernel: Kernel,
    tile: &mut Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Solution> {
    if !tile.has_way_on() {
        // An edge that is given is all unreachable already.
        for edge in [&mut tile.below, &mut tile.right] {
            if edge.is_wanted && !edge.is_given {
                edge.needs.fill(UNREACHABLE_NEED);
            }
        }
        assert!(recorder.fits(tile.cells.rows(), tile.cells.cols()));
        recorder.unreachable(rules.direction, 0..tile.cells.rows(), 0..tile.cells.cols());
        return Ok(Solution { first: UNREACHABLE_NEED, kernel });
    }
    loop {
        // A kernel that gives up leaves the edges as they were.
        let first = match kernel {
            Kernel::Segments(isa) => {
                let pairs_rows = plan::pairs_rows(&tile.cells, isa);
                isa.run(Segments { tile, rules, recorder, pairs_rows })
            }
            Kernel::Scalar64 => scalar::solve_apart::<i64, R>(tile, rules, recorder),
            Kernel::Scalar128 => scalar::solve_apart::<i128, R>(tile, rules, recorder),
        }?;
        #[cfg(test)]
        probe::note::<R>(kernel, &tile.cells, rules, first.is_some());
        kernel = match (first, kernel) {
            (Some(first), _) => return Ok(Solution { first, kernel }),
            (None, Kernel::Segments(_)) => Kernel::Scalar64,
            (None, Kernel::Scalar64) => Kernel::Scalar128,
            (None, Kernel::Scalar128) => return Err(Error::Internal),
        };
    }
}

/// Solves a stack that [`as_batch`] gave.
#[inline(always)]
pub(crate) fn solve_batch(batch: Batch) -> Result<()> {
    #[cfg(test)]
    probe::note_attempt("batch", &batch.stack.grid(0));
    batch.isa.run(batch)
}
