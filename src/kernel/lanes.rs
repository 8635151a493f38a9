//! Reads eight rows of cells into vectors, a row to a lane.

use super::vector::{BLOCK, Vector};
use crate::cell::{Cell, CellType};
use std::marker::PhantomData;
use std::ops::Range;

/// How the cells of a lane lie in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    pub(super) cell_type: CellType,
    pub(super) stride: isize,
    pub(super) costs: bool,
}

/// A [`Format`] as a type: adjacent cells of type `C`, running backwards if `REVERSED`.
pub(super) struct Packed<C, const COSTS: bool, const REVERSED: bool>(PhantomData<C>);
/// Gains, ready to subtract.
pub(super) type Words = Packed<i32, false, false>;

/// Evaluates `$body` with `$R` naming the [`Reader`] of `$format`, if it is common enough to have one.
macro_rules! with_reader {
    ($format:expr, $R:ident => $body:expr) => {
        $crate::kernel::lanes::with_reader!($format, $R => $body;
            <i32, false, false> <i16, false, false> <i8, false, false>
            <i32, true, false> <u16, true, false> <u8, true, false>
            <i32, false, true>)
    };
    ($format:expr, $R:ident => $body:expr; $(<$cell:ty, $costs:literal, $reversed:literal>)*) => {
        $(if $format == <$crate::kernel::lanes::Packed<$cell, $costs, $reversed>>::FORMAT {
            type $R = $crate::kernel::lanes::Packed<$cell, $costs, $reversed>;
            Some($body)
        } else)* { None }
    };
}
pub(super) use with_reader;

pub(super) trait Reader {
    const FORMAT: Format;
    /// The cells in a word, and so the blocks that one load brings.
    const BLOCKS_PER_LOAD: usize;
    /// The gains at the `index`th position of a load.
    fn gains<V: Vector>(load: &[V; BLOCK], index: usize) -> V;
}

impl<C: Cell, const COSTS: bool, const REVERSED: bool> Reader for Packed<C, COSTS, REVERSED> {
    const FORMAT: Format = Format {
        cell_type: C::TYPE,
        stride: size_of::<C>() as isize * if REVERSED { -1 } else { 1 },
        costs: COSTS,
    };
    const BLOCKS_PER_LOAD: usize = size_of::<u32>() / size_of::<C>();

    #[inline(always)]
    fn gains<V: Vector>(load: &[V; BLOCK], index: usize) -> V {
        let (per_word, bits) = (Self::BLOCKS_PER_LOAD, 8 * size_of::<C>());
        let index = if REVERSED { per_word * BLOCK - 1 - index } else { index };
        // Move the cell to the top of its word, then bring it down with or without its sign.
        let raised = load[index / per_word]
            .shift_left(V::splat((32 - bits * (index % per_word + 1)) as u32));
        let spare_bits = V::splat(32 - bits as u32);
        let cells = match C::TYPE {
            CellType::U8 | CellType::U16 => raised.shift_right_unsigned(spare_bits),
            _ => raised.shift_right_signed(spare_bits),
        };
        if COSTS { V::splat(0).minus(cells) } else { cells }
    }
}

/// For each lane, a readable cell at every position of a span.
#[derive(Clone, Copy)]
pub(super) struct Lanes<'a> {
    /// Where position 0 of lane 0 would be.
    origin: *const u8,
    lane_stride: isize,
    start: usize,
    len: usize,
    format: Format,
    cells: PhantomData<&'a [u8]>,
}

impl Lanes<'_> {
    /// # Safety
    /// For every lane `k` and every `p` in `span`, the cell at
    /// `origin + k * lane_stride + p * format.stride` must stay readable as long as this does.
    #[inline(always)]
    pub(super) unsafe fn new(
        origin: *const u8,
        lane_stride: isize,
        span: Range<usize>,
        format: Format,
    ) -> Self {
        Self { origin, lane_stride, start: span.start, len: span.len(), format, cells: PhantomData }
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    /// The [`Words`] of the block at `position`.
    #[inline(always)]
    pub(super) fn block<V: Vector>(&self, position: usize) -> [V; BLOCK] {
        self.turns::<Words, BLOCK>(position, 1).load(0, 0)
    }

    /// `count` runs of `LEN` positions from `start` on.
    #[inline(always)]
    pub(super) fn turns<R: Reader, const LEN: usize>(
        &self,
        start: usize,
        count: usize,
    ) -> Turns<'_, R, LEN> {
        assert!(self.format == R::FORMAT);
        assert!(start.wrapping_sub(self.start) <= self.len.strict_sub(count.strict_mul(LEN)));
        let first = self.origin.wrapping_offset(start as isize * R::FORMAT.stride);
        Turns { first, lane_stride: self.lane_stride, count, cells: PhantomData }
    }
}

/// Part of some [`Lanes`], checked once so that a loop over it need not be.
pub(super) struct Turns<'a, R, const LEN: usize> {
    first: *const u8,
    lane_stride: isize,
    count: usize,
    cells: PhantomData<&'a R>,
}

impl<R: Reader, const LEN: usize> Turns<'_, R, LEN> {
    /// The raw words of the `index`th load of a turn.
    #[inline(always)]
    pub(super) fn load<V: Vector>(&self, turn: usize, index: usize) -> [V; BLOCK] {
        let (len, stride) = (R::BLOCKS_PER_LOAD * BLOCK, R::FORMAT.stride);
        assert!(turn < self.count && index < LEN / len);
        let first = V::untracked(self.first.wrapping_offset((turn * LEN) as isize * stride));
        let lowest = index * len + if stride < 0 { len - 1 } else { 0 };
        // SAFETY: `Lanes::turns` checked that these `len` adjacent cells, a block of words, are readable.
        unsafe { V::load_block(first.wrapping_offset(lowest as isize * stride), self.lane_stride) }
    }
}
