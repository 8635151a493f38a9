//! A tile's edges in, its edges out. `docs/kernel.md` has the derivation and a picture.
//!
//! This file chooses among the kernels. Each tile is tried in the narrowest words first; a kernel
//! that finds its words too narrow says so, and that tile alone is solved again in wider ones.

// Targets without an instruction-set file never reach the vector code.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(unused))]

mod abreast;
mod attempt;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod choices;
mod convert;
mod isa;
mod lanes;
mod loader;
#[cfg(target_arch = "aarch64")]
mod neon;
mod prefetch;
mod record;
mod scalar;
mod strip;
mod table;
mod vector;
mod wavefront;
mod window;

pub(crate) use abreast::UNSOLVED;
pub(crate) use choices::Choices;
pub(crate) use isa::Isa;
pub(crate) use record::Nothing;
pub(crate) use table::Table;
pub(crate) use vector::LANES;

use crate::error::{Error, Result, require};
use crate::grid::{Grid, Stack};
use crate::rules::{Need, Rules};
use attempt::{Attempts, attempt_row};
use record::Recorder;

/// Grids with fewer cells than this are solved before the wavefront has been set up.
const LEAST_VECTOR_AREA: usize = 400;
/// Rows shorter than this are mostly ramp, and are better swept the other way.
const LEAST_LONG_ROW: usize = 40;

/// The view of `grid` that the kernels solve fastest, and whether it is the transpose.
pub(crate) fn orient<'a>(grid: &Grid<'a>) -> (Grid<'a>, bool) {
    let (row_stride, col_stride) = grid.strides();
    let transpose = if grid.rows().min(grid.cols()) < LEAST_LONG_ROW {
        grid.rows() > grid.cols().max(LEAST_LONG_ROW)
    } else {
        row_stride != 0 && row_stride.unsigned_abs() < col_stride.unsigned_abs()
    };
    (if transpose { grid.transposed() } else { *grid }, transpose)
}

/// Replaces `below` with the needs of the tile's top row, and `right` with those of its left column.
pub(crate) fn solve<R: Recorder>(
    isa: Isa,
    cells: &Grid,
    rules: &Rules,
    below: &mut [Need],
    right: &mut [Need],
    recorder: R,
) -> Result<()> {
    assert!(below.len() == cells.cols() && right.len() == cells.rows());
    let mut tile = Attempts { cells, rules, below, right, recorder };
    let solved = isa.is_vector()
        && suits_vectors(cells)
        && tile.attempt(strip::MARGIN, |task| isa.run(task))?
        || tile.attempt(0, |task| Ok(scalar::solve::<u64, R>(task)))?
        || tile.attempt(0, |task| Ok(scalar::solve::<u128, R>(task)))?;
    require(solved, Error::Internal)
}

/// The first need of a grid no thicker than a band of the scalar kernel. `None` for any other
/// grid, and where 64 bits are too few.
#[inline(always)]
pub(crate) fn solve_thin(grid: &Grid, rules: &Rules, exit: Need) -> Option<Need> {
    if grid.rows().min(grid.cols()) <= scalar::BAND {
        scalar::solve_thin(grid, rules, exit)
    } else {
        None
    }
}

/// The first need of a grid that is a single row of tiles, each up to `tile_cols` wide. Their
/// edges then need no widening. `None` where the first words tried are too narrow.
pub(crate) fn solve_row_of_tiles(
    isa: Isa,
    cells: &Grid,
    rules: &Rules,
    exit: Need,
    tile_cols: usize,
) -> Result<Option<Need>> {
    if isa.is_vector() && suits_vectors(cells) {
        attempt_row(cells, rules, exit, (tile_cols, strip::MARGIN), |task| isa.run(task))
    } else {
        attempt_row(cells, rules, exit, (tile_cols, 0), |task| Ok(scalar::solve::<u64, _>(task)))
    }
}

/// Writes the answers of small grids, solved one to a lane.
pub(crate) fn solve_abreast(
    isa: Isa,
    stack: &Stack,
    rules: &Rules,
    healths: &mut [i64],
) -> Result<()> {
    healths.fill(UNSOLVED);
    match abreast::Batch::new(stack, rules, healths) {
        Some(batch) if isa.is_vector() => isa.run(batch),
        _ => Ok(()),
    }
}

#[inline(always)]
fn suits_vectors(grid: &Grid) -> bool {
    grid.rows().min(grid.cols()) > scalar::BAND && grid.area() >= LEAST_VECTOR_AREA
}
