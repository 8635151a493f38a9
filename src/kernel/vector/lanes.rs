//! Leads the lanes through the passes of one tile.
//!
//! In the first and last seven passes, some lanes are idle. A lane is handed its part of the bottom
//! edge just before its first row, and gives up its part of the top edge just after its last.

use super::cursor::Source;
use super::hand_over::HandOver;
use super::loops::inner_loop;
use super::passes::Passes;
use super::prefetch::Ahead;
use super::step::VectorStep;
use crate::direction::Direction;
use crate::grid::Grid;
use crate::kernel::form::Form;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::{PassRecorder, Recorder};
use crate::kernel::window::{UNREACHABLE_WORD, Window};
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
pub(super) struct Lanes<'a, V, R> {
    pub(super) rules: &'a Rules,
    pub(super) recorder: &'a R,
    pub(super) window: Window,
    pub(super) form: Form,
    pub(super) needs: &'a mut [V],
    /// The bottom edge if that `is_given`, and then the top edge if that `is_wanted`.
    pub(super) edge: &'a mut [u32],
    pub(super) is_given: bool,
    pub(super) is_wanted: bool,
}

impl<V: Vector, R: Recorder> Lanes<'_, V, R> {
    /// Makes every pass over `cells`. `ends` has a word for each turn. Returns whether all stayed
    /// in range.
    #[inline(always)]
    pub(super) fn solve(&mut self, cells: &Grid, ends: &mut [u32], rows_per_pass: usize) -> bool {
        let Self { rules, recorder, window, form, .. } = *self;
        let geometry = Geometry::new(cells.rows(), cells.cols(), R::InPasses::RECORDS)
            .with_rows_per_pass(rows_per_pass);
        assert!(self.needs.len() == geometry.width);
        let first_cell = |lane| cells.address(geometry.turn(lane, 0), geometry.cols(lane).start);
        let step = VectorStep::new(window, rules);
        let ends = HandOver::new(&geometry, ends);
        let mut passes = Passes {
            numbers: 0..0,
            busy_lanes: 0,
            source: Source {
                rows: array::from_fn(first_cell),
                strides: cells.strides(),
                ahead: Ahead::in_tile(cells, rows_per_pass),
            },
            needs: self.needs,
            lower_block: [V::splat(UNREACHABLE_WORD); BLOCK],
            ends: Some(ends),
            step,
            recorder: recorder.in_passes(&geometry, window, rules.direction),
        };
        let inner_loop = inner_loop(cells, form, rows_per_pass);
        while passes.numbers.end < geometry.passes() {
            let pass = passes.numbers.end;
            // The lane that starts in this pass gets its part of the bottom edge.
            if self.is_given
                && let Some(starting) = Geometry::starting_lane(pass)
            {
                for (need, &word) in
                    passes.needs.iter_mut().zip(&self.edge[geometry.cols(starting)])
                {
                    *need = V::mask(1 << starting).select(V::splat(word), *need);
                }
            }
            passes.busy_lanes = geometry.busy_lanes(pass);
            (passes.numbers, passes.step) = (pass..pass + 1, step.for_lanes(passes.busy_lanes));
            if passes.busy_lanes == ALL_LANES {
                passes.numbers.end =
                    geometry.busy_passes().min(pass + run_length(pass, &geometry, form));
                passes.source.ahead.aim(cells, &mut passes.numbers);
            }
            // SAFETY: each lane's segment lies in the tile, and so do its rows while it is busy.
            // The loop was picked for these cells, and the ends and the recorder made for this
            // geometry.
            if unsafe { inner_loop(&mut passes) } != 0 {
                return false;
            }
            #[cfg(test)]
            crate::kernel::probe::note_passes(passes.numbers.len());
            let next = passes.numbers.end;
            // The lane that has just ended. It is `LANES` or more until one has.
            let finished = geometry.passes() - next;
            if form.is_limited()
                && are_unreachable(passes.needs)
                // A way on may leave a lane by the lower row, and be walled off from the upper.
                && (rows_per_pass == 1 || are_unreachable(&passes.lower_block))
                && ends.are_unreachable_from(next * rows_per_pass)
                && is_unreachable_below_waiting_lanes(self.edge, &geometry, next)
            {
                // Lanes that ended earlier have written their part of the top edge.
                let unwritten = geometry.cols(finished.min(LANES - 1)).end;
                self.edge.iter_mut().take(unwritten).for_each(|word| *word = UNREACHABLE_WORD);
                record_rest_as_unreachable(
                    recorder,
                    &geometry,
                    next * rows_per_pass,
                    rules.direction,
                );
                break;
            }
            // The lane that has just ended gives up its part of the top edge.
            if self.is_wanted && finished < LANES {
                // It skips the columns that it shares with its left neighbour, which may not have
                // read the bottom edge there yet, and will write them itself.
                let own = if finished > 0 { geometry.cols(finished - 1).end } else { 0 };
                let words = self.edge[own..geometry.cols(finished).end].iter_mut().rev();
                for (word, need) in words.zip(passes.needs.iter().rev()) {
                    *word = need.to_array()[finished];
                }
            }
        }
        true
    }
}

#[inline(always)]
fn are_unreachable<V: Vector>(needs: &[V]) -> bool {
    needs.iter().rev().all(|need| need.to_array() == [UNREACHABLE_WORD; LANES])
}

/// Whether nothing comes in from the bottom `edge` to the lanes that start in `pass` or later.
fn is_unreachable_below_waiting_lanes(edge: &[u32], geometry: &Geometry, pass: usize) -> bool {
    let cols = Geometry::starting_lane(pass).map_or(0, |lane| geometry.cols(lane).end);
    edge.iter().take(cols).all(|&word| word == UNREACHABLE_WORD)
}

/// How many passes to make from `pass` on before the next check. Most levels that he cannot finish
/// end early, so where that can happen the first runs are short, and the later ones grow.
fn run_length(pass: usize, geometry: &Geometry, form: Form) -> usize {
    if !form.is_limited() {
        return PASSES_BETWEEN_CHECKS;
    }
    let grown = if geometry.width < NARROW_WIDTH { pass } else { pass / 4 };
    grown.max(MIN_COLS_BETWEEN_CHECKS / geometry.width).clamp(2, PASSES_BETWEEN_CHECKS)
}

/// Records all that the lanes would have solved from `turn` on. They stand on a staircase.
fn record_rest_as_unreachable(
    recorder: &impl Recorder,
    geometry: &Geometry,
    turn: usize,
    direction: Direction,
) {
    let whole_rows = geometry.rows_left(LANES - 1, turn);
    recorder.unreachable(direction, 0..whole_rows, 0..geometry.shape().1);
    for lane in 0..LANES - 1 {
        let rows = whole_rows..geometry.rows_left(lane, turn);
        recorder.unreachable(direction, rows, geometry.cols(lane));
    }
}
