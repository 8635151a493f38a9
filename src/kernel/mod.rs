//! A tile's edges in, its edges out. `docs/kernel.md` has the derivation and a picture.
//!
//! This file chooses among the kernels. Each tile is tried in the narrowest words first; a kernel
//! that finds its words too narrow says so, and that tile alone is solved again in wider ones.

// Targets without an instruction-set file never reach the vector code.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(unused))]

mod abreast;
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
use crate::memory;
use crate::rules::{Need, Rules, UNREACHABLE};
use record::Recorder;
use window::{Window, Word};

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
        && tile.attempt(wavefront::MARGIN, |task| isa.run(task))?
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
        attempt_row(cells, rules, exit, (tile_cols, wavefront::MARGIN), |task| isa.run(task))
    } else {
        attempt_row(cells, rules, exit, (tile_cols, 0), |task| Ok(scalar::solve::<u64, _>(task)))
    }
}

#[inline(always)]
fn attempt_row<W: Word>(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    (tile_cols, margin): (usize, usize),
    kernel: impl Fn(Task<W, Nothing>) -> Result<bool>,
) -> Result<Option<Need>> {
    const MOST_WORDS_ON_STACK: usize = 128;
    let len = grid.rows() + grid.cols().min(tile_cols) + 2 * margin;
    let words: &mut [W] = match len {
        ..=MOST_WORDS_ON_STACK => &mut [W::UNREACHABLE; MOST_WORDS_ON_STACK],
        _ => &mut memory::filled(W::UNREACHABLE, len)?,
    };
    let (right, below) = words.split_at_mut(grid.rows());
    let (window, can_block) = (Window::around(exit, rules), rules.can_block());
    let Some(exit) = window.narrow(exit) else { return Ok(None) };
    right[grid.rows() - 1] = exit;
    let mut end = grid.cols();
    loop {
        let start = end.saturating_sub(tile_cols);
        let cells = &grid.region(0..grid.rows(), start..end);
        if !kernel(Task { cells, rules, window, can_block, below, right, recorder: Nothing })? {
            return Ok(None);
        }
        if start == 0 {
            return Ok(Some(window.widen(right[0])));
        }
        below.fill(W::UNREACHABLE);
        end = start;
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

/// A tile as a kernel sees it, with its edges in that kernel's words.
struct Task<'a, W, R> {
    cells: &'a Grid<'a>,
    rules: &'a Rules,
    window: Window<W>,
    /// Whether a cell of the tile can be unreachable. If not, the step is much shorter.
    can_block: bool,
    below: &'a mut [W],
    right: &'a mut [W],
    recorder: R,
}

/// A tile whose edges stay as they are until a kernel succeeds.
struct Attempts<'a, R> {
    cells: &'a Grid<'a>,
    rules: &'a Rules,
    below: &'a mut [Need],
    right: &'a mut [Need],
    recorder: R,
}

impl<R: Recorder> Attempts<'_, R> {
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
        let (cells, rules, recorder) = (self.cells, self.rules, self.recorder);
        let solved = kernel(Task { cells, rules, window, can_block, below, right, recorder })?;
        if solved {
            window.widen_all(right, self.right);
            window.widen_all(&below[margin..], self.below);
        }
        Ok(solved)
    }
}
