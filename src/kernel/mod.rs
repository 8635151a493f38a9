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
pub(crate) use plan::{Kernel, Plan, Question, Size, as_batch};
pub(crate) use record::{Choices, Nothing, Recorder, Table, choice_bytes};
pub(crate) use tile::{Edge, MAX_ON_STACK, Tile};

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::rules::{Need, Rules};
use crate::simd::Isa;
use segments::Segments;

pub(crate) struct Solution {
    /// The need of the tile's first cell.
    pub(crate) first: Need,
    /// The kernel whose words were wide enough.
    pub(crate) kernel: Kernel,
}

/// Solves a whole [small](Size::Small) grid. Inlined, it sheds all that is there for edges.
#[inline(always)]
pub(crate) fn solve_small<R: Recorder>(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    recorder: &R,
) -> Result<Solution> {
    let mut tile = Tile::whole(*grid, exit);
    begin(Kernel::Scalar64, &tile, recorder);
    if let Some(first) =
        scalar::solve::<i64, R, { plan::MAX_SMALL_SIDES }>(&mut tile, rules, recorder)?
    {
        return Ok(Solution { first, kernel: Kernel::Scalar64 });
    }
    let kernel = Kernel::Scalar128;
    Ok(Solution { kernel, ..solve(kernel, Tile::whole(*grid, exit), &{ *rules }, recorder)? })
}

/// Solves `tile` with `kernel`, or else with the first wider one that can.
#[inline(never)]
pub(crate) fn solve<R: Recorder>(
    mut kernel: Kernel,
    mut tile: Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Solution> {
    // No route of 32-bit cells within such a tile can take a 64-bit word out of range.
    assert!(tile.cells.rows() + tile.cells.cols() <= 1 << 29);
    loop {
        begin(kernel, &tile, recorder);
        let tile = &mut tile;
        // A kernel that gives up leaves the edges as they were.
        let first = match kernel {
            Kernel::Segments(isa) => isa.run(Segments { tile, rules, recorder }),
            Kernel::Scalar64 => scalar::solve_apart::<i64, R>(tile, rules, recorder),
            Kernel::Scalar128 => scalar::solve_apart::<i128, R>(tile, rules, recorder),
        };
        kernel = match (first?, kernel) {
            (Some(first), _) => return Ok(Solution { first, kernel }),
            (None, Kernel::Segments(_)) => Kernel::Scalar64,
            (None, Kernel::Scalar64) => Kernel::Scalar128,
            (None, Kernel::Scalar128) => return Err(Error::Internal),
        };
    }
}

/// Solves a stack that [`as_batch`] gave.
#[inline(always)]
pub(crate) fn solve_batch(isa: Isa, batch: Batch) -> Result<()> {
    #[cfg(test)]
    probe::note(None, &batch.stack.grid(0));
    isa.run(batch)
}

#[inline(always)]
fn begin(_kernel: Kernel, tile: &Tile, recorder: &impl Recorder) {
    assert!(recorder.fits(tile.cells.rows(), tile.cells.cols()));
    #[cfg(test)]
    probe::note(Some(_kernel), &tile.cells);
}
