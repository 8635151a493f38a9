//! What a kernel is given.

use crate::grid::Grid;
use crate::rules::{Need, UNREACHABLE_NEED};

/// A kernel takes no heap for a tile of up to this many rows and columns.
pub(crate) const MAX_ON_STACK: (usize, usize) = (256, 1024);

/// A rectangle of cells and its two edges. Solving it replaces the needs of the row `below` it
/// with those of its top row, and the needs of the column `right` of it with those of its left.
pub(crate) struct Tile<'a> {
    pub(crate) cells: Grid<'a>,
    /// The need beyond the dungeon's last cell, if this tile holds it. Otherwise unreachable.
    pub(crate) exit: Need,
    pub(crate) below: Edge<'a>,
    pub(crate) right: Edge<'a>,
}

/// One side of a tile. At the grid's border it has no input or no output, and a kernel skips that
/// work.
#[derive(Default)]
pub(crate) struct Edge<'a> {
    pub(crate) needs: &'a mut [Need],
    /// Whether `needs` holds the input. If not, all beyond this side is unreachable.
    pub(crate) is_given: bool,
    /// Whether `needs` is to receive the output.
    pub(crate) is_wanted: bool,
}

impl Edge<'_> {
    pub(crate) fn given(&self) -> &[Need] {
        if self.is_given { self.needs } else { &[] }
    }
}

impl<'a> Tile<'a> {
    pub(crate) fn whole(cells: Grid<'a>, exit: Need) -> Self {
        Self { cells, exit, below: Edge::default(), right: Edge::default() }
    }

    /// Whether any need that comes in is reachable. If not, no cell of the tile is.
    #[inline]
    pub(crate) fn has_way_on(&self) -> bool {
        let is_open = |edge: &Edge| edge.given().iter().rev().any(|&need| need != UNREACHABLE_NEED);
        self.exit != UNREACHABLE_NEED || is_open(&self.right) || is_open(&self.below)
    }

    /// The lesser need of the last cell's neighbours.
    #[inline(always)]
    pub(super) fn beyond_last_cell(&self) -> Need {
        let last = |edge: &Edge| edge.given().last().copied().unwrap_or(UNREACHABLE_NEED);
        self.exit.min(last(&self.below)).min(last(&self.right))
    }

    /// Copies the given edges and the exit into a kernel's own integers, or gives `None` if
    /// `narrow` finds that one of them does not fit.
    #[inline(always)]
    pub(super) fn narrow_edges<W>(
        &self,
        below: &mut [W],
        right: &mut [W],
        narrow: impl Fn(Need) -> Option<W>,
    ) -> Option<()> {
        right[self.cells.rows() - 1] = narrow(self.exit)?;
        for (words, edge) in [(below, &self.below), (right, &self.right)] {
            for (word, &need) in words.iter_mut().zip(edge.given()) {
                *word = narrow(need)?;
            }
        }
        Some(())
    }

    /// Copies a kernel's results into the edges that are wanted. Returns the need of the first
    /// cell.
    #[inline(always)]
    pub(super) fn widen_edges<W: Copy>(
        &mut self,
        top: &[W],
        left: &[W],
        widen: impl Fn(W) -> Need,
    ) -> Need {
        for (words, edge) in [(top, &mut self.below), (left, &mut self.right)] {
            if edge.is_wanted {
                edge.needs.iter_mut().zip(words).for_each(|(need, &word)| *need = widen(word));
            }
        }
        widen(left[0])
    }
}
