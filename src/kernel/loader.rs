//! Brings up to eight rows of any type and layout to the vector kernels as 32-bit gains.
//!
//! Packed `int32_t` rows are read where they lie. Anything else is converted, a short span at a
//! time, into a buffer that stays in the first-level cache. Cell types, strides and costs end here.

use super::vector::{BLOCK, LANES, Vector};
use crate::cell::{Cell, CellType, with_cell};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory;
use crate::rules::Rules;
use std::marker::PhantomData;
use std::ops::Range;

/// The longest span to load at once.
pub(super) const MOST_SPAN: usize = 512;
const WORD_BYTES: isize = size_of::<u32>() as isize;
/// Stands for a 64-bit wall, whose own value may not fit. No other 64-bit cell may become this.
const WIDE_WALL: i64 = i32::MIN as i64;

/// For each lane, `len` readable words.
#[derive(Clone, Copy)]
pub(super) struct Lanes<'a> {
    first: *const u8,
    lane_stride: isize,
    len: usize,
    words: PhantomData<&'a [u32]>,
}

impl Lanes<'_> {
    /// Words `at..at + BLOCK` of every lane.
    #[inline(always)]
    pub(super) fn block<V: Vector>(&self, at: usize) -> [V; BLOCK] {
        assert!(at <= self.len - BLOCK);
        // SAFETY: each lane has `len` words, at least `BLOCK` as `load` checks, and these are among them.
        unsafe {
            V::load_block(self.first.wrapping_offset(at as isize * WORD_BYTES), self.lane_stride)
        }
    }
}

pub(super) struct Loader {
    wall: Option<i64>,
    costs: bool,
    /// How many columns further left each lane starts than the one before it.
    lag: usize,
    pitch: usize,
    buffer: Vec<u32>,
}

impl Loader {
    /// A loader for spans of up to `span` cells.
    pub(super) fn new(rules: &Rules, span: usize, lag: usize) -> Result<Self> {
        let pitch = (span + lag * (LANES - 1)).next_multiple_of(LANES);
        let buffer = memory::filled(0, LANES * pitch)?;
        Ok(Self { wall: rules.wall, costs: rules.costs, lag, pitch, buffer })
    }

    /// The word that walls, and only walls, are loaded as.
    pub(super) fn wall_word(&self, cell_type: CellType) -> Option<u32> {
        let word = |wall| (if cell_type == CellType::I64 { WIDE_WALL } else { wall }) as u32;
        self.wall.map(word).map(|word| if self.costs { word.wrapping_neg() } else { word })
    }

    /// Lane `k` gets the cells of row `k` in `span`, moved left by `k` lags. Words that fall
    /// outside `rows` are unspecified. `None` where a cell does not fit in 32 bits.
    #[inline(always)]
    pub(super) fn load<'a, V: Vector>(
        &'a mut self,
        rows: &Grid<'a>,
        span: Range<usize>,
    ) -> Option<Lanes<'a>> {
        assert!(span.len() >= BLOCK);
        let skew = self.lag * (LANES - 1);
        let (row_stride, col_stride) = rows.strides();
        let is_packed =
            rows.cell_type() == CellType::I32 && col_stride == WORD_BYTES && !self.costs;
        let is_inside = rows.rows() == LANES && skew <= span.start && span.end <= rows.cols();
        let (first, row_stride) = if is_packed && is_inside {
            (rows.address(0, span.start), row_stride)
        } else {
            assert!(skew + span.len() <= self.pitch);
            let cols = span.start.saturating_sub(skew)..span.end.min(rows.cols());
            let offset = cols.start + skew - span.start;
            if !self.stage::<V>(&rows.region(0..rows.rows(), cols), offset) {
                return None;
            }
            (self.buffer.as_ptr().wrapping_add(skew).cast(), self.pitch as isize * WORD_BYTES)
        };
        let lane_stride = row_stride - self.lag as isize * WORD_BYTES;
        Some(Lanes { first, lane_stride, len: span.len(), words: PhantomData })
    }

    /// Converts `cells` into the buffer, each row from `offset` on. Returns whether all fit.
    #[inline(never)]
    fn stage<V: Vector>(&mut self, cells: &Grid, offset: usize) -> bool {
        let (wall, pitch, buffer) = (self.wall, self.pitch, &mut self.buffer[offset..]);
        with_cell!(cells.cell_type(), C => if self.costs {
            V::enabled(#[inline(always)] || convert::<C, true>(cells, wall, buffer, pitch))
        } else {
            V::enabled(#[inline(always)] || convert::<C, false>(cells, wall, buffer, pitch))
        })
    }
}

#[inline(always)]
fn convert<C: Cell, const COSTS: bool>(
    cells: &Grid,
    wall: Option<i64>,
    buffer: &mut [u32],
    pitch: usize,
) -> bool {
    let size = size_of::<C>() as isize;
    let (_, stride) = cells.strides();
    // With the stride a constant, the compiler turns the same loop into vector code.
    if stride == size {
        convert_at::<C, COSTS>(cells, size, wall, buffer, pitch)
    } else if stride == -size {
        convert_at::<C, COSTS>(cells, -size, wall, buffer, pitch)
    } else {
        convert_at::<C, COSTS>(cells, stride, wall, buffer, pitch)
    }
}

#[inline(always)]
fn convert_at<C: Cell, const COSTS: bool>(
    cells: &Grid,
    stride: isize,
    wall: Option<i64>,
    buffer: &mut [u32],
    pitch: usize,
) -> bool {
    assert!(C::TYPE == cells.cell_type() && stride == cells.strides().1);
    let cols = cells.cols();
    let mut misfits = 0;
    for row in 0..cells.rows() {
        let first = cells.address(row, 0);
        for (col, word) in buffer[row * pitch..][..cols].iter_mut().enumerate() {
            let address = first.wrapping_offset(col as isize * stride).cast::<C>();
            // SAFETY: this is cell `(row, col)` of `cells`, read as its own type.
            let mut cell: i64 = unsafe { address.read_unaligned() }.into();
            if C::TYPE == CellType::I64 {
                let is_wall = Some(cell) == wall;
                misfits |= u64::from(
                    !is_wall & (cell.wrapping_sub(WIDE_WALL + 1) as u64 >= u32::MAX as u64),
                );
                cell = if is_wall { WIDE_WALL } else { cell };
            }
            // Negating `i32::MIN` wraps, and subtracting it wraps back: the step stays exact.
            *word = if COSTS { (cell as u32).wrapping_neg() } else { cell as u32 };
        }
    }
    misfits == 0
}
