//! Hands a kernel its edges in narrow words, and takes them back if the words were wide enough.

use super::record::{Nothing, Recorder};
use super::window::{Window, Word};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use crate::rules::{Need, Rules, UNREACHABLE};

/// A tile as a kernel sees it, with its edges in that kernel's words.
pub(super) struct Task<'a, W, R> {
    pub(super) cells: &'a Grid<'a>,
    pub(super) rules: &'a Rules,
    pub(super) window: Window<W>,
    /// Whether a cell of the tile can be unreachable. If not, the step is much shorter.
    pub(super) can_block: bool,
    pub(super) below: &'a mut [W],
    pub(super) right: &'a mut [W],
    pub(super) recorder: R,
}

/// A tile whose edges stay as they are until a kernel succeeds.
pub(super) struct Attempts<'a, R> {
    pub(super) cells: &'a Grid<'a>,
    pub(super) rules: &'a Rules,
    pub(super) below: &'a mut [Need],
    pub(super) right: &'a mut [Need],
    pub(super) recorder: R,
}

impl<R: Recorder> Attempts<'_, R> {
    /// Runs `kernel` on a narrowed copy of the edges, with `margin` spare words at both ends of
    /// `below`. Returns whether the words were wide enough.
    pub(super) fn attempt<W: Word>(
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

/// Runs `kernel` over a grid one tile high, in one window, and returns its first need.
#[inline(always)]
pub(super) fn attempt_row<W: Word>(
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
