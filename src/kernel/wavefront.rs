//! The vector kernel for one tile: strips of eight rows, a row to a lane, swept right to left.
//!
//! A cell needs its right neighbour, which is the lane's own last result, and the cell below it,
//! which is the next lane's. So each lane trails the one below by [`LAG`] columns: at *position*
//! `p`, lane `k` is in column `p - k * LAG`. On the *ramps* at both ends of a strip some lanes are
//! outside the tile, and keep their value.

use super::Task;
use super::convert::Conversion;
use super::lanes::{Lanes, Reader, Words, with_reader};
use super::loader::{Loader, MOST_SPAN};
use super::prefetch::{FETCHED, Prefetcher};
use super::record::Recorder;
use super::vector::{BLOCK, Job, LANES, Step, Vector, with_form};
use super::window::Window;
use crate::error::Result;
use std::array;
use std::cell::Cell;
use std::ops::Range;

/// A lag of one block gives the move between lanes a whole block's time to finish.
pub(super) const LAG: usize = BLOCK;
/// The spare words at each end of the `below` edge, which the ramps run into.
pub(super) const MARGIN: usize = LAG * LANES;
/// The positions in one turn of the steady loop: one load of the narrowest cells.
const TURN: usize = 4 * BLOCK;

/// For `CHECK_EVERY`, where all lanes are known to be inside the tile.
const STEADY: usize = 0;

impl<R: Recorder> Job for Task<'_, u32, R> {
    /// Whether 32 bits were enough.
    type Output = Result<bool>;

    fn run<V: Vector>(self) -> Result<bool> {
        #[cfg(test)]
        crate::tests::probe::kernel_ran("wavefront", self.cells);
        with_form!(self.rules, self.can_block, FORM => V::enabled(#[inline(always)] || solve::<V, R, FORM>(self)))
    }
}

#[inline(always)]
fn solve<V: Vector, R: Recorder, const FORM: u8>(task: Task<u32, R>) -> Result<bool> {
    let Task { cells, rules, window, below, right, recorder, .. } = task;
    let cols = cells.cols();
    let conversion = Conversion::new(rules);
    let mut loader = Loader::<LAG>::new(conversion, R::KEEPS_NOTHING, cols.min(MOST_SPAN) + MARGIN);
    let step = Step::<V, FORM>::new(&window, conversion.wall_word(cells.cell_type()));
    let mut strip = Strip::new(step, window, Prefetcher::new(cells, -1), below, cols);

    for (index, right) in right.chunks_mut(LANES).enumerate().rev() {
        let top = index * LANES;
        let cells = cells.region(top..top + right.len(), 0..cols);

        strip.prefetcher.begin::<V>(&cells);
        strip.begin(top, right);

        let in_place = loader.in_place(&cells).map(|(span, lanes)| {
            // Only words can be read a block at a time.
            let grain = if lanes.format() == Words::FORMAT { BLOCK } else { TURN };
            (span.start..span.start + span.len() / grain * grain, lanes)
        });
        let mut end = (cols + strip.skew).next_multiple_of(BLOCK);
        while end > 0 {
            let (start, lanes) = match &in_place {
                Some((span, lanes)) if span.contains(&(end - 1)) => (span.start, Some(*lanes)),
                Some((span, _)) if span.end < end && !span.is_empty() => (span.end, None),
                _ if end <= MOST_SPAN + MARGIN => (0, None),
                _ => (strip.skew + (end - MOST_SPAN - strip.skew).next_multiple_of(TURN), None),
            };
            let lanes =
                if lanes.is_some() { lanes } else { loader.stage::<V>(&cells, start..end)? };
            let Some(lanes) = lanes else { return Ok(false) };
            strip.advance(start..end, &lanes, recorder);
            end = start;
        }
        if !strip.finish(right) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A strip on its way from right to left.
#[derive(Clone, Copy)]
struct Strip<'a, V, const FORM: u8> {
    step: Step<V, FORM>,
    window: Window<u32>,
    prefetcher: Prefetcher,
    /// The needs below the strip, which the bottom lane reads `skew` columns ahead of where the
    /// top lane replaces them with its own.
    edge: &'a [Cell<u32>],
    cols: usize,
    top: usize,
    skew: usize,
    /// The lane below each lane. The bottom row's is lane 0, into which the edge is put.
    sources: V,
    /// The needs of the last block. The first is each lane's right neighbour.
    recent: [V; BLOCK],
    strays: V,
}

impl<'a, V: Vector, const FORM: u8> Strip<'a, V, FORM> {
    #[inline(always)]
    fn new(
        step: Step<V, FORM>,
        window: Window<u32>,
        prefetcher: Prefetcher,
        edge: &'a mut [u32],
        cols: usize,
    ) -> Self {
        let (edge, zero) = (Cell::from_mut(edge).as_slice_of_cells(), V::splat(0));
        Self {
            step,
            window,
            prefetcher,
            edge,
            cols,
            top: 0,
            skew: 0,
            sources: zero,
            recent: [zero; BLOCK],
            strays: zero,
        }
    }

    /// Moves to the rows from `top` down, one for each need in `right`.
    #[inline(always)]
    fn begin(&mut self, top: usize, right: &[u32]) {
        let bottom_lane = right.len() - 1;
        let next_lanes = V::from_array(array::from_fn(|k| k as u32 + 1));
        self.sources = next_lanes.and_not(next_lanes.exceeds_signed(V::splat(bottom_lane as u32)));
        let right =
            right.try_into().unwrap_or_else(|_| array::from_fn(|k| right[k.min(bottom_lane)]));
        (self.top, self.skew) = (top, LAG * bottom_lane);
        (self.recent, self.strays) = ([V::from_array(right); BLOCK], V::splat(0));
    }

    /// Solves `span`, a whole number of blocks, from its last position to its first.
    #[inline(always)]
    fn advance<R: Recorder>(&mut self, span: Range<usize>, lanes: &Lanes, recorder: R) {
        let start = self.skew.clamp(span.start, span.end);
        let steady = start..start + self.cols.min(span.end).saturating_sub(start) / TURN * TURN;
        self.ramp(steady.end..span.end, lanes, recorder);
        if R::KEEPS_NOTHING {
            with_reader!(lanes.format(), F => self.run::<F, TURN, STEADY>(steady.clone(), lanes, recorder));
        } else {
            self.run::<Words, TURN, STEADY>(steady.clone(), lanes, recorder);
        }
        self.ramp(span.start..steady.start, lanes, recorder);
    }

    #[inline(always)]
    fn ramp(&mut self, positions: Range<usize>, lanes: &Lanes, recorder: impl Recorder) {
        // Lanes leave between blocks. They enter between blocks too, unless the width is ragged.
        if self.cols % BLOCK == 0 || positions.end <= self.cols {
            self.run::<Words, BLOCK, BLOCK>(positions, lanes, recorder);
        } else {
            self.run::<Words, BLOCK, 1>(positions, lanes, recorder);
        }
    }

    /// Makes each loop a function of its own, so that it has all the registers to itself.
    #[inline(always)]
    fn run<F: Reader, const LEN: usize, const CHECK_EVERY: usize>(
        &mut self,
        positions: Range<usize>,
        lanes: &Lanes,
        recorder: impl Recorder,
    ) {
        if !positions.is_empty() {
            V::enabled(
                #[inline(always)]
                || self.turns::<F, LEN, CHECK_EVERY>(positions, *lanes, recorder),
            );
        }
    }

    /// Solves `positions` in turns of `LEN`. After every `CHECK_EVERY` positions, the lanes that
    /// are outside the tile forget what they found in them.
    #[inline(always)]
    fn turns<F: Reader, const LEN: usize, const CHECK_EVERY: usize>(
        &mut self,
        positions: Range<usize>,
        lanes: Lanes,
        recorder: impl Recorder,
    ) {
        let Self {
            step, window, prefetcher, edge, top, skew, sources, mut recent, mut strays, ..
        } = *self;

        let turns = positions.len() / LEN;
        let inputs = &edge[MARGIN + positions.start - skew..].as_chunks::<LEN>().0[..turns];
        let outputs = &edge[MARGIN + positions.start..].as_chunks::<LEN>().0[..turns];
        let lanes = lanes.turns::<F, LEN>(positions.start, turns);

        // With the top bit flipped, one signed comparison finds the columns off either end.
        let flipped = |col: usize| V::splat(col as u32 ^ (1 << 31));
        let last_col = flipped(self.cols - 1);
        let mut cols =
            flipped(positions.end).minus(V::from_array(array::from_fn(|k| (k * LAG) as u32)));

        for turn in (0..turns).rev() {
            let position = positions.start + turn * LEN;
            if LEN == FETCHED || position % FETCHED == 0 {
                prefetcher.fetch::<V>(position);
            }

            let mut load = recent;
            unrolled(
                LEN / BLOCK,
                #[inline(always)]
                |block| {
                    let mut belows = recent;
                    for j in (0..BLOCK).rev() {
                        let from_edge = inputs[turn][block * BLOCK + j].get();
                        belows[j] = recent[j].with_first(from_edge).permuted(sources);
                    }
                    let within_load = block % F::BLOCKS_PER_LOAD;
                    if within_load == F::BLOCKS_PER_LOAD - 1 {
                        load = lanes.load::<V>(turn, block / F::BLOCKS_PER_LOAD);
                    }
                    let (mut rights, mut right) = (recent, recent[0]);
                    let mut checked = (right, strays);
                    for j in (0..BLOCK).rev() {
                        let gains = F::gains(&load, within_load * BLOCK + j);
                        let (needs, stray) = step.needs(belows[j], right, gains);
                        (rights[j], right, strays) = (right, needs, strays.or(stray));
                        if CHECK_EVERY != STEADY && j % CHECK_EVERY == 0 {
                            cols = cols.minus(V::splat(CHECK_EVERY as u32));
                            let is_outside = cols.exceeds_signed(last_col);
                            checked = (
                                is_outside.select(checked.0, right),
                                is_outside.select(checked.1, strays),
                            );
                            (right, strays) = checked;
                        }
                        recent[j] = right;
                    }
                    for j in (0..BLOCK).rev() {
                        recent[j].store_first(&outputs[turn][block * BLOCK + j]);
                    }
                    recorder.block(
                        top,
                        position + block * BLOCK,
                        [recent, belows, rights],
                        &window,
                    );
                },
            );
        }
        (self.recent, self.strays) = (recent, strays);
    }

    /// Writes the needs of the left column. Returns whether every need stayed in the window.
    #[inline(always)]
    fn finish(&self, left: &mut [u32]) -> bool {
        let needs = self.recent[0].to_array();
        match left.first_chunk_mut() {
            Some(left) => *left = needs,
            None => left.copy_from_slice(&needs[..left.len()]),
        }
        // Lanes past the last row have been solving whatever the loader left in them.
        self.strays.top_bits() << (LANES - left.len()) == 0
    }
}

/// Calls `solve` for each block of a turn, last first. The compiler will not unroll so long a
/// loop by itself, and reading narrow cells depends on each index being a constant.
#[inline(always)]
fn unrolled(blocks: usize, mut solve: impl FnMut(usize)) {
    if blocks > 1 {
        solve(3);
        solve(2);
        solve(1);
    }
    solve(0);
}
