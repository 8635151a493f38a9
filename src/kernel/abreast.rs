//! The vector kernel for a batch of small grids: a whole grid to a lane, so no skew and no ramps.

use super::loader::{Loader, MOST_SPAN};
use super::vector::{BLOCK, Job, LANES, Step, Vector};
use super::window::{Window, Word};
use crate::error::Result;
use crate::grid::Stack;
use crate::memory;
use crate::rules::{LAST_NEED, Rules};

/// Longer rows do as well on the wavefront.
const MOST_COLS: usize = 256;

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
        let is_column_major =
            grid.cols() == 1 || (1..col_stride.unsigned_abs()).contains(&row_stride.unsigned_abs());
        let stack = if is_column_major { stack.transposed() } else { *stack };
        let suits = stack.count() >= LANES / 2 && stack.grid(0).cols() <= MOST_COLS;
        suits.then_some(Self { stack, rules, healths })
    }

    /// Writes the answer of each grid for which 32 bits are enough.
    #[inline(always)]
    fn solve<V: Vector, const CAN_BLOCK: bool>(self) -> Result<()> {
        let shape = self.stack.grid(0);
        let cols = shape.cols();
        let band_rows =
            if self.stack.has_joined_rows() { shape.rows().min(MOST_SPAN / cols) } else { 1 };
        // A row shorter than a block is loaded with what follows it.
        let overhang = BLOCK.saturating_sub(cols);
        let mut loader = Loader::new(self.rules, band_rows * cols + overhang, 0)?;
        let window = Window::<u32>::around(LAST_NEED, self.rules);
        let step = Step::<V, CAN_BLOCK>::new(&window, loader.wall_word(shape.cell_type()));
        let unreachable = V::splat(u32::UNREACHABLE);
        let mut below = memory::filled(unreachable, cols)?;

        'groups: for (group, healths) in self.healths.chunks_mut(LANES).enumerate() {
            let grids = self.stack.part(group * LANES..group * LANES + healths.len());
            below.fill(unreachable);
            below[cols - 1] = V::splat(u32::wrap(LAST_NEED - window.base));
            let mut strays = V::splat(0);
            let mut end = shape.rows();
            while end > 0 {
                let band = end.saturating_sub(band_rows)..end;
                end = band.start;
                let cells = grids.side_by_side(band.clone());
                let Some(lanes) = loader.load::<V>(&cells, 0..cells.cols() + overhang) else {
                    continue 'groups;
                };
                for row in (0..band.len()).rev() {
                    let mut right = unreachable;
                    let (rest, blocks) = below.as_rchunks_mut::<BLOCK>();
                    for (block, below) in blocks.iter_mut().enumerate().rev() {
                        let cells = lanes.block(row * cols + rest.len() + block * BLOCK);
                        solve_block(&step, cells, below, &mut right, &mut strays);
                    }
                    if !rest.is_empty() {
                        solve_block(&step, lanes.block(row * cols), rest, &mut right, &mut strays);
                    }
                }
            }
            let (needs, strays) = (below[0].to_array(), strays.top_bits());
            for (k, health) in healths.iter_mut().enumerate() {
                if strays >> k & 1 == 0 {
                    *health = window.output(needs[k]);
                }
            }
        }
        Ok(())
    }
}

/// Solves as many of `cells` as `below` has needs.
#[inline(always)]
fn solve_block<V: Vector, const CAN_BLOCK: bool>(
    step: &Step<V, CAN_BLOCK>,
    cells: [V; BLOCK],
    below: &mut [V],
    right: &mut V,
    strays: &mut V,
) {
    for j in (0..BLOCK).rev() {
        if let Some(below) = below.get_mut(j) {
            let (needs, stray) = step.needs(*below, *right, cells[j]);
            (*below, *right, *strays) = (needs, needs, strays.or(stray));
        }
    }
}

impl Job for Batch<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(self) -> Result<()> {
        #[cfg(test)]
        crate::tests::probe::kernel_ran("abreast", &self.stack.grid(0));
        if self.rules.can_block() {
            V::enabled(
                #[inline(always)]
                || self.solve::<V, true>(),
            )
        } else {
            V::enabled(
                #[inline(always)]
                || self.solve::<V, false>(),
            )
        }
    }
}
