//! A tile's edges in, its edges out. `docs/kernel.md` has the pictures.
//!
//! `plan` picks the kernel to start with. One whose words prove too narrow says so, and that tile
//! alone is solved again by the next.

mod batch;
mod form;
mod geometry;
mod passes;
mod plan;
mod prefetch;
#[cfg(test)]
pub(crate) mod probe;
mod read;
mod record;
mod scalar;
mod segments;
mod step;
mod tile;
mod window;
mod word;

pub(crate) use batch::Batch;
pub(crate) use plan::{Kernel, Plan, Shape};
pub(crate) use record::{Choices, Nothing, Recorder, Table};
pub(crate) use scalar::MAX_ON_STACK;
pub(crate) use tile::{Edge, Tile};

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::rules::{Need, Rules};
use crate::simd::Isa;

pub(crate) struct Solution {
    /// The need of the tile's first cell.
    pub(crate) first: Need,
    /// The kernel whose words were wide enough.
    pub(crate) kernel: Kernel,
}

/// Solves a whole grid for which the plan [is small](Plan::is_small).
#[inline(always)]
pub(crate) fn solve_small<R: Recorder>(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    recorder: R,
) -> Result<Need> {
    let mut kernel = Kernel::Scalar64;
    if grid.cols() <= MAX_ON_STACK {
        assert!(recorder.fits(grid.rows(), grid.cols()));
        note(kernel, grid);
        if let Some(first) = scalar::solve_small(grid, rules, exit, recorder) {
            return Ok(first);
        }
        kernel = Kernel::Scalar128;
    }
    Ok(solve(kernel, Tile::whole(*grid, exit), &{ *rules }, recorder)?.first)
}

/// Solves `tile` with `kernel`, or else with the first wider one that can.
#[inline(never)]
pub(crate) fn solve<R: Recorder>(
    mut kernel: Kernel,
    mut tile: Tile,
    rules: &Rules,
    recorder: R,
) -> Result<Solution> {
    loop {
        if let Some(first) = attempt(kernel, &mut tile, rules, recorder)? {
            return Ok(Solution { first, kernel });
        }
        kernel = kernel.wider().ok_or(Error::Internal)?;
    }
}

/// Solves a batch for which the plan is [`Kernel::Batch`].
#[inline(always)]
pub(crate) fn solve_batch(isa: Isa, batch: Batch) -> Result<()> {
    note(Kernel::Batch(isa), &batch.stack.grid(0));
    isa.run(batch)
}

/// The one place at which tests watch the kernels.
#[inline(always)]
fn note(_kernel: Kernel, _cells: &Grid) {
    #[cfg(test)]
    probe::note(_kernel, _cells);
}

/// `None` where the kernel cannot solve the tile, whose edges are then as they were.
#[inline(always)]
fn attempt<R: Recorder>(
    kernel: Kernel,
    tile: &mut Tile,
    rules: &Rules,
    recorder: R,
) -> Result<Option<Need>> {
    assert!(recorder.fits(tile.cells.rows(), tile.cells.cols()));
    note(kernel, &tile.cells);
    match kernel {
        Kernel::Segments(isa) => isa.run(segments::Segments { tile, rules, recorder }),
        Kernel::Scalar64 => scalar::solve::<u64, R>(tile, rules, recorder),
        Kernel::Scalar128 => scalar::solve::<i128, R>(tile, rules, recorder),
        Kernel::Batch(_) => Ok(None),
    }
}
