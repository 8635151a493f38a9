//! What a kernel is given.

use super::form::Form;
use crate::grid::Grid;
use crate::rules::{Need, Rules, UNREACHABLE};

/// A rectangle of cells and its two edges. Solving it replaces the needs of the row `below` it
/// with those of its top row, and the needs of the column `right` of it with those of its left.
pub(crate) struct Tile<'a> {
    pub(crate) cells: Grid<'a>,
    /// The need beyond the dungeon's last cell, if this tile holds it. Otherwise unreachable.
    pub(crate) exit: Need,
    pub(crate) below: Edge<'a>,
    pub(crate) right: Edge<'a>,
}

/// At the border of a grid, nothing comes in or nothing goes out, and a kernel skips that work.
#[derive(Default)]
pub(crate) struct Edge<'a> {
    pub(crate) needs: &'a mut [Need],
    /// Whether `needs` holds the input. If not, all beyond this side is unreachable.
    pub(crate) is_given: bool,
    /// Whether `needs` is to receive the output.
    pub(crate) is_wanted: bool,
}

impl Edge<'_> {
    pub(super) fn given(&self) -> &[Need] {
        if self.is_given { self.needs } else { &[] }
    }

    pub(super) fn wanted(&mut self) -> &mut [Need] {
        if self.is_wanted { self.needs } else { &mut [] }
    }

    pub(super) fn is_used(&self) -> bool {
        self.is_given || self.is_wanted
    }
}

impl<'a> Tile<'a> {
    pub(crate) fn whole(cells: Grid<'a>, exit: Need) -> Self {
        Self { cells, exit, below: Edge::default(), right: Edge::default() }
    }

    /// The lesser need of the last cell's neighbours.
    pub(super) fn beyond_last_cell(&self) -> Need {
        let last = |edge: &Edge| edge.given().last().copied().unwrap_or(UNREACHABLE);
        self.exit.min(last(&self.below)).min(last(&self.right))
    }

    pub(super) fn form(&self, rules: &Rules) -> Form {
        Form::of(rules, self.beyond_last_cell() != UNREACHABLE)
    }
}
