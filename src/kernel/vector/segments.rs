//! The vector kernel for one tile: each lane takes a segment of the columns.
//!
//! In the first and last seven passes, some lanes are idle. A lane is handed its part of the bottom
//! edge just before its first row, and gives up its part of the top edge just after its last.

use super::cursor::Source;
use super::hand_over::HandOver;
use super::loops::{InnerLoop, inner_loop, two_row_loop};
use super::passes::Passes;
use super::prefetch::Ahead;
use super::step::VectorStep;
use crate::direction::Direction;
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::form::Form;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::{PassRecorder, Recorder};
use crate::kernel::tile::{MAX_ON_STACK, Tile};
use crate::kernel::window::{UNREACHABLE_WORD, Window};
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use crate::simd::{ALL_LANES, BLOCK, Job, LANES, Vector};
use std::array;

/// The range is checked after this many passes, so no more are wasted on a tile that fails.
const PASSES_BETWEEN_CHECKS: usize = 64;
/// A check for dead ends costs as much as solving some twenty columns of a pass.
const MIN_COLS_BETWEEN_CHECKS: usize = 160;

pub(crate) struct Segments<'t, 'a, R> {
    pub(crate) tile: &'t mut Tile<'a>,
    pub(crate) rules: &'t Rules,
    pub(crate) recorder: &'t R,
}

impl<R: Recorder> Job for Segments<'_, '_, R> {
    /// The need of the first cell, or `None` if the tile is too narrow or its needs too far apart.
    type Output = Result<Option<Need>>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { tile, rules, recorder } = self;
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
        let two_rows = two_row_loop(&cells, form);
        let has_odd_row = two_rows.is_some() && rows % 2 == 1;

        // The right edge goes in at the end of `ends`, and the left edge comes out at its start.
        let lag = (LANES - 1) * if two_rows.is_some() { 2 } else { 1 };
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
            if !lanes.solve(&cells.region(rows - 1..rows, 0..cols), &mut odd_ends, None) {
                return Ok(None);
            }
            (lanes.is_given, lanes.is_wanted) = (true, is_wanted);
        }
        let rest = rows - usize::from(has_odd_row);
        if !lanes.solve(&cells.region(0..rest, 0..cols), &mut ends[..rest + lag], two_rows) {
            return Ok(None);
        }
        if has_odd_row {
            ends[rest] = odd_ends[0];
        }
        #[cfg(test)]
        if lag >= LANES {
            crate::kernel::probe::note_success("two rows", "answer");
        }
        Ok(Some(tile.widen_edges(edge, ends, |word| window.widen(word))))
    }
}

/// What the lanes work with, in words.
struct Lanes<'a, V, R> {
    rules: &'a Rules,
    recorder: &'a R,
    window: Window,
    form: Form,
    needs: &'a mut [V],
    /// The bottom edge if that `is_given`, and then the top edge if that `is_wanted`.
    edge: &'a mut [u32],
    is_given: bool,
    is_wanted: bool,
}

impl<V: Vector, R: Recorder> Lanes<'_, V, R> {
    /// Makes every pass over `cells`, with `two_rows` if there is such a loop. `ends` has a word for
    /// each turn. Returns whether all stayed in range.
    #[inline(always)]
    fn solve<'e>(
        &mut self,
        cells: &Grid,
        ends: &'e mut [u32],
        two_rows: Option<InnerLoop<V, HandOver<'e, V>, R::InPasses>>,
    ) -> bool {
        let Self { rules, recorder, window, form, .. } = *self;
        let rows_per_pass = if two_rows.is_some() { 2 } else { 1 };
        let geometry = Geometry::new(cells.rows(), cells.cols(), R::InPasses::RECORDS)
            .with_rows_per_pass(rows_per_pass);
        assert!(self.needs.len() == geometry.width);
        let first_cell = |lane| cells.address(geometry.turn(lane, 0), geometry.cols(lane).start);
        let step = VectorStep::new(window, rules);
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
            ends: HandOver::new(&geometry, ends),
            step,
            recorder: recorder.in_passes(&geometry, window, rules.direction),
        };
        let inner_loop = two_rows.unwrap_or_else(|| inner_loop(cells, form));
        while passes.numbers.end < geometry.passes() {
            let pass = passes.numbers.end;
            // The lane that starts in this pass gets its part of the bottom edge.
            if self.is_given
                && let Some(starting) = (LANES - 1).checked_sub(pass)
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
            let next = passes.numbers.end;
            if form.is_limited()
                && (LANES..geometry.busy_passes()).contains(&next)
                && passes
                    .needs
                    .iter()
                    .rev()
                    .all(|need| need.to_array() == [UNREACHABLE_WORD; LANES])
                && passes.ends.are_unreachable_from(next * rows_per_pass)
            {
                self.edge.fill(UNREACHABLE_WORD);
                record_rest_as_unreachable(
                    recorder,
                    &geometry,
                    next * rows_per_pass,
                    rules.direction,
                );
                break;
            }
            // The lane that has just ended gives up its part of the top edge.
            let finished = geometry.passes() - next;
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

/// How many passes to make from `pass` on before the next check. Most levels that he cannot finish
/// end early, so where that can happen the first runs are short.
fn run_length(pass: usize, geometry: &Geometry, form: Form) -> usize {
    match form.is_limited() {
        true => {
            (MIN_COLS_BETWEEN_CHECKS / geometry.width).max(pass / 4).clamp(2, PASSES_BETWEEN_CHECKS)
        }
        false => PASSES_BETWEEN_CHECKS,
    }
}

/// Records all that the lanes would have solved from `turn` on. They stand on a staircase.
fn record_rest_as_unreachable(
    recorder: &impl Recorder,
    geometry: &Geometry,
    turn: usize,
    direction: Direction,
) {
    let rows_left = |lane| geometry.turn(lane, turn) + 1;
    let whole_rows = rows_left(LANES - 1);
    recorder.unreachable(direction, 0..whole_rows, 0..geometry.shape().1);
    for lane in 0..LANES - 1 {
        recorder.unreachable(direction, whole_rows..rows_left(lane), geometry.cols(lane));
    }
}
