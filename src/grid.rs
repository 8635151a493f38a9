//! Checked, strided views of the caller's cells.

use crate::cell::{Cell, CellType, with_cell};
use crate::error::{Error, Result, require};
use std::marker::PhantomData;
use std::ops::Range;

/// A rectangle of at least one cell. The bytes of its cells are readable for `'a`; the bytes
/// between them may not be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<'a> {
    origin: *const u8,
    rows: usize,
    cols: usize,
    row_stride: isize,
    col_stride: isize,
    cell_type: CellType,
    footprint: usize,
    cells: PhantomData<&'a [u8]>,
}

// SAFETY: a grid only reads, and nobody writes its cells during `'a`.
unsafe impl Sync for Grid<'_> {}
// SAFETY: likewise.
unsafe impl Send for Grid<'_> {}

impl<'a> Grid<'a> {
    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub(crate) fn cols(&self) -> usize {
        self.cols
    }

    #[inline]
    pub(crate) fn area(&self) -> usize {
        self.rows * self.cols
    }

    #[inline]
    pub(crate) fn cell_type(&self) -> CellType {
        self.cell_type
    }

    /// How many bytes the caller's whole input spans, even if this grid is only a region of it.
    /// That tells whether the cells are likely to be in a cache.
    #[inline]
    pub(crate) fn footprint(&self) -> usize {
        self.footprint
    }

    /// The steps in bytes to the next row and to the next column.
    #[inline]
    pub(crate) fn strides(&self) -> (isize, isize) {
        (self.row_stride, self.col_stride)
    }

    /// Whether a column's cells lie closer together than a row's, as in a column-major array.
    #[inline]
    pub(crate) fn runs_across_memory(&self) -> bool {
        (1..self.col_stride.unsigned_abs()).contains(&self.row_stride.unsigned_abs())
    }

    /// Where a cell lies, or would lie if the grid went that far.
    #[inline]
    pub(crate) fn address(&self, row: usize, col: usize) -> *const u8 {
        let down = (row as isize).wrapping_mul(self.row_stride);
        let across = (col as isize).wrapping_mul(self.col_stride);
        self.origin.wrapping_offset(down).wrapping_offset(across)
    }

    pub(crate) fn value(&self, row: usize, col: usize) -> i64 {
        assert!(row < self.rows && col < self.cols);
        // SAFETY: this is one of the grid's cells, read as its own type.
        with_cell!(self.cell_type, C => unsafe { C::read(self.address(row, col)) })
    }

    /// Fills `values` with the cells of `row` from `first_col` on.
    pub(crate) fn read_row(&self, row: usize, first_col: usize, values: &mut [i64]) {
        let cells = self.region(row..row + 1, first_col..first_col + values.len());
        with_cell!(self.cell_type, C => for (col, value) in values.iter_mut().enumerate() {
            // SAFETY: this is one of the region's cells, read as its own type.
            *value = unsafe { C::read(cells.address(0, col)) };
        })
    }

    #[inline(always)]
    pub(crate) fn region(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.start < rows.end && rows.end <= self.rows);
        assert!(cols.start < cols.end && cols.end <= self.cols);
        let origin = self.address(rows.start, cols.start);
        Self { origin, rows: rows.len(), cols: cols.len(), ..*self }
    }

    #[inline]
    pub(crate) fn transposed(&self) -> Self {
        Self {
            rows: self.cols,
            cols: self.rows,
            row_stride: self.col_stride,
            col_stride: self.row_stride,
            ..*self
        }
    }

    /// The grid turned half a circle, so that its last cell comes first.
    #[inline]
    pub(crate) fn reversed(&self) -> Self {
        Self {
            origin: self.address(self.rows - 1, self.cols - 1),
            row_stride: -self.row_stride,
            col_stride: -self.col_stride,
            ..*self
        }
    }
}

/// At least one grid of one shape, evenly spaced in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stack<'a> {
    first: Grid<'a>,
    count: usize,
    grid_stride: isize,
}

impl<'a> Stack<'a> {
    /// Views cells of shape `[count, rows, cols]`, packed unless `strides` gives steps in bytes.
    ///
    /// # Safety
    /// If the shape is accepted, every cell must be readable and stay unwritten for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn new(
        origin: *const u8,
        cell_type: CellType,
        shape: [usize; 3],
        strides: Option<[isize; 3]>,
    ) -> Result<Self> {
        let [count, rows, cols] = shape;
        require(count > 0 && rows > 0 && cols > 0, Error::EmptyGrid)?;
        require(!origin.is_null(), Error::NullPointer)?;
        let size = cell_type.size();
        let cells = count.saturating_mul(rows).saturating_mul(cols);
        require(cells <= isize::MAX as usize, Error::TooLarge)?;

        let mut footprint = size;
        let [grid_stride, row_stride, col_stride] = match strides {
            None => {
                footprint = cells.saturating_mul(size);
                [rows * cols, cols, 1].map(|cells| cells.wrapping_mul(size) as isize)
            }
            Some(mut strides) => {
                for (stride, len) in strides.iter_mut().zip(shape) {
                    if len == 1 {
                        *stride = 0;
                    }
                    require(!(1..size).contains(&stride.unsigned_abs()), Error::Strides)?;
                    footprint =
                        footprint.saturating_add(stride.unsigned_abs().saturating_mul(len - 1));
                }
                strides
            }
        };
        require(footprint <= isize::MAX as usize, Error::TooLarge)?;
        let cells = PhantomData;
        let first =
            Grid { origin, rows, cols, row_stride, col_stride, cell_type, footprint, cells };
        Ok(Self { first, count, grid_stride })
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The step in bytes to the next grid.
    pub(crate) fn grid_stride(&self) -> isize {
        self.grid_stride
    }

    #[inline]
    pub(crate) fn grid(&self, index: usize) -> Grid<'a> {
        assert!(index < self.count);
        let origin = self.first.origin.wrapping_offset(index as isize * self.grid_stride);
        Grid { origin, ..self.first }
    }

    #[inline]
    pub(crate) fn part(&self, grids: Range<usize>) -> Self {
        assert!(grids.start < grids.end && grids.end <= self.count);
        Self { first: self.grid(grids.start), count: grids.len(), ..*self }
    }

    /// The stack with each of its grids transposed.
    pub(crate) fn transposed(&self) -> Self {
        Self { first: self.first.transposed(), ..*self }
    }
}
