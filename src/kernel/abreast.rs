//! The vector kernel for a batch of small grids: a whole grid to a lane, so no skew and no ramps.

use super::convert::Conversion;
use super::lanes::Lanes;
use super::loader::{Loader, MOST_SPAN};
use super::prefetch::{FETCHED, Prefetcher};
use super::vector::{BLOCK, Job, LANES, Step, Vector, with_form};
use super::window::{Window, Word};
use crate::error::Result;
use crate::grid::Stack;
use crate::memory;
use crate::rules::{LAST_NEED, Rules};

/// Longer rows do as well on the wavefront.
const MOST_COLS: usize = 256;

/// What is written for a grid that is left to the caller. No answer is 0.
pub(crate) const UNSOLVED: i64 = 0;

pub(super) struct Batch<'a> {
    stack: Stack<'a>,
    rules: &'a Rules,
    healths: &'a mut [i64],
}

impl<'a> Batch<'a> {
    /// `None` where the grids are better solved one by one.
    pub(super) fn new(stack: &Stack<'a>, rules: &'a Rules, healths: &'a mut [i64]) -> Option<Self> {
        let grid = stack.grid(0);
        let (row_stride, col_stride) = grid.strides();
        let is_column_major = (1..col_stride.unsigned_abs()).contains(&row_stride.unsigned_abs());
        let stack = if is_column_major || grid.cols() == 1 { stack.transposed() } else { *stack };
        let suits = stack.count() >= LANES / 2 && stack.grid(0).cols() <= MOST_COLS;
        suits.then_some(Self { stack, rules, healths })
    }

    /// Writes the answer of each grid for which 32 bits are enough.
    #[inline(always)]
    fn solve<V: Vector, const FORM: u8>(self) -> Result<()> {
        let shape = self.stack.grid(0);
        let cols = shape.cols();
        let band_rows =
            if self.stack.has_joined_rows() { shape.rows().min(MOST_SPAN / cols) } else { 1 };
        // A row shorter than a block is loaded with what follows it.
        let overhang = BLOCK.saturating_sub(cols);
        let conversion = Conversion::new(self.rules);
        let mut loader = Loader::<0>::new(conversion, false, band_rows * cols + overhang);

        let mut prefetcher = Prefetcher::new(&self.stack.side_by_side(0..band_rows), 1);
        let window = Window::<u32>::around(LAST_NEED, self.rules);
        let step = Step::<V, FORM>::new(&window, conversion.wall_word(shape.cell_type()));
        let mut below = memory::filled(V::splat(0), cols)?;

        'groups: for (group, healths) in self.healths.chunks_mut(LANES).enumerate() {
            let grids = self.stack.part(group * LANES..group * LANES + healths.len());
            below.fill(V::splat(u32::UNREACHABLE));
            below[cols - 1] = V::splat(u32::wrap(LAST_NEED - window.base));
            let mut strays = 0;
            let mut end = shape.rows();
            while end > 0 {
                let band = end.saturating_sub(band_rows)..end;
                let cells = grids.side_by_side(band.clone());
                let lanes = match loader.in_place(&cells) {
                    Some((_, lanes)) if overhang == 0 => Some(lanes),
                    _ => loader.stage::<V>(&cells, 0..cells.cols() + overhang)?,
                };
                let Some(lanes) = lanes else { continue 'groups };
                prefetcher.begin::<V>(&cells);
                // Smaller grids are so close together that the processor sees them as one stream.
                if cells.strides().0.unsigned_abs() > 128 {
                    for position in (0..cells.cols()).step_by(FETCHED) {
                        prefetcher.fetch::<V>(position);
                    }
                }
                strays |= V::enabled(
                    #[inline(always)]
                    || solve_rows(step, lanes, band.len(), &mut below),
                );
                end = band.start;
            }
            let needs = below[0].to_array();
            for (k, health) in healths.iter_mut().enumerate() {
                *health = if (strays >> k) & 1 == 0 { window.output(needs[k]) } else { UNSOLVED };
            }
        }
        Ok(())
    }
}

/// Solves `rows` rows that lie end to end in `lanes`. Returns a bit for each lane that strayed.
#[inline(always)]
fn solve_rows<V: Vector, const FORM: u8>(
    step: Step<V, FORM>,
    lanes: Lanes,
    rows: usize,
    below: &mut [V],
) -> u8 {
    let mut position = rows * below.len();
    let (rest, blocks) = below.as_rchunks_mut::<BLOCK>();
    let mut strays = V::splat(0);
    while position > 0 {
        let mut right = V::splat(u32::UNREACHABLE);

        for below in blocks.iter_mut().rev() {
            position -= BLOCK;
            solve_block(&step, lanes.block(position), below, &mut right, &mut strays);
        }
        if !rest.is_empty() {
            position -= rest.len();
            solve_block(&step, lanes.block(position), rest, &mut right, &mut strays);
        }
    }
    strays.top_bits()
}

/// Solves as many of `gains` as `below` has needs.
#[inline(always)]
fn solve_block<V: Vector, const FORM: u8>(
    step: &Step<V, FORM>,
    gains: [V; BLOCK],
    below: &mut [V],
    right: &mut V,
    strays: &mut V,
) {
    for j in (0..BLOCK).rev() {
        if let Some(below) = below.get_mut(j) {
            let (needs, stray) = step.needs(*below, *right, gains[j]);
            (*below, *right, *strays) = (needs, needs, strays.or(stray));
        }
    }
}

impl Job for Batch<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        #[cfg(test)]
        crate::tests::probe::kernel_ran("abreast", &self.stack.grid(0));
        with_form!(self.rules, self.rules.can_block(), FORM => V::enabled(#[inline(always)] || self.solve::<V, FORM>()))
    }
}
