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

        let [side, ends] =
            &mut [(); 2].map(|()| Scratch::<u32, { MAX_ON_STACK.0 + 2 * LANES }>::new());
        let mut edge = Scratch::<u32, { MAX_ON_STACK.1 }>::new();
        let mut needs = Scratch::<V, { MAX_ON_STACK.1 / LANES }>::new();
        let has_edge =
            tile.below.is_given || tile.below.is_wanted || loops.stretches(rows).count() > 1;
        let edge = edge.fill(if has_edge { cols } else { 0 }, UNREACHABLE_WORD)?;
        // This holds the right edge, and row by row becomes the left edge.
        let side = side.fill(rows, UNREACHABLE_WORD)?;
        if tile.narrow_edges(edge, side, |need| window.narrow(need)).is_none() {
            return Ok(None);
        }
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
            // The right edge goes in at the end of `ends`, and the left edge comes out at its
            // start.
            let (side, ends) =
                (&mut side[stretch.rows], ends.fill(geometry.turns(), UNREACHABLE_WORD)?);
            ends[geometry.turns() - side.len()..].copy_from_slice(side);
            // SAFETY: the loop was picked for these cells, and for this many rows in a pass.
            if !unsafe { lanes.solve(&part, stretch.inner_loop, needs, ends) } {
                return Ok(None);
            }
            side.copy_from_slice(&ends[..side.len()]);
            #[cfg(test)]
            crate::kernel::probe::note_stretch(form.name(), stretch.rows_per_pass);
        }
        Ok(Some(tile.widen_edges(edge, side, |word| window.widen(word))))
    }
}
