//! The inner loop of both vector kernels. In a pass, each lane solves one row of its own:
//!
//! ```text
//! right = what lies right of the row
//! for col in (0..width).rev():
//!     right = needs[col] = max(min(needs[col], right) - cell[col], floor)
//! ```
//!
//! What is below a cell is what the last pass left in `needs`, so nothing crosses between lanes.

use super::form::{Form, Variant, with_variant};
use super::geometry::Geometry;
use super::prefetch::Ahead;
use super::read::{Adjacent, Reader, Strided, gather, moved};
use super::record::PassRecorder;
use super::step::Step;
use super::window::UNREACHABLE_WORD;
use crate::cell::with_cell;
use crate::grid::Grid;
use crate::simd::hints::{untracked, untracked_offset};
use crate::simd::{Addresses, BLOCK, LANES, Vector};
use std::cell::Cell;
use std::hint::select_unpredictable as select;
use std::ops::Range;

/// A run of passes, and what lasts from one to the next.
pub(super) struct Passes<'a, V, P> {
    pub(super) numbers: Range<usize>,
    /// A bit for each lane that has rows to solve. The others read along with the first of those.
    pub(super) busy_lanes: u32,
    /// Where each lane's row would lie in pass 0. Each pass is a row above the last.
    pub(super) rows: Addresses,
    pub(super) strides: (isize, isize),
    /// For each column of a lane's row, every lane's latest need.
    pub(super) needs: &'a mut [V],
    /// `None` in a batch, where each lane's row has nothing to its right.
    pub(super) hand_over: Option<HandOver<'a, V>>,
    pub(super) step: Step<V>,
    pub(super) ahead: Ahead,
    pub(super) recorder: P,
}

/// Joins the lanes' rows end to end. Each lane begins a pass with a need that its right neighbour
/// found in the pass before.
#[derive(Clone, Copy)]
pub(super) struct HandOver<'a, V> {
    /// The column of a segment that lies just beyond its left neighbour's is one of these two.
    cols: [usize; 2],
    /// The mask of the lanes in which it is the second.
    is_later: V,
    /// A word for each pass, from the last to the first: the need right of the last lane, which
    /// the first lane's result replaces.
    ends: &'a [Cell<u32>],
}

impl<'a, V: Vector> HandOver<'a, V> {
    #[inline(always)]
    pub(super) fn new(geometry: &Geometry, ends: &'a mut [u32]) -> Self {
        let is_later = V::mask((2 << geometry.last_of_larger_overlap) - 1);
        let later = geometry.overlap + usize::from(geometry.last_of_larger_overlap > 0);
        let ends = Cell::from_mut(ends).as_slice_of_cells();
        Self { cols: [geometry.overlap, later], is_later, ends }
    }

    /// What lies right of each lane in `pass`, and the place for the first lane's result.
    /// `leftmost` is `needs[0]`, still in a register, which saves a load where nothing overlaps.
    ///
    /// # Safety
    /// `needs` and `pass` must be those of the geometry.
    #[inline(always)]
    unsafe fn begin(&self, needs: &[V], leftmost: V, pass: usize) -> (V, &'a Cell<u32>) {
        // SAFETY: neighbours share fewer columns than a segment has; see the tests of `Geometry`.
        let need = |side: usize| unsafe { *needs.get_unchecked(self.cols[side]) };
        let beyond =
            if self.cols[1] == 0 { leftmost } else { self.is_later.select(need(1), need(0)) };
        // SAFETY: the caller's promise.
        let end = unsafe { self.ends.get_unchecked(self.ends.len() - 1 - pass) };
        (beyond.shifted_in(end.get()), end)
    }
}

/// Makes the passes. Returns a bit for each busy lane that went out of range.
///
/// # Safety
/// In each pass, each busy lane's row must have as many readable cells as `needs` has columns, of
/// the type and strides that the loop was picked for. The recorder must be for these passes.
pub(super) type InnerLoop<V, P> = unsafe fn(&mut Passes<V, P>) -> u32;

pub(super) fn inner_loop<V: Vector, P: PassRecorder, const IS_BATCH: bool>(
    cells: &Grid,
    form: Form,
    costs: bool,
) -> InnerLoop<V, P> {
    with_cell!(cells.cell_type(), C => with_variant!(form, costs, F => match cells.strides().1 {
        stride if Some(stride) == Adjacent::<C, false>::STRIDE => run::<V, P, Adjacent<C, false>, F, IS_BATCH>,
        stride if Some(stride) == Adjacent::<C, true>::STRIDE => run::<V, P, Adjacent<C, true>, F, IS_BATCH>,
        _ => run::<V, P, Strided<C>, F, IS_BATCH>,
    }))
}

unsafe fn run<V: Vector, P: PassRecorder, R: Reader, F: Variant, const IS_BATCH: bool>(
    passes: &mut Passes<V, P>,
) -> u32 {
    V::enabled(
        #[inline(always)]
        move || {
            let Passes { busy_lanes, mut rows, strides, step, ahead, recorder, .. } = *passes;
            let first_busy = passes.rows[busy_lanes.trailing_zeros() as usize % LANES];
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = select(busy_lanes >> lane & 1 == 1, untracked(*row), first_busy);
            }
            let hand_over = if IS_BATCH { None } else { Some(passes.hand_over.unwrap()) };
            let (needs, stride) = (&mut *passes.needs, R::STRIDE.unwrap_or(strides.1));
            assert!(needs.len() >= if P::RECORDS { BLOCK } else { 1 });
            let bytes = |cols: usize| stride.wrapping_mul(cols as isize);
            let row_start = strides.0.wrapping_mul(-(passes.numbers.start as isize));
            let mut ahead = ahead.in_pass(passes.numbers.start, strides.0);
            let mut row_end = row_start.wrapping_add(bytes(needs.len()));
            let (mut right, mut out_of_range, spare) = (needs[0], V::splat(0), Cell::new(0));
            for pass in passes.numbers.clone() {
                let end;
                (right, end) = match hand_over {
                    // SAFETY: the caller's promise.
                    Some(hand_over) => unsafe { hand_over.begin(needs, right, pass) },
                    None => (V::splat(UNREACHABLE_WORD), &spare),
                };
                let (mut offset, mut recorder) = (row_end, recorder.in_pass(pass));
                row_end = row_end.wrapping_sub(strides.0);
                let (blocks, rest) = needs.as_chunks_mut::<BLOCK>();
                for below in rest.iter_mut().rev().filter(|_| !P::RECORDS) {
                    offset = untracked_offset(offset.wrapping_sub(stride));
                    ahead.fetch(offset, stride, R::STRIDE.is_some());
                    // SAFETY: this is a column of each lane's row.
                    let cells = unsafe { gather::<V, R::Cell>(moved(rows, offset)) };
                    right = step.needs::<F>(below.min_unsigned(right), cells, &mut out_of_range);
                    *below = right;
                }
                for (index, block) in blocks.iter_mut().enumerate().rev() {
                    offset = untracked_offset(offset.wrapping_sub(bytes(BLOCK)));
                    ahead.fetch(offset, stride, R::STRIDE.is_some());
                    // SAFETY: these are four columns of each lane's row.
                    let cells = unsafe { R::block::<V>(rows, offset, stride) };
                    let mut kept = [right; BLOCK];
                    for j in (0..BLOCK).rev() {
                        let next = block[j].min_unsigned(right);
                        let need = step.needs::<F>(next, cells[j], &mut out_of_range);
                        kept[j] = P::keep(need, block[j], right);
                        (block[j], right) = (need, need);
                    }
                    // SAFETY: the caller's promise.
                    unsafe { recorder.block(index * BLOCK, busy_lanes, kept) };
                }
                end.set(right.to_array()[0]);
                ahead.advance(1);
            }
            V::nonzero_lanes([out_of_range.shift_right(31); BLOCK]) & busy_lanes
        },
    )
}
