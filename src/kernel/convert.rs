//! Converts cells of any type and stride to the 32-bit gains that the vector step subtracts.

use super::vector::{BLOCK, LANES, Vector};
use crate::cell::{Cell, CellType, with_cell};
use crate::grid::Grid;
use crate::rules::Rules;

/// Stands for a 64-bit wall, whose own value may not fit. No other 64-bit cell may become this.
const WIDE_WALL: i64 = i32::MIN as i64;

#[derive(Clone, Copy)]
pub(super) struct Conversion {
    wall: Option<i64>,
    pub(super) costs: bool,
}

impl Conversion {
    pub(super) fn new(rules: &Rules) -> Self {
        Self { wall: rules.wall, costs: rules.costs }
    }

    /// The word that walls, and only walls, become.
    pub(super) fn wall_word(&self, cell_type: CellType) -> Option<u32> {
        let wall =
            self.wall.map(|wall| if cell_type == CellType::I64 { WIDE_WALL } else { wall })?;
        Some(gain(wall, self.costs))
    }
}

/// Negating `i32::MIN` wraps, and subtracting the result wraps back, so the step stays exact.
#[inline(always)]
fn gain(cell: i64, costs: bool) -> u32 {
    if costs { (cell as u32).wrapping_neg() } else { cell as u32 }
}

/// Writes row `k` of `cells` at `words[k * pitch..]`. Returns whether every cell fits.
#[inline(never)]
pub(super) fn rows<V: Vector>(
    cells: &Grid,
    conversion: Conversion,
    words: &mut [u32],
    pitch: usize,
) -> bool {
    // Rows that follow on, both where they are and where they go, are cheaper as one.
    let cells = &cells.as_one_row().filter(|_| pitch == cells.cols()).unwrap_or(*cells);
    let job = Rows { cells: *cells, wall: conversion.wall, words, pitch };
    let is_turned =
        cells.cell_type() == CellType::I32 && cells.strides().0 == size_of::<i32>() as isize;
    if is_turned && cells.rows() >= BLOCK && cells.cols() >= LANES {
        V::enabled(
            #[inline(always)]
            || job.transpose::<V>(conversion.costs),
        );
        return true;
    }
    with_cell!(cells.cell_type(), C => if conversion.costs {
        V::enabled(#[inline(always)] || job.convert::<C, true>())
    } else {
        V::enabled(#[inline(always)] || job.convert::<C, false>())
    })
}

struct Rows<'a> {
    cells: Grid<'a>,
    wall: Option<i64>,
    words: &'a mut [u32],
    pitch: usize,
}

impl Rows<'_> {
    /// For 32-bit cells that lie column after column, as those of a tall, narrow grid do once it
    /// is turned. A block loaded with a column to each lane is eight cells of four rows.
    #[inline(always)]
    fn transpose<V: Vector>(self, costs: bool) {
        let Self { cells, words, pitch, .. } = self;
        let (row_stride, col_stride) = cells.strides();
        assert!(cells.cell_type() == CellType::I32 && row_stride == size_of::<i32>() as isize);
        // The last block each way overlaps the one before it.
        let (last_row, last_col) = (cells.rows().strict_sub(BLOCK), cells.cols().strict_sub(LANES));
        for top in (0..cells.rows()).step_by(BLOCK).map(|top| top.min(last_row)) {
            let mut rows = words[top * pitch..].chunks_mut(pitch);
            let rows: [_; BLOCK] =
                std::array::from_fn(|_| &mut rows.next().unwrap_or_default()[..cells.cols()]);
            for left in (0..cells.cols()).step_by(LANES).map(|left| left.min(last_col)) {
                // SAFETY: these are four adjacent cells from each of eight columns.
                let block = unsafe { V::load_block(cells.address(top, left), col_stride) };
                for j in 0..BLOCK {
                    let gains = if costs { V::splat(0).minus(block[j]) } else { block[j] };
                    rows[j][left..left + LANES].copy_from_slice(&gains.to_array());
                }
            }
        }
    }

    /// Constant strides and run lengths are what let the compiler make vector code of one loop.
    #[inline(always)]
    fn convert<C: Cell, const COSTS: bool>(self) -> bool {
        let (size, stride) = (size_of::<C>() as isize, self.cells.strides().1);
        match self.cells.cols() {
            // A plain loop suits the check of 64-bit cells better.
            _ if stride == size && C::TYPE == CellType::I64 => self.in_runs::<C, COSTS, 1>(size),
            32.. if stride == size => self.in_runs::<C, COSTS, 32>(size),
            32.. if stride == -size => self.in_runs::<C, COSTS, 32>(-size),
            8.. if stride == size => self.in_runs::<C, COSTS, 8>(size),
            8.. => self.in_runs::<C, COSTS, 8>(stride),
            _ => self.in_runs::<C, COSTS, 1>(stride),
        }
    }

    #[inline(always)]
    fn in_runs<C: Cell, const COSTS: bool, const RUN: usize>(self, stride: isize) -> bool {
        let Self { cells, wall, words, pitch } = self;
        assert!(C::TYPE == cells.cell_type() && stride == cells.strides().1 && RUN <= cells.cols());
        let mut high_bits = 0;
        for row in 0..cells.rows() {
            let (first, words) = (cells.address(row, 0), &mut words[row * pitch..][..cells.cols()]);
            let run = |col: usize| first.wrapping_offset(col as isize * stride).cast::<C>();
            let (whole, rest) = words.as_chunks_mut::<RUN>();
            let has_rest = !rest.is_empty();
            for (index, words) in whole.iter_mut().enumerate() {
                // SAFETY: these `RUN` cells are within the row.
                *words = unsafe {
                    convert_run::<C, COSTS, RUN>(run(index * RUN), stride, wall, &mut high_bits)
                };
            }
            if has_rest && let Some(words) = words.last_chunk_mut() {
                // The last run overlaps the one before it, rather than go a cell at a time.
                // SAFETY: these `RUN` cells end the row.
                *words = unsafe {
                    convert_run::<C, COSTS, RUN>(
                        run(cells.cols() - RUN),
                        stride,
                        wall,
                        &mut high_bits,
                    )
                };
            }
        }
        high_bits >> 31 == 0
    }
}

/// Converts `RUN` cells. A 64-bit cell that does not fit sets a bit above the low 31 of `high_bits`.
///
/// # Safety
/// The cells, `stride` bytes apart from `first` on, must be readable.
#[inline(always)]
unsafe fn convert_run<C: Cell, const COSTS: bool, const RUN: usize>(
    first: *const C,
    stride: isize,
    wall: Option<i64>,
    high_bits: &mut u64,
) -> [u32; RUN] {
    let mut words = [0; RUN];
    for (index, word) in words.iter_mut().enumerate() {
        // SAFETY: the caller vouches for this cell.
        let mut cell: i64 =
            unsafe { first.byte_offset(index as isize * stride).read_unaligned() }.into();
        if C::TYPE == CellType::I64 {
            // Passing only 31 bits keeps ordinary cells off `WIDE_WALL`.
            let is_wall = Some(cell) == wall;
            *high_bits |= if is_wall { 0 } else { cell.wrapping_add(1 << 30) as u64 };
            cell = if is_wall { WIDE_WALL } else { cell };
        }
        *word = gain(cell, COSTS);
    }
    words
}
