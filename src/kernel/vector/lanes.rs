//! Leads the lanes through the passes of one tile.
//!
//! In the first and last seven passes, some lanes are idle. A lane is handed its part of the bottom
//! edge just before its first row, and gives up its part of the top edge just after its last.

use super::cursor::Source;
use super::form::Form;
use super::hand_over::HandOver;
use super::loops::InnerLoop;
use super::passes::Passes;
use super::prefetch::Ahead;
use super::step::VectorStep;
use crate::grid::Grid;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::Recorder;
use crate::kernel::window::{UNREACHABLE_WORD, Window, is_unreachable};
use crate::rules::Rules;
use crate::simd::{ALL_LANES, BLOCK, LANES, Vector};
use std::array;

/// The range is checked after this many passes, so no more are wasted on a tile that fails.
const PASSES_BETWEEN_CHECKS: usize = 64;
/// A run solves at least this many columns of passes, since checking costs as much as some twenty.
const MIN_COLS_BETWEEN_CHECKS: usize = 112;
/// In lanes narrower than this a check costs about as much as a pass, so runs grow faster.
const NARROW_WIDTH: usize = 32;

/// What the lanes work with, in words.
pub(super) struct Lanes<'a, R> {
    pub(super) rules: &'a Rules,
    pub(super) recorder: &'a R,
    pub(super) window: Window,
    pub(super) form: Form,
    pub(super) geometry: Geometry,
    /// The bottom edge if that `is_given`, and then the top edge if that `is_wanted`.
    pub(super) edge: &'a mut [u32],
    pub(super) is_given: bool,
    pub(super) is_wanted: bool,
}

impl<R: Recorder> Lanes<'_, R> {
    /// Makes every pass over `cells`. `needs` has a vector for each column of a segment, and `ends`
    /// a word for each turn. Returns whether all stayed in range.
    ///
    /// # Safety
    /// `inner_loop` must be for the type and stride of `cells`, and for the geometry's rows in a
    /// pass.
    #[inline(always)]
    pub(super) unsafe fn solve<V: Vector>(
        &mut self,
        cells: &Grid,
        inner_loop: InnerLoop<V, R::InPasses>,
        needs: &mut [V],
        ends: &mut [u32],
    ) -> bool {
        let geometry = self.geometry;
        assert!(needs.len() == geometry.width && geometry.shape() == (cells.rows(), cells.cols()));
        let first_cell = |lane| cells.address(geometry.turn(lane, 0), geometry.cols(lane).start);
        let step = VectorStep::new(self.window, self.rules);
        let mut passes = Passes {
            numbers: 0..0,
            busy_lanes: 0,
            source: Source {
                rows: array::from_fn(first_cell),
                strides: cells.strides(),
                ahead: Ahead::in_tile(cells, geometry.rows_per_pass),
            },
            needs,
            lower_block: [V::splat(UNREACHABLE_WORD); BLOCK],
            ends: Some(HandOver::new(&geometry, ends)),
            step,
            recorder: self.recorder.in_passes(&geometry, self.window, self.rules.direction),
        };
        while passes.numbers.end < geometry.passes() {
            self.give_bottom_edge(passes.numbers.end, passes.needs);
            self.prepare_next_run(&mut passes, cells, &step);
            // SAFETY: each lane's segment lies in the tile, and so do its rows while it is busy.
            // The ends and the recorder were made for this geometry, and the caller vouches for the
            // loop.
            if unsafe { inner_loop(&mut passes) } != 0 {
                return false;
            }
            #[cfg(test)]
            crate::kernel::probe::note_passes(passes.numbers.len());
            if self.form.can_block() && self.has_no_way_on(&passes) {
                self.finish_as_unreachable(passes.numbers.end);
                break;
            }
            self.take_top_edge(passes.numbers.end, passes.needs);
        }
        true
    }

    /// Gives the lane that starts in `pass`, if one does, its part of the bottom edge.
    #[inline(always)]
    fn give_bottom_edge<V: Vector>(&self, pass: usize, needs: &mut [V]) {
        let Some(lane) = Geometry::starting_lane(pass).filter(|_| self.is_given) else { return };
        for (need, &word) in needs.iter_mut().zip(&self.edge[self.geometry.cols(lane)]) {
            *need = V::mask(1 << lane).select(V::splat(word), *need);
        }
    }

    /// Sets `passes` up for the run after its last. While lanes start or end, a run is one pass.
    #[inline(always)]
    fn prepare_next_run<V: Vector>(
        &self,
        passes: &mut Passes<V, R::InPasses>,
        cells: &Grid,
        step: &VectorStep<V>,
    ) {
        let pass = passes.numbers.end;
        passes.busy_lanes = self.geometry.busy_lanes(pass);
        (passes.numbers, passes.step) = (pass..pass + 1, step.for_lanes(passes.busy_lanes));
        if passes.busy_lanes == ALL_LANES {
            passes.numbers.end = self.geometry.busy_passes().min(pass + self.run_length(pass));
            passes.source.ahead.aim(cells, &mut passes.numbers);
        }
    }

    /// How many passes to make from `pass` on before the next check. Most levels that he cannot
    /// finish end early, so where that can happen the first runs are short, and the later ones
    /// grow.
    #[inline(always)]
    fn run_length(&self, pass: usize) -> usize {
        if !self.form.can_block() {
            return PASSES_BETWEEN_CHECKS;
        }
        let grown = if self.geometry.width < NARROW_WIDTH { pass } else { pass / 4 };
        grown.max(MIN_COLS_BETWEEN_CHECKS / self.geometry.width).clamp(2, PASSES_BETWEEN_CHECKS)
    }

    /// Whether every cell that is left after `passes` must be unreachable.
    #[inline(always)]
    fn has_no_way_on<V: Vector>(&self, passes: &Passes<V, R::InPasses>) -> bool {
        let (geometry, next_pass) = (&self.geometry, passes.numbers.end);
        // The columns of the lanes that have yet to start.
        let waiting =
            || Geometry::starting_lane(next_pass).map_or(0, |lane| geometry.cols(lane).end);
        are_unreachable(passes.needs)
            // A way on may leave a lane by the lower row, and be walled off from the upper.
            && (geometry.rows_per_pass == 1 || are_unreachable(&passes.lower_block))
            && passes.ends.is_none_or(|ends| ends.are_unreachable_from(geometry.first_turn(next_pass)))
            && self.edge.iter().take(waiting()).all(|&word| is_unreachable(word))
    }

    /// Fills in all that the lanes would have solved from `next_pass` on.
    fn finish_as_unreachable(&mut self, next_pass: usize) {
        let (geometry, direction) = (&self.geometry, self.rules.direction);
        // Lanes that ended earlier have written their part of the top edge.
        let unwritten =
            geometry.cols(geometry.lane_ending_before(next_pass).unwrap_or(LANES - 1)).end;
        self.edge.iter_mut().take(unwritten).for_each(|word| *word = UNREACHABLE_WORD);

        // The lanes stand on a staircase, with the last lane highest.
        let rows_left = |lane| geometry.rows_left(lane, geometry.first_turn(next_pass));
        let whole_rows = rows_left(LANES - 1);
        self.recorder.unreachable(direction, 0..whole_rows, 0..geometry.shape().1);
        for lane in 0..LANES - 1 {
            self.recorder.unreachable(direction, whole_rows..rows_left(lane), geometry.cols(lane));
        }
    }

    /// Takes its part of the top edge from the lane that has just ended, if one has.
    #[inline(always)]
    fn take_top_edge<V: Vector>(&mut self, next_pass: usize, needs: &[V]) {
        let geometry = &self.geometry;
        let Some(lane) = geometry.lane_ending_before(next_pass).filter(|_| self.is_wanted) else {
            return;
        };
        // It skips the columns that it shares with its left neighbour, which may not have read the
        // bottom edge there yet, and will write them itself.
        let own = if lane > 0 { geometry.cols(lane - 1).end } else { 0 };
        let words = self.edge[own..geometry.cols(lane).end].iter_mut().rev();
        for (word, need) in words.zip(needs.iter().rev()) {
            *word = need.to_array()[lane];
        }
    }
}

#[inline(always)]
fn are_unreachable<V: Vector>(needs: &[V]) -> bool {
    needs.iter().rev().all(|need| need.shift_right(31).to_array() == [u32::MAX; LANES])
}
