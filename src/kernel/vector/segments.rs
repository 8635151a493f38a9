//! The vector kernel for one tile: each lane takes a segment of the columns.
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
use crate::error::Result;
use crate::kernel::form::Form;
use crate::kernel::geometry::Geometry;
use crate::kernel::record::{PassRecorder, Recorder};
use crate::kernel::tile::{MAX_ON_STACK, Tile};
use crate::kernel::window::{UNREACHABLE_WORD, Window};
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use crate::simd::{ALL_LANES, Job, LANES, Vector};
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
        let cells = tile.cells;
        if cells.cols() < Geometry::MIN_COLS {
            return Ok(None);
        }
        let geometry = Geometry::new(cells.rows(), cells.cols(), R::InPasses::RECORDS);
        // The window is centred on the need beyond the last cell, or else on any that is given.
        let given = tile.right.given().iter().chain(tile.below.given()).copied();
        let mut anchors = [tile.beyond_last_cell()].into_iter().chain(given);
        let window = Window::around(anchors.find(|&need| need != UNREACHABLE_NEED).unwrap_or(0));

        let mut ends = Scratch::<u32, { MAX_ON_STACK.0 + LANES }>::new();
        let mut edge = Scratch::<u32, { MAX_ON_STACK.1 }>::new();
        let mut needs = Scratch::<V, { MAX_ON_STACK.1 / LANES }>::new();
        let ends = ends.fill(geometry.passes(), UNREACHABLE_WORD)?;
        let has_edge = tile.below.is_given || tile.below.is_wanted;
        let edge = edge.fill(if has_edge { cells.cols() } else { 0 }, UNREACHABLE_WORD)?;
        if tile.narrow_edges(edge, &mut ends[LANES - 1..], |need| window.narrow(need)).is_none() {
            return Ok(None);
        }

        let first_cell = |lane| cells.address(geometry.pass(lane, 0), geometry.cols(lane).start);
        let step = VectorStep::new(window, rules);
        let mut passes = Passes {
            numbers: 0..0,
            busy_lanes: 0,
            source: Source {
                rows: array::from_fn(first_cell),
                strides: cells.strides(),
                ahead: Ahead::in_tile(&cells),
            },
            needs: needs.fill(geometry.width, V::splat(UNREACHABLE_WORD))?,
            ends: HandOver::new(&geometry, ends),
            step,
            recorder: recorder.in_passes(&geometry, window, rules.direction),
        };
        // Going forward, a cell where he dies is unreachable. Only a limited form can mark one so.
        let has_dead_ends =
            tile.beyond_last_cell() == UNREACHABLE_NEED || rules.direction == Direction::Forward;
        let form = Form::of(rules, has_dead_ends);
        let inner_loop = inner_loop(&cells, form);
        while passes.numbers.end < geometry.passes() {
            let pass = passes.numbers.end;
            // The lane that starts in this pass gets its part of the bottom edge.
            if tile.below.is_given
                && let Some(starting) = (LANES - 1).checked_sub(pass)
            {
                for (need, &word) in passes.needs.iter_mut().zip(&edge[geometry.cols(starting)]) {
                    *need = V::mask(1 << starting).select(V::splat(word), *need);
                }
            }
            passes.busy_lanes = geometry.busy_lanes(pass);
            (passes.numbers, passes.step) = (pass..pass + 1, step.for_lanes(passes.busy_lanes));
            if passes.busy_lanes == ALL_LANES {
                // Most levels that he cannot finish end early, so the first runs are short.
                let short = (MIN_COLS_BETWEEN_CHECKS / geometry.width).max(pass / 4).max(2);
                let count = if form.is_limited() { short } else { usize::MAX };
                passes.numbers.end = cells.rows().min(pass + count.min(PASSES_BETWEEN_CHECKS));
                passes.source.ahead.aim(&cells, &mut passes.numbers);
            }
            // SAFETY: each lane's segment lies in the tile, and so do its rows while it is busy.
            // The loop was picked for these cells, and the ends and the recorder made for this
            // geometry.
            if unsafe { inner_loop(&mut passes) } != 0 {
                return Ok(None);
            }
            let next = passes.numbers.end;
            if form.is_limited()
                && (LANES..cells.rows()).contains(&next)
                && passes
                    .needs
                    .iter()
                    .rev()
                    .all(|need| need.to_array() == [UNREACHABLE_WORD; LANES])
                && passes.ends.are_unreachable_from(next)
            {
                edge.fill(UNREACHABLE_WORD);
                record_rest_as_unreachable(recorder, &geometry, next, rules.direction);
                break;
            }
            // The lane that has just ended gives up its part of the top edge.
            let finished = geometry.passes() - passes.numbers.end;
            if tile.below.is_wanted && finished < LANES {
                // It skips the columns that it shares with its left neighbour, which may not have
                // read the bottom edge there yet, and will write them itself.
                let own = if finished > 0 { geometry.cols(finished - 1).end } else { 0 };
                let words = edge[own..geometry.cols(finished).end].iter_mut().rev();
                for (word, need) in words.zip(passes.needs.iter().rev()) {
                    *word = need.to_array()[finished];
                }
            }
        }
        Ok(Some(tile.widen_edges(edge, ends, |word| window.widen(word))))
    }
}

/// Records all that the lanes would have solved from `pass` on. They stand on a staircase.
fn record_rest_as_unreachable(
    recorder: &impl Recorder,
    geometry: &Geometry,
    pass: usize,
    direction: Direction,
) {
    let rows_left = |lane| geometry.pass(lane, pass) + 1;
    let whole_rows = rows_left(LANES - 1);
    recorder.unreachable(direction, 0..whole_rows, 0..geometry.shape().1);
    for lane in 0..LANES - 1 {
        recorder.unreachable(direction, whole_rows..rows_left(lane), geometry.cols(lane));
    }
}
