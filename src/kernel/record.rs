//! What a kernel keeps of a tile's inside: nothing, every need, or every better move.

use super::vector::{BLOCK, LANES, Vector};
use super::wavefront::{LAG, MARGIN};
use super::window::{Window, Word};
use crate::error::Result;
use crate::memory;
use crate::rules::to_output;
use std::marker::PhantomData;
use std::ops::Range;

/// Sees each cell as `[its need, the need below, the need to the right]`. A kernel that gives up
/// may have shown nonsense, which the next one overwrites.
pub(crate) trait Recorder {
    fn cell<W: Word>(&mut self, row: usize, col: usize, needs: [W; 3], window: &Window<W>);

    /// One block of the wavefront: lane `k` of vector `j` is row `top + k`, column
    /// `position + j - k * LAG`. Unless it `is_whole`, some of those lie outside the tile.
    fn block<V: Vector>(
        &mut self,
        top: usize,
        position: usize,
        is_whole: bool,
        needs: [[V; BLOCK]; 3],
        window: &Window<u32>,
    );
}

pub(crate) struct Nothing;

impl Recorder for Nothing {
    #[inline(always)]
    fn cell<W: Word>(&mut self, _: usize, _: usize, _: [W; 3], _: &Window<W>) {}

    #[inline(always)]
    fn block<V: Vector>(
        &mut self,
        _: usize,
        _: usize,
        _: bool,
        _: [[V; BLOCK]; 3],
        _: &Window<u32>,
    ) {
    }
}

/// The caller's table of needs, or a rectangle of it.
pub(crate) struct Table<'a> {
    origin: *mut i64,
    rows: usize,
    cols: usize,
    row_stride: usize,
    col_stride: usize,
    overflowed: bool,
    needs: PhantomData<&'a mut [i64]>,
}

// SAFETY: a shared table can only be written through `part`, whose callers keep parts apart.
unsafe impl Sync for Table<'_> {}

impl<'a> Table<'a> {
    pub(crate) fn new(needs: &'a mut [i64], rows: usize, cols: usize) -> Self {
        assert!(rows.checked_mul(cols) == Some(needs.len()));
        let origin = needs.as_mut_ptr();
        Self {
            origin,
            rows,
            cols,
            row_stride: cols,
            col_stride: 1,
            overflowed: false,
            needs: PhantomData,
        }
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            rows: self.cols,
            cols: self.rows,
            row_stride: self.col_stride,
            col_stride: self.row_stride,
            ..self
        }
    }

    /// # Safety
    /// Parts that are in use at the same time must not overlap.
    pub(crate) unsafe fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Table<'_> {
        assert!(rows.end <= self.rows && cols.end <= self.cols);
        let origin = self.address(rows.start, cols.start);
        Table { origin, rows: rows.len(), cols: cols.len(), ..*self }
    }

    /// Whether a need was too large to be written.
    pub(crate) fn overflowed(&self) -> bool {
        self.overflowed
    }

    #[inline(always)]
    fn address(&self, row: usize, col: usize) -> *mut i64 {
        self.origin.wrapping_add(row * self.row_stride + col * self.col_stride)
    }

    #[inline(always)]
    fn write_if_inside(&mut self, row: usize, col: usize, need: i64) {
        if row < self.rows && col < self.cols {
            // SAFETY: the entry is in this part, which nobody else is using.
            unsafe { self.address(row, col).write(need) }
        }
    }
}

impl Recorder for Table<'_> {
    #[inline(always)]
    fn cell<W: Word>(&mut self, row: usize, col: usize, [need, ..]: [W; 3], window: &Window<W>) {
        match to_output(window.widen(need)) {
            Ok(need) => self.write_if_inside(row, col, need),
            Err(_) => self.overflowed = true,
        }
    }

    #[inline(always)]
    fn block<V: Vector>(
        &mut self,
        top: usize,
        position: usize,
        is_whole: bool,
        [needs, ..]: [[V; BLOCK]; 3],
        window: &Window<u32>,
    ) {
        let lanes = V::unload_block(needs);
        if is_whole && self.col_stride == 1 {
            assert!(
                top + LANES <= self.rows
                    && (LAG * (LANES - 1)..=self.cols - BLOCK).contains(&position)
            );
            for (k, words) in lanes.into_iter().enumerate() {
                let address = self.address(top + k, position - k * LAG).cast::<[i64; BLOCK]>();
                // SAFETY: the entries are adjacent and in this part, which nobody else is using.
                unsafe {
                    address.write(words.map(
                        #[inline(always)]
                        |word| window.output(word),
                    ))
                }
            }
        } else {
            for (k, words) in lanes.into_iter().enumerate() {
                for (j, word) in words.into_iter().enumerate() {
                    self.write_if_inside(
                        top + k,
                        (position + j).wrapping_sub(k * LAG),
                        window.output(word),
                    );
                }
            }
        }
    }
}

/// One bit for each cell of a tile: whether the move that wins ties is the one to take. The bits
/// lie as the wavefront makes them, a byte for each position of each strip.
pub(crate) struct Choices {
    bits: Vec<u8>,
    pitch: usize,
    down_wins_ties: bool,
}

impl Choices {
    /// Room for any tile of up to `rows` by `cols`.
    pub(crate) fn new(rows: usize, cols: usize, down_wins_ties: bool) -> Result<Self> {
        let pitch = cols + MARGIN;
        Ok(Self { bits: memory::filled(0, rows.div_ceil(LANES) * pitch)?, pitch, down_wins_ties })
    }

    pub(crate) fn goes_down(&self, row: usize, col: usize) -> bool {
        let (byte, bit) = self.place(row, col);
        (self.bits[byte] & bit != 0) == self.down_wins_ties
    }

    #[inline(always)]
    fn place(&self, row: usize, col: usize) -> (usize, u8) {
        let lane = row % LANES;
        (row / LANES * self.pitch + col + lane * LAG, 1 << lane)
    }
}

impl Recorder for Choices {
    #[inline(always)]
    fn cell<W: Word>(&mut self, row: usize, col: usize, [_, below, right]: [W; 3], _: &Window<W>) {
        let favourite = if self.down_wins_ties { below } else { right };
        let (byte, bit) = self.place(row, col);
        self.bits[byte] = self.bits[byte] & !bit | (bit * u8::from(favourite == below.min(right)));
    }

    #[inline(always)]
    fn block<V: Vector>(
        &mut self,
        top: usize,
        position: usize,
        _: bool,
        [_, belows, rights]: [[V; BLOCK]; 3],
        _: &Window<u32>,
    ) {
        let favourites = if self.down_wins_ties { belows } else { rights };
        let bytes = &mut self.bits[top / LANES * self.pitch + position..][..BLOCK];
        for j in 0..BLOCK {
            bytes[j] = favourites[j].equals(belows[j].min_unsigned(rights[j])).top_bits();
        }
    }
}
