//! The vector kernel for one tile: each lane takes a segment of the columns.
//!
//! This turns the tile's edges into words and back. `lanes.rs` makes the passes between.

use super::form::Outlook;
use super::lanes::Lanes;
use super::loops::Loops;
use crate::error::Result;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::{PassRecorder, Recorder};
use crate::kernel::tile::{MAX_ON_STACK, Tile};
use crate::kernel::window::UNREACHABLE_WORD;
use crate::memory::Scratch;
use crate::rules::{Need, Rules};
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
        let given = tile.right.given().iter().chain(tile.below.given()).copied();
        let outlook = Outlook::new(&cells, tile.beyond_last_cell(), given);
        let loops = Loops::<V, R::InPasses>::new(&cells, rules, outlook, pairs_rows);
        let Loops { form, window, .. } = loops;

        // The right edge goes in at the end of `ends`, and the left edge comes out at its start.
        let (lag, has_odd_row) = ((LANES - 1) * loops.rows_per_pass(), loops.has_odd_row(rows));
        let mut ends = Scratch::<u32, { MAX_ON_STACK.0 + 2 * LANES }>::new();
        let mut edge = Scratch::<u32, { MAX_ON_STACK.1 }>::new();
        let mut needs = Scratch::<V, { MAX_ON_STACK.1 / LANES }>::new();
        let ends = ends.fill(rows + lag, UNREACHABLE_WORD)?;
        let has_edge = tile.below.is_given || tile.below.is_wanted || has_odd_row;
        let edge = edge.fill(if has_edge { cols } else { 0 }, UNREACHABLE_WORD)?;
        if tile.narrow_edges(edge, &mut ends[lag..], |need| window.narrow(need)).is_none() {
            return Ok(None);
        }
        // An odd row has ends of its own, as it would write over those that the others still need.
        let mut odd_ends = [UNREACHABLE_WORD; LANES];
        odd_ends[LANES - 1] = ends[lag + rows - 1];
        let width = Geometry::width_for(cols, R::InPasses::RECORDS);
        let needs = needs.fill(width, V::splat(UNREACHABLE_WORD))?;

        for stretch in loops.stretches(rows) {
            let part = cells.region(stretch.rows.clone(), 0..cols);
            let geometry = Geometry::new(part.rows(), cols, R::InPasses::RECORDS)
                .with_rows_per_pass(stretch.rows_per_pass);
            let mut lanes = Lanes {
                rules,
                recorder,
                window,
                form,
                geometry,
                edge,
                is_given: tile.below.is_given || stretch.rows.end < rows,
                is_wanted: tile.below.is_wanted || stretch.rows.start > 0,
            };
            let is_odd_row = has_odd_row && stretch.rows_per_pass == 1;
            let ends = if is_odd_row { &mut odd_ends } else { &mut ends[..geometry.turns()] };
            // SAFETY: the loop was picked for these cells, and for this many rows in a pass.
            if !unsafe { lanes.solve(&part, stretch.inner_loop, needs, ends) } {
                return Ok(None);
            }
            #[cfg(test)]
            crate::kernel::probe::note_stretch(form.name(), stretch.rows_per_pass);
        }
        if has_odd_row {
            ends[rows - 1] = odd_ends[0];
        }
        Ok(Some(tile.widen_edges(edge, ends, |word| window.widen(word))))
    }
}
