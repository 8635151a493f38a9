//! The inner loop of the wavefront: up to eight rows, a row to a lane, swept right to left.
//!
//! A cell needs its right neighbour, which is the lane's own last result, and the cell below it,
//! which is the next lane's. So each lane trails the one below by [`LAG`] columns: at *position*
//! `p`, lane `k` is in column `p - k * LAG`. On the *ramps* at both ends of a strip some lanes are
//! outside the tile, and keep their value.

use super::lanes::{Lanes, Reader, Words, with_reader};
use super::prefetch::{FETCHED, Prefetcher};
use super::record::Recorder;
use super::vector::{BLOCK, LANES, Step, Vector};
use super::window::Window;
use crate::grid::Grid;
use std::array;
use std::cell::Cell;
use std::ops::Range;

/// A lag of one block gives the move between lanes a whole block's time to finish.
pub(super) const LAG: usize = BLOCK;
/// The spare words at each end of the `below` edge, which the ramps run into.
pub(super) const MARGIN: usize = LAG * LANES;
/// The positions in one turn of the steady loop: one load of the narrowest cells.
pub(super) const TURN: usize = 4 * BLOCK;
/// For `CHECK_EVERY`, where all lanes are known to be inside the tile.
const STEADY: usize = 0;

/// A strip on its way from right to left.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a, V, const FORM: u8> {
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
    pub(super) fn new(
        step: Step<V, FORM>,
        window: Window<u32>,
        tile: &Grid,
        edge: &'a mut [u32],
    ) -> Self {
        let (edge, zero) = (Cell::from_mut(edge).as_slice_of_cells(), V::splat(0));
        Self {
            step,
            window,
            prefetcher: Prefetcher::new(tile, -1),
            edge,
            cols: tile.cols(),
            top: 0,
            skew: 0,
            sources: zero,
            recent: [zero; BLOCK],
            strays: zero,
        }
    }

    /// Moves to `cells`, the rows of the tile from `top` down. Returns their skew.
    #[inline(always)]
    pub(super) fn begin(&mut self, cells: &Grid, top: usize, right: &[u32]) -> usize {
        self.prefetcher.begin::<V>(cells);
        let bottom_lane = right.len() - 1;
        let next_lanes = V::from_array(array::from_fn(|k| k as u32 + 1));
        self.sources = next_lanes.and_not(next_lanes.exceeds_signed(V::splat(bottom_lane as u32)));
        let right =
            right.try_into().unwrap_or_else(|_| array::from_fn(|k| right[k.min(bottom_lane)]));
        (self.top, self.skew) = (top, LAG * bottom_lane);
        (self.recent, self.strays) = ([V::from_array(right); BLOCK], V::splat(0));
        self.skew
    }

    /// Solves `span`, a whole number of blocks, from its last position to its first.
    #[inline(always)]
    pub(super) fn advance<R: Recorder>(&mut self, span: Range<usize>, lanes: &Lanes, recorder: R) {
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
        if self.cols.is_multiple_of(BLOCK) || positions.end <= self.cols {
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

    /// Solves `positions` in turns of `LEN`.
    #[inline(always)]
    fn turns<F: Reader, const LEN: usize, const CHECK_EVERY: usize>(
        &mut self,
        positions: Range<usize>,
        lanes: Lanes,
        recorder: impl Recorder,
    ) {
        // A copy can live in registers.
        let mut strip = *self;
        let turns = positions.len() / LEN;
        let edge_from = |position: usize| &self.edge[position..].as_chunks::<LEN>().0[..turns];
        let inputs = edge_from(MARGIN + positions.start - self.skew);
        let outputs = edge_from(MARGIN + positions.start);
        let lanes = lanes.turns::<F, LEN>(positions.start, turns);
        let mut ramp = Ramp::new(positions.end, self.cols);

        for turn in (0..turns).rev() {
            let position = positions.start + turn * LEN;
            if LEN == FETCHED || position.is_multiple_of(FETCHED) {
                strip.prefetcher.fetch::<V>(position);
            }
            let mut load = [V::splat(0); BLOCK];
            unrolled(
                LEN / BLOCK,
                #[inline(always)]
                |block| {
                    let (at, within_load) = (block * BLOCK, block % F::BLOCKS_PER_LOAD);
                    let belows = strip.belows(&inputs[turn][at..]);
                    if within_load == F::BLOCKS_PER_LOAD - 1 {
                        load = lanes.load::<V>(turn, block / F::BLOCKS_PER_LOAD);
                    }
                    strip.block::<F, CHECK_EVERY>(
                        position + at,
                        belows,
                        (&load, within_load),
                        &mut ramp,
                        recorder,
                    );
                    for j in (0..BLOCK).rev() {
                        strip.recent[j].store_first(&outputs[turn][at + j]);
                    }
                },
            );
        }
        (self.recent, self.strays) = (strip.recent, strip.strays);
    }

    /// What lies below the next block: the last block moved up a lane, over `edge`.
    #[inline(always)]
    fn belows(&self, edge: &[Cell<u32>]) -> [V; BLOCK] {
        let mut belows = self.recent;
        for j in (0..BLOCK).rev() {
            belows[j] = belows[j].with_first(edge[j].get()).permuted(self.sources);
        }
        belows
    }

    /// Solves the block at `position`, which is block `within_load` of `load`. After every
    /// `CHECK_EVERY` positions, the lanes that are outside the tile forget what they found there.
    #[inline(always)]
    fn block<F: Reader, const CHECK_EVERY: usize>(
        &mut self,
        position: usize,
        belows: [V; BLOCK],
        (load, within_load): (&[V; BLOCK], usize),
        ramp: &mut Ramp<V>,
        recorder: impl Recorder,
    ) {
        let mut right = self.recent[0];
        let (mut checked_right, mut checked_strays) = (right, self.strays);
        for j in (0..BLOCK).rev() {
            let (needs, strays) =
                self.step.needs(belows[j], right, F::gains(load, within_load * BLOCK + j));
            recorder.choice(self.top, position, j, belows[j], right);
            (right, self.strays) = (needs, self.strays.or(strays).settled());
            if CHECK_EVERY != STEADY && j.is_multiple_of(CHECK_EVERY) {
                let is_outside = ramp.move_left(CHECK_EVERY);
                right = is_outside.select(checked_right, right);
                self.strays = is_outside.select(checked_strays, self.strays);
                (checked_right, checked_strays) = (right, self.strays);
            }
            self.recent[j] = right;
        }
        recorder.block(self.top, position, self.recent, &self.window);
    }

    /// Writes the needs of the left column. Returns whether every need stayed in the window.
    #[inline(always)]
    pub(super) fn finish(&self, left: &mut [u32]) -> bool {
        let needs = self.recent[0].to_array();
        match left.first_chunk_mut() {
            Some(left) => *left = needs,
            None => left.copy_from_slice(&needs[..left.len()]),
        }
        // Lanes past the last row have been solving whatever the loader left in them.
        self.strays.top_bits() << (LANES - left.len()) == 0
    }
}

/// Each lane's column. With the top bit flipped, one signed comparison finds those off either end.
struct Ramp<V> {
    cols: V,
    last_col: V,
}

impl<V: Vector> Ramp<V> {
    #[inline(always)]
    fn new(position: usize, cols: usize) -> Self {
        let flipped = |col: usize| col as u32 ^ (1 << 31);
        let lags = V::from_array(array::from_fn(|k| (k * LAG) as u32));
        Self {
            cols: V::splat(flipped(position)).minus(lags),
            last_col: V::splat(flipped(cols - 1)),
        }
    }

    /// Returns the mask of the lanes that are then outside the tile.
    #[inline(always)]
    fn move_left(&mut self, cols: usize) -> V {
        self.cols = self.cols.minus(V::splat(cols as u32));
        self.cols.exceeds_signed(self.last_col)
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
