//! A tile's edges in, its edges out. `docs/kernel.md` has the derivation and a picture.
//!
//! This file chooses among the kernels. Each tile is tried in the narrowest words first; a kernel
//! that finds its words too narrow says so, and that tile alone is solved again in wider ones.

// Targets without an instruction-set file never reach the vector code.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(unused))]

mod abreast;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod isa;
mod loader;
#[cfg(target_arch = "aarch64")]
mod neon;
mod record;
mod scalar;
mod vector;
mod wavefront;
mod window;

pub(crate) use isa::Isa;
pub(crate) use record::{Choices, Nothing, Table};
pub(crate) use vector::LANES;

use crate::error::{Error, Result, require};
use crate::grid::{Grid, Stack};
use crate::memory;
use crate::rules::{Need, Rules, UNREACHABLE};
use record::Recorder;
use window::{Window, Word};

/// Grids with fewer rows or columns than this leave too many lanes idle.
const LEAST_VECTOR_SIDE: usize = 5;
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
    recorder: &mut R,
) -> Result<()> {
    assert!(below.len() == cells.cols() && right.len() == cells.rows());
    let mut tile = Attempts { cells, rules, below, right, recorder };
    let solved = isa.is_vector()
        && suits_vectors(cells)
        && tile.attempt(wavefront::MARGIN, |task| isa.run(task))?
        || tile.attempt(0, |task| Ok(scalar::solve::<u64, R>(task)))?
        || tile.attempt(0, |task| Ok(scalar::solve::<u128, R>(task)))?;
    require(solved, Error::Internal)
}

/// The first need of a grid that is too small or too thin to gain from a sweep, found without
/// allocating. `None` for any other grid, and where 64 bits are too few.
#[inline(always)]
pub(crate) fn solve_slim(isa: Isa, grid: &Grid, rules: &Rules, exit: Need) -> Option<Need> {
    let is_slim = grid.rows().min(grid.cols()) <= scalar::MOST_SLIM_SIDE;
    if is_slim && !(suits_vectors(grid) && isa.is_vector()) {
        scalar::solve_slim(grid, rules, exit)
    } else {
        None
    }
}

/// What [`solve_abreast`] writes for a grid that it leaves to the caller. No answer is 0.
pub(crate) const UNSOLVED: i64 = 0;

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
    grid.rows().min(grid.cols()) >= LEAST_VECTOR_SIDE && grid.area() >= LEAST_VECTOR_AREA
}

/// A tile as a kernel sees it, with its edges in that kernel's words.
struct Task<'a, W, R> {
    cells: &'a Grid<'a>,
    rules: &'a Rules,
    window: Window<W>,
    /// Whether a cell of the tile can be unreachable. If not, the step is much shorter.
    can_block: bool,
    below: &'a mut [W],
    right: &'a mut [W],
    recorder: &'a mut R,
}

/// A tile whose edges stay as they are until a kernel succeeds.
struct Attempts<'a, R> {
    cells: &'a Grid<'a>,
    rules: &'a Rules,
    below: &'a mut [Need],
    right: &'a mut [Need],
    recorder: &'a mut R,
}

impl<R> Attempts<'_, R> {
    /// Runs `kernel` on a narrowed copy of the edges, with `margin` spare words at both ends of
    /// `below`. Returns whether the words were wide enough.
    fn attempt<W: Word>(
        &mut self,
        margin: usize,
        kernel: impl FnOnce(Task<W, R>) -> Result<bool>,
    ) -> Result<bool> {
        let (rows, cols) = (self.right.len(), self.below.len());
        // Every other cell has a neighbour within the tile, and so is reachable if this one is.
        let beyond_corner = self.below[cols - 1].min(self.right[rows - 1]);
        let can_block = self.rules.can_block() || beyond_corner == UNREACHABLE;
        let mut edges =
            [beyond_corner].into_iter().chain(self.right.iter().chain(&*self.below).copied());
        let anchor = edges.find(|&need| need != UNREACHABLE).unwrap_or(0);
        let window = Window::around(anchor, self.rules);

        let mut words = memory::filled(W::UNREACHABLE, rows + cols + 2 * margin)?;
        let (right, below) = words.split_at_mut(rows);
        if !window.narrow_all(self.right, right)
            || !window.narrow_all(self.below, &mut below[margin..])
        {
            return Ok(false);
        }
        let (cells, rules, recorder) = (self.cells, self.rules, &mut *self.recorder);
        let solved = kernel(Task { cells, rules, window, can_block, below, right, recorder })?;
        if solved {
            window.widen_all(right, self.right);
            window.widen_all(&below[margin..], self.below);
        }
        Ok(solved)
    }
}
