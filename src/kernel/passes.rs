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
use crate::simd::hints::untracked;
use crate::simd::{Addresses, BLOCK, Vector};

/// What lasts from one pass to the next.
pub(super) struct Lanes<'a, V> {
    pub(super) step: Step<V>,
    pub(super) strides: (isize, isize),
    /// For each column of a lane's row, every lane's latest need.
    pub(super) needs: &'a mut [V],
    /// `None` where each lane's row has nothing to its right.
    pub(super) hand_over: Option<HandOver<'a, V>>,
}

/// Joins the lanes' rows end to end. Each lane begins a pass with a need that its right neighbour
/// found in the pass before.
pub(super) struct HandOver<'a, V> {
    /// The column of a segment that lies just beyond its left neighbour's is one of these two.
    cols: [usize; 2],
    /// The mask of the lanes in which it is the second.
    is_later: V,
    /// A word for each pass: the need right of the last lane, replaced by the first lane's result.
    pub(super) ends: &'a mut [u32],
}

impl<'a, V: Vector> HandOver<'a, V> {
    #[inline(always)]
    pub(super) fn new(geometry: &Geometry, ends: &'a mut [u32]) -> Self {
        let is_later =
            V::splat(geometry.last_of_larger_overlap as u32 + 1).exceeds_signed(V::indices());
        let later = geometry.overlap + usize::from(geometry.last_of_larger_overlap > 0);
        Self { cols: [geometry.overlap, later], is_later, ends }
    }

    #[inline(always)]
    fn right_of(&self, needs: &[V], pass: usize) -> V {
        // SAFETY: neighbours share fewer columns than a segment has; see the tests of `Geometry`.
        let [sooner, later] = self.cols.map(|col| unsafe { *needs.get_unchecked(col) });
        self.is_later.select(later, sooner).shifted_in(self.ends[pass])
    }
}

/// Passes in a row, each a row above the last in every lane.
pub(super) struct Passes<P> {
    pub(super) first: usize,
    pub(super) count: usize,
    /// Each lane's row of the first pass begins `offset` bytes from its address here.
    pub(super) rows: Addresses,
    pub(super) offset: isize,
    pub(super) ahead: Ahead,
    pub(super) recorder: P,
}

/// Makes the passes, and moves on past them. Returns a bit for each lane that went out of range.
///
/// # Safety
/// In each pass, each lane's row must have as many readable cells as `needs` has columns, of the
/// type and strides that the loop was picked for. The recorder must be for these passes.
pub(super) type InnerLoop<V, P> = unsafe fn(&mut Lanes<V>, &mut Passes<P>) -> u8;

pub(super) fn inner_loop<V: Vector, P: PassRecorder>(
    cells: &Grid,
    form: Form,
    costs: bool,
    by_lane: bool,
) -> InnerLoop<V, P> {
    /// Choosing how to prefetch inside the loop would cost a tenth of its speed.
    fn adjacent<V: Vector, P: PassRecorder, R: Reader, F: Variant>(
        by_lane: bool,
    ) -> InnerLoop<V, P> {
        if P::KEEPS_NOTHING && by_lane { run::<V, P, R, F, true> } else { run::<V, P, R, F, false> }
    }
    let stride = Some(cells.strides().1);
    with_cell!(cells.cell_type(), C => with_variant!(form, costs, F => {
        if stride == Adjacent::<C, false>::STRIDE {
            adjacent::<V, P, Adjacent<C, false>, F>(by_lane)
        } else if stride == Adjacent::<C, true>::STRIDE {
            adjacent::<V, P, Adjacent<C, true>, F>(by_lane)
        } else {
            run::<V, P, Strided<C>, F, false>
        }
    }))
}

unsafe fn run<V: Vector, P: PassRecorder, R: Reader, F: Variant, const BY_LANE: bool>(
    lanes: &mut Lanes<V>,
    passes: &mut Passes<P>,
) -> u8 {
    V::enabled(
        #[inline(always)]
        move || {
            let (step, needs) = (lanes.step, &mut *lanes.needs);
            let (row_stride, stride) = (lanes.strides.0, R::STRIDE.unwrap_or(lanes.strides.1));
            let rows = passes.rows;
            let row_bytes = stride.wrapping_mul(needs.len() as isize);
            let mut out_of_range = V::splat(0);
            for pass in passes.first..passes.first + passes.count {
                let mut right = match &lanes.hand_over {
                    Some(hand_over) => hand_over.right_of(needs, pass),
                    None => V::splat(UNREACHABLE_WORD),
                };
                let (mut col, mut offset) = (needs.len(), passes.offset.wrapping_add(row_bytes));
                let (ahead, recorder) = (
                    passes.ahead.in_pass::<BY_LANE>(pass, passes.offset),
                    passes.recorder.in_pass(pass),
                );
                let (blocks, rest) = needs.as_chunks_mut::<BLOCK>();
                // Only a batch has columns beyond its last block, and it records nothing.
                if P::KEEPS_NOTHING {
                    for below in rest.iter_mut().rev() {
                        (col, offset) = (col - 1, untracked(offset.wrapping_sub(stride)));
                        // SAFETY: this is a column of each lane's row.
                        let cells = unsafe { gather::<V, R::Cell>(moved(rows, offset)) };
                        let (need, flags) = step.needs::<F>(below.min_unsigned(right), cells);
                        (*below, right, out_of_range) = (need, need, out_of_range.or(flags));
                    }
                }
                for block in blocks.iter_mut().rev() {
                    col -= BLOCK;
                    offset = untracked(offset.wrapping_sub(stride.wrapping_mul(BLOCK as isize)));
                    ahead.fetch::<R, BY_LANE>(col, offset, stride);
                    // SAFETY: these are four columns of each lane's row.
                    let cells = unsafe { R::block::<V>(rows, offset, stride) };
                    let mut solved = [right; BLOCK];
                    for j in (0..BLOCK).rev() {
                        let next = block[j].min_unsigned(right);
                        // SAFETY: this is a column of one of the recorder's passes.
                        unsafe { recorder.neighbours(col + j, block[j], right, next) };
                        let (need, flags) = step.needs::<F>(next, cells[j]);
                        (block[j], solved[j], right) = (need, need, need);
                        out_of_range = out_of_range.or(flags);
                    }
                    // SAFETY: these are four columns of one of the recorder's passes.
                    unsafe { recorder.needs(col, solved) };
                }
                if let Some(hand_over) = &mut lanes.hand_over {
                    hand_over.ends[pass] = right.to_array()[0];
                }
                passes.offset = passes.offset.wrapping_sub(row_stride);
            }
            passes.first += passes.count;
            out_of_range.top_bits()
        },
    )
}
