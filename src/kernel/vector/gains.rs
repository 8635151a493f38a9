//! Copies cells of any type and layout as packed 32-bit gains. A kernel that works on such a copy
//! needs only one loop for every type, layout and rule.

use super::read::{Cells, gather};
use crate::cell::{Cell, CellType, with_cell};
use crate::grid::Grid;
use crate::kernel::window::MAX_SPAN;
use crate::memory::Output;
use crate::rules::Rules;
use crate::simd::hints::{untracked, untracked_offset};
use crate::simd::{LANES, Vector};
use std::array::from_fn;
use std::ops::Range;

/// A pit that takes any word of a [capped window](crate::kernel::window::Window::between) past its
/// limit, just as a wall does.
pub(super) const WALL: u32 = (-MAX_SPAN - 1) as u32;

/// How cells become gains.
#[derive(Clone, Copy)]
pub(super) struct Conversion {
    wall: i64,
    wall_gain: u32,
    costs: bool,
    /// Other gains must be smaller than this in size. It is a power of two, and at most 2^29.
    bound: u32,
}

impl Conversion {
    /// A wall becomes `wall_gain`.
    #[inline(always)]
    pub(super) fn new(rules: &Rules, wall_gain: u32, bound: u32) -> Self {
        debug_assert!(bound.is_power_of_two() && bound <= 1 << 29);
        // With no walls, a cell of 0 is taken for one and becomes 0 again.
        let (wall, wall_gain) = rules.wall.map_or((0, 0), |wall| (wall, wall_gain));
        Self { wall, wall_gain, costs: rules.costs, bound }
    }

    /// Writes all of `gains`, from these `rows` of the cells. Returns whether each is within the
    /// bound.
    #[inline(always)]
    pub(super) fn copy<V: Vector>(
        &self,
        cells: &Grid,
        rows: Range<usize>,
        gains: &mut Output<u32>,
    ) -> bool {
        assert!(
            rows.start < rows.end
                && rows.end <= cells.rows()
                && gains.len() == rows.len() * cells.cols()
        );
        let copy = with_cell!(cells.cell_type(), C => if const { C::TYPE.is_tuned() } {
            Self::copy_as::<V, C>
        } else {
            unreachable!("the plan gives these cells to the scalar kernel")
        });
        // SAFETY: the copy is for the type of the cells, and there is room for these rows.
        unsafe { copy(self, cells, rows, gains.as_mut_ptr().cast()) }
    }

    /// # Safety
    /// The cells must be of type `C` and have these rows, and `out` must have room for those.
    #[inline(never)]
    unsafe fn copy_as<V: Vector, C: Cell>(
        &self,
        cells: &Grid,
        rows: Range<usize>,
        out: *mut u32,
    ) -> bool {
        V::enabled(
            #[inline(always)]
            move || {
                let ((row_stride, stride), size) = (cells.strides(), size_of::<C>() as isize);
                // Rows that follow each other in memory are copied as one run.
                let is_one_run = row_stride == stride.wrapping_mul(cells.cols() as isize);
                let (runs, length) = if is_one_run {
                    (1, rows.len() * cells.cols())
                } else {
                    (rows.len(), cells.cols())
                };
                let runs = Runs {
                    first: cells.address(rows.start, 0),
                    count: runs,
                    row_stride,
                    length,
                    out,
                };
                let mut copier = Copier::<V>::new(self);
                // SAFETY: these runs are the rows' cells, and the output has room for them.
                unsafe {
                    match stride {
                        _ if length < LANES => copier.short_runs::<C>(runs, stride),
                        _ if stride == size => copier.runs::<C, true>(runs, size),
                        _ if stride == -size => copier.runs::<C, true>(runs, -size),
                        _ => copier.runs::<C, false>(runs, stride),
                    }
                }
                let excess = copier.sizes.and_not(V::splat(2 * self.bound - 1));
                match C::TYPE.largest_if_narrow() {
                    Some(largest) => largest < self.bound,
                    None => excess.equals(V::splat(0)).top_bits() == u8::MAX,
                }
            },
        )
    }
}

/// Runs of evenly spaced cells, and where their gains go.
struct Runs {
    first: *const u8,
    count: usize,
    row_stride: isize,
    length: usize,
    out: *mut u32,
}

impl Runs {
    /// The first cell of each, and its first gain.
    #[inline(always)]
    fn starts(&self) -> impl Iterator<Item = (*const u8, *mut u32)> {
        (0..self.count).map(|run| {
            (
                self.first.wrapping_offset(run as isize * self.row_stride),
                self.out.wrapping_add(run * self.length),
            )
        })
    }
}

struct Copier<V> {
    /// The low and high halves of the wall's value.
    wall: [V; 2],
    wall_gain: V,
    sign: V,
    bound: V,
    /// The OR of each gain plus the bound, which is below twice the bound if all are within it.
    sizes: V,
}

impl<V: Vector> Copier<V> {
    #[inline(always)]
    fn new(&Conversion { wall, wall_gain, costs, bound }: &Conversion) -> Self {
        Self {
            wall: [V::splat(wall as u32), V::splat((wall >> 32) as u32)],
            wall_gain: V::splat(wall_gain),
            sign: V::splat(if costs { u32::MAX } else { 1 }),
            bound: V::splat(bound),
            sizes: V::splat(0),
        }
    }

    #[inline(always)]
    fn gains<C: Cell>(&mut self, Cells { low, high }: Cells<V>) -> [u32; LANES] {
        let mut is_wall = low.equals(self.wall[0]);
        if let Some(high) = high {
            is_wall = is_wall.and(high.equals(self.wall[1]));
            let fits = high.equals(low.shift_right(31)).or(is_wall);
            self.sizes = self.sizes.or(V::splat(u32::MAX).and_not(fits));
        }
        let gain = low.times_sign(self.sign).and_not(is_wall);
        if size_of::<C>() > 2 {
            self.sizes = self.sizes.or(gain.plus(self.bound));
        }
        gain.or(is_wall.and(self.wall_gain)).to_array()
    }

    /// `ARE_ADJACENT` must be set only if `stride` is the size of a cell, or minus that.
    ///
    /// # Safety
    /// Each run must have at least eight cells, and room for their gains.
    #[inline(always)]
    unsafe fn runs<C: Cell, const ARE_ADJACENT: bool>(&mut self, runs: Runs, stride: isize) {
        let last = runs.length - LANES;
        for (first, out) in runs.starts() {
            let (mut index, at) =
                (0, |index: usize| first.wrapping_offset(index as isize * stride));
            // SAFETY: each call is for eight of the cells. The last eight may overlap those before
            // them, so that no other byte is read.
            unsafe {
                while index < last {
                    self.eight::<C, ARE_ADJACENT>(at(index), stride, out.add(index));
                    // Unrolling would cost a short row more than it saves a long one.
                    index = untracked_offset((index + LANES) as isize) as usize;
                }
                self.eight::<C, ARE_ADJACENT>(at(last), stride, out.add(last));
            }
        }
    }

    /// # Safety
    /// As for [`Self::runs`], with one run of eight.
    #[inline(always)]
    unsafe fn eight<C: Cell, const ARE_ADJACENT: bool>(
        &mut self,
        first: *const u8,
        stride: isize,
        out: *mut u32,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            let cells = if ARE_ADJACENT && C::TYPE != CellType::I64 {
                Cells { low: adjacent::<V, C>(first, stride < 0), high: None }
            } else {
                let halves = [first, first.wrapping_offset(4 * stride)];
                let halves = if ARE_ADJACENT { halves } else { halves.map(untracked) };
                gather::<V, C>(from_fn(|lane| {
                    halves[lane / 4].wrapping_offset(lane as isize % 4 * stride)
                }))
            };
            out.cast::<[u32; LANES]>().write(self.gains::<C>(cells));
        }
    }

    /// # Safety
    /// Each run must have from one to eight cells, and room for their gains.
    #[inline(always)]
    unsafe fn short_runs<C: Cell>(&mut self, runs: Runs, stride: isize) {
        for (first, out) in runs.starts() {
            let address =
                |lane: usize| first.wrapping_offset(lane.min(runs.length - 1) as isize * stride);
            // SAFETY: spare lanes read the last cell again, and are not written.
            unsafe {
                let gains = self.gains::<C>(gather::<V, C>(from_fn(address)));
                out.copy_from_nonoverlapping(gains.as_ptr(), runs.length);
            }
        }
    }
}

/// The cell at `address` and the seven after it, or the seven before it, if they fit 32 bits.
///
/// # Safety
/// Those must be readable.
#[inline(always)]
unsafe fn adjacent<V: Vector, C: Cell>(address: *const u8, is_leftward: bool) -> V {
    let lowest = address.cast::<C>().wrapping_sub(if is_leftward { LANES - 1 } else { 0 });
    let mut words = [0; LANES];
    for (lane, word) in words.iter_mut().enumerate() {
        // SAFETY: the caller's promise.
        *word = unsafe { C::read(lowest.add(lane).cast()) } as u32;
    }
    if is_leftward { V::from_array(words).reversed() } else { V::from_array(words) }
}
