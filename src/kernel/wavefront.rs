//! The vector kernel for one tile: strips of eight rows, a row to a lane, swept right to left.
//!
//! A cell needs its right neighbour, which is the lane's own last result, and the cell below it,
//! which is the next lane's. So each lane trails the one below by [`LAG`] columns: at *position*
//! `p`, lane `k` is in column `p - k * LAG`. On the *ramps* at both ends of a strip some lanes are
//! outside the tile, and keep their value.

use super::Task;
use super::loader::{Lanes, Loader, MOST_SPAN};
use super::record::Recorder;
use super::vector::{BLOCK, Job, LANES, Step, Vector};
use super::window::{Window, Word};
use crate::error::Result;
use std::array;
use std::ops::Range;

/// A lag of one block gives the move between lanes a whole block's time to finish.
pub(super) const LAG: usize = BLOCK;
/// The spare words at each end of the `below` edge, which the ramps run into.
pub(super) const MARGIN: usize = LAG * LANES;

impl<R: Recorder> Job for Task<'_, u32, R> {
    /// Whether 32 bits were enough.
    type Output = Result<bool>;

    fn run<V: Vector>(self) -> Result<bool> {
        #[cfg(test)]
        crate::tests::probe::kernel_ran("wavefront", self.cells);
        if self.can_block {
            V::enabled(
                #[inline(always)]
                || solve::<V, R, true>(self),
            )
        } else {
            V::enabled(
                #[inline(always)]
                || solve::<V, R, false>(self),
            )
        }
    }
}

#[inline(always)]
fn solve<V: Vector, R: Recorder, const CAN_BLOCK: bool>(task: Task<u32, R>) -> Result<bool> {
    let Task { cells, rules, window, below, right, recorder, .. } = task;
    let cols = cells.cols();
    let mut loader = Loader::new(rules, MOST_SPAN.min(cols + MARGIN), LAG)?;
    let step = Step::<V, CAN_BLOCK>::new(&window, loader.wall_word(cells.cell_type()));

    for (index, right) in right.chunks_mut(LANES).enumerate().rev() {
        let rows = index * LANES..index * LANES + right.len();
        let strip_cells = cells.region(rows.clone(), 0..cols);
        let mut strip = Strip::new(step, window, rows, cols, right);

        let skew = LAG * (right.len() - 1);
        let steady = skew..skew.max(cols / BLOCK * BLOCK);
        let mut end = (cols + skew).next_multiple_of(BLOCK);
        while end > 0 {
            let is_steady = steady.contains(&(end - 1));
            let start = match (is_steady, end > steady.end) {
                (true, _) => steady.start.max(end.saturating_sub(MOST_SPAN)),
                (false, true) => steady.end,
                (false, false) => 0,
            };
            let Some(lanes) = loader.load::<V>(&strip_cells, start..end) else { return Ok(false) };
            if is_steady {
                strip.advance::<false>(start..end, lanes, below, recorder);
            } else {
                strip.advance::<true>(start..end, lanes, below, recorder);
            }
            end = start;
        }
        if !strip.finish(right) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A strip on its way from right to left.
struct Strip<V, const CAN_BLOCK: bool> {
    step: Step<V, CAN_BLOCK>,
    window: Window<u32>,
    rows: Range<usize>,
    cols: usize,
    /// The lane of the bottom row, which takes what is below it from the edge.
    is_bottom: V,
    /// The needs of the last block. The first is each lane's right neighbour.
    recent: [V; BLOCK],
    strays: V,
}

impl<V: Vector, const CAN_BLOCK: bool> Strip<V, CAN_BLOCK> {
    #[inline(always)]
    fn new(
        step: Step<V, CAN_BLOCK>,
        window: Window<u32>,
        rows: Range<usize>,
        cols: usize,
        right: &[u32],
    ) -> Self {
        let lane_numbers = V::from_array(array::from_fn(|k| k as u32));
        let is_bottom = lane_numbers.equals(V::splat(rows.len() as u32 - 1));
        let right =
            V::from_array(array::from_fn(|k| right.get(k).copied().unwrap_or(u32::UNREACHABLE)));
        Self { step, window, rows, cols, is_bottom, recent: [right; BLOCK], strays: V::splat(0) }
    }

    /// Solves `positions`, a whole number of blocks, from the last to the first.
    #[inline(always)]
    fn advance<const RAMP: bool>(
        &mut self,
        positions: Range<usize>,
        lanes: Lanes,
        edge: &mut [u32],
        recorder: &mut impl Recorder,
    ) {
        let skew = LAG * (self.rows.len() - 1);
        let lags = V::from_array(array::from_fn(|k| (k * LAG) as u32));
        let last_col = V::splat(self.cols as u32 - 1);
        // The bottom lane reads the edge `skew` columns ahead of where the top lane rewrites it.
        let edge = &mut edge[MARGIN + positions.start - skew..MARGIN + positions.end];
        for block in (0..positions.len() / BLOCK).rev() {
            let (at, position) = (block * BLOCK, positions.start + block * BLOCK);
            let cells = lanes.block::<V>(at);
            let edge = &mut edge[at..at + skew + BLOCK];
            let (mut belows, mut rights) = (self.recent, self.recent);
            let mut right = self.recent[0];
            for j in (0..BLOCK).rev() {
                let below = self.is_bottom.select(V::splat(edge[j]), self.recent[j].shift_down());
                let (mut needs, mut strays) = self.step.needs(below, right, cells[j]);
                if RAMP {
                    // Columns left of the tile wrap round to huge numbers.
                    let cols = V::splat((position + j) as u32).minus(lags);
                    let is_inside = cols.min_unsigned(last_col).equals(cols);
                    needs = is_inside.select(needs, right);
                    strays = is_inside.select(strays, V::splat(0));
                }
                self.strays = self.strays.or(strays);
                edge[skew + j] = needs.to_array()[0];
                (belows[j], rights[j], self.recent[j], right) = (below, right, needs, needs);
            }
            let is_whole = !RAMP && self.rows.len() == LANES;
            recorder.block(
                self.rows.start,
                position,
                is_whole,
                [self.recent, belows, rights],
                &self.window,
            );
        }
    }

    /// Writes the needs of the left column. Returns whether every need stayed in the window.
    #[inline(always)]
    fn finish(self, left: &mut [u32]) -> bool {
        let needs = self.recent[0].to_array();
        for (k, need) in needs.into_iter().enumerate() {
            if let Some(left) = left.get_mut(k) {
                *left = need;
            }
        }
        // Lanes past the last row have been solving whatever the loader left in them.
        self.strays.top_bits() << (LANES - left.len()) == 0
    }
}
