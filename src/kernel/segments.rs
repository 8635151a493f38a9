//! The vector kernel for one tile: each lane takes a segment of the columns.
//!
//! In the first and last seven passes, some lanes are idle. They work all the same, on the nearest
//! row, and nobody looks at what they find: a lane is handed its part of the bottom edge just
//! before its first row, and gives up its part of the top edge just after its last.

use super::geometry::Geometry;
use super::passes::{HandOver, Lanes, Passes, inner_loop};
use super::prefetch::{Ahead, look_up_pages};
use super::record::{PassRecorder, Recorder};
use super::step::Step;
use super::tile::Tile;
use super::window::{UNREACHABLE_WORD, Window};
use crate::error::Result;
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::simd::{BLOCK, Job, LANES, Vector};
use std::array;

/// Tiles with sides up to this long take no heap.
const MAX_ON_STACK: usize = 512;

pub(super) struct Segments<'t, 'a, R> {
    pub(super) tile: &'t mut Tile<'a>,
    pub(super) rules: &'t Rules,
    pub(super) recorder: R,
}

impl<R: Recorder> Job for Segments<'_, '_, R> {
    /// The need of the first cell, or `None` if the tile is too narrow or its needs too far apart.
    type Output = Result<Option<Need>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (rows, cols) = (self.tile.cells.rows(), self.tile.cells.cols());
        if cols < Geometry::MIN_COLS {
            return Ok(None);
        }
        let geometry = Geometry::new(rows, cols);
        let (given_below, given_right) = (self.tile.below.given(), self.tile.right.given());
        let anchor = match self.tile.beyond_last_cell() {
            UNREACHABLE => {
                given_right.iter().chain(given_below).copied().find(|&need| need != UNREACHABLE)
            }
            need => Some(need),
        };
        let window = Window::around(anchor.unwrap_or(0));

        let mut ends = Scratch::<u32, { MAX_ON_STACK + LANES }>::new();
        let mut edge = Scratch::<u32, MAX_ON_STACK>::new();
        let mut needs = Scratch::<V, { MAX_ON_STACK / LANES }>::new();
        let ends = ends.fill(geometry.passes(), UNREACHABLE_WORD)?;
        let edge = edge.fill(if self.tile.below.is_used() { cols } else { 0 }, UNREACHABLE_WORD)?;
        let needs = needs.fill(geometry.width, V::splat(UNREACHABLE_WORD))?;
        let narrow =
            |(word, &need): (&mut u32, &Need)| window.narrow(need).map(|fit| *word = fit).is_some();
        if !(ends.iter_mut().zip(&[self.tile.exit]).all(narrow)
            && ends.iter_mut().zip(given_right.iter().rev()).all(narrow)
            && edge.iter_mut().zip(given_below).all(narrow))
        {
            return Ok(None);
        }

        let mut lanes = Lanes {
            step: Step::new(window, self.rules),
            strides: self.tile.cells.strides(),
            needs,
            hand_over: Some(HandOver::new(&geometry, ends)),
        };
        if !self.make_passes(&geometry, window, &mut lanes, edge) {
            return Ok(None);
        }
        let widen = |(need, &word): (&mut Need, &u32)| *need = window.widen(word);
        self.tile.below.wanted().iter_mut().zip(&*edge).for_each(widen);
        self.tile.right.wanted().iter_mut().zip(ends.iter().rev()).for_each(widen);
        Ok(Some(window.widen(ends[geometry.passes() - 1])))
    }
}

impl<R: Recorder> Segments<'_, '_, R> {
    /// Turns the bottom `edge`, which is empty if unused, into the top one. Returns whether all
    /// needs were in range.
    #[inline(always)]
    fn make_passes<V: Vector>(
        &self,
        geometry: &Geometry,
        window: Window,
        lanes: &mut Lanes<V>,
        edge: &mut [u32],
    ) -> bool {
        let cells = self.tile.cells;
        let bottom = cells.address(cells.rows() - 1, 0);
        let segment =
            |lane| bottom.wrapping_offset(geometry.cols(lane).start as isize * cells.strides().1);
        let ahead = Ahead::in_tile::<R::InPasses>(&cells, geometry);
        let (form, costs) = (self.tile.form(self.rules), self.rules.costs);
        let inner_loop = inner_loop::<V, R::InPasses>(&cells, form, costs, ahead.is_by_lane());
        let (rows, recorder) = (array::from_fn(segment), self.recorder.in_passes(geometry, window));
        let mut passes = Passes { first: 0, count: 0, rows, offset: 0, ahead, recorder };
        while passes.first < geometry.passes() {
            if let Some(starting) = (LANES - 1).checked_sub(passes.first) {
                start_lane(
                    lanes.needs,
                    starting,
                    self.tile.below.is_given.then(|| &edge[geometry.cols(starting)]),
                );
            }

            let busy = geometry.busy_lanes(passes.first);
            passes.count = 1;
            if busy.len() == LANES {
                let top_row = cells.rows() - 1 - passes.first;
                passes.count = look_up_pages(&cells, top_row).min(top_row + 1);
            }
            passes.recorder.set_busy_lanes(busy.clone());
            // SAFETY: each lane's segment lies in the tile, and so do `count` rows from its own up.
            let out_of_range = unsafe { inner_loop(lanes, &mut passes) };
            if u32::from(out_of_range) & ((1 << busy.end) - (1 << busy.start)) != 0 {
                return false;
            }
            // Lanes that have yet to start, or have finished, stay on their row.
            let finished = geometry.passes() - passes.first;
            let stay = |row: &mut *const u8| *row = row.wrapping_offset(lanes.strides.0);
            passes.rows[..busy.start].iter_mut().for_each(stay);
            passes.rows[finished.min(LANES)..].iter_mut().for_each(stay);
            if finished < LANES && self.tile.below.is_wanted {
                // Its left neighbour writes the columns they share, and may have yet to read them.
                let own = if finished > 0 { geometry.cols(finished - 1).end } else { 0 };
                let words = edge[own..geometry.cols(finished).end].iter_mut().rev();
                words
                    .zip(lanes.needs.iter().rev())
                    .for_each(|(word, need)| *word = need.to_array()[finished]);
            }
        }
        true
    }
}

/// Puts the needs `below` a lane's first row in its place. With none, they are all unreachable.
#[inline(always)]
fn start_lane<V: Vector>(needs: &mut [V], lane: usize, below: Option<&[u32]>) {
    let is_lane = V::indices().equals(V::splat(lane as u32));
    let Some(below) = below else {
        for block in needs.as_chunks_mut::<BLOCK>().0 {
            block.iter_mut().for_each(
                #[inline(always)]
                |need| *need = need.or(is_lane),
            );
        }
        return;
    };
    for (need, &word) in needs.iter_mut().zip(below) {
        *need = is_lane.select(V::splat(word), *need);
    }
}
