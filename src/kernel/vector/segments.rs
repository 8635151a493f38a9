//! The vector kernel for one tile: each lane takes a segment of the columns.
//!
//! This turns the tile's edges into words and back. `lanes.rs` makes the passes between.

use super::lanes::Lanes;
use super::loops::has_two_row_loop;
use crate::direction::Direction;
use crate::error::Result;
use crate::kernel::form::Form;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::{PassRecorder, Recorder};
use crate::kernel::tile::{MAX_ON_STACK, Tile};
use crate::kernel::window::{UNREACHABLE_WORD, Window};
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use crate::simd::{Job, LANES, Vector};

pub(crate) struct Segments<'t, 'a, R> {
    pub(crate) tile: &'t mut Tile<'a>,
    pub(crate) rules: &'t Rules,
    pub(crate) recorder: &'t R,
    /// Whether to solve two rows in each pass, if there is a loop for that.
    pub(crate) pairs_rows: bool,
}

impl<R: Recorder> Job for Segments<'_, '_, R> {
    /// The need of the first cell, or `None` if the tile is too narrow or its needs too far apart.
    type Output = Result<Option<Need>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { tile, rules, recorder, pairs_rows } = self;
        let (cells, rows, cols) = (tile.cells, tile.cells.rows(), tile.cells.cols());
        if cols < Geometry::MIN_COLS {
            return Ok(None);
        }
        // The window is centred on the need beyond the last cell, or else on any that is given.
        let given = tile.right.given().iter().chain(tile.below.given()).copied();
        let mut anchors = [tile.beyond_last_cell()].into_iter().chain(given);
        let window = Window::around(anchors.find(|&need| need != UNREACHABLE_NEED).unwrap_or(0));
        // Going forward, a cell where he dies is unreachable. Only a limited form can mark one so.
        let has_dead_ends =
            tile.beyond_last_cell() == UNREACHABLE_NEED || rules.direction == Direction::Forward;
        let form = Form::of(rules, has_dead_ends);
        let rows_per_pass =
            if pairs_rows && has_two_row_loop::<V, R::InPasses>(&cells) { 2 } else { 1 };
        let has_odd_row = rows_per_pass == 2 && rows % 2 == 1;

        // The right edge goes in at the end of `ends`, and the left edge comes out at its start.
        let lag = (LANES - 1) * rows_per_pass;
        let mut ends = Scratch::<u32, { MAX_ON_STACK.0 + 2 * LANES }>::new();
        let mut edge = Scratch::<u32, { MAX_ON_STACK.1 }>::new();
        let mut needs = Scratch::<V, { MAX_ON_STACK.1 / LANES }>::new();
        let ends = ends.fill(rows + lag, UNREACHABLE_WORD)?;
        let has_edge = tile.below.is_given || tile.below.is_wanted || has_odd_row;
        let edge = edge.fill(if has_edge { cols } else { 0 }, UNREACHABLE_WORD)?;
        if tile.narrow_edges(edge, &mut ends[lag..], |need| window.narrow(need)).is_none() {
            return Ok(None);
        }
        let width = Geometry::width_for(cols, R::InPasses::RECORDS);
        let needs = needs.fill(width, V::splat(UNREACHABLE_WORD))?;
        let (is_given, is_wanted) = (tile.below.is_given, tile.below.is_wanted);
        let mut lanes = Lanes { rules, recorder, window, form, needs, edge, is_given, is_wanted };

        // A row that has no partner is solved first, alone.
        let mut odd_ends = [UNREACHABLE_WORD; LANES];
        if has_odd_row {
            (odd_ends[LANES - 1], lanes.is_wanted) = (ends[lag + rows - 1], true);
            if !lanes.solve(&cells.region(rows - 1..rows, 0..cols), &mut odd_ends, 1) {
                return Ok(None);
            }
            (lanes.is_given, lanes.is_wanted) = (true, is_wanted);
        }
        let rest = rows - usize::from(has_odd_row);
        if !lanes.solve(&cells.region(0..rest, 0..cols), &mut ends[..rest + lag], rows_per_pass) {
            return Ok(None);
        }
        if has_odd_row {
            ends[rest] = odd_ends[0];
        }
        #[cfg(test)]
        if rows_per_pass == 2 {
            crate::kernel::probe::note_success("two rows", "answer");
        }
        Ok(Some(tile.widen_edges(edge, ends, |word| window.widen(word))))
    }
}
