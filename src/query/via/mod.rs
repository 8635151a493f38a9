//! For every cell, the least start health with which some surviving route passes through it.
//!
//! The need table is written first. A forward pass then finds each cell's profile from
//! those above and left of it, and replaces its need with the first start health in that profile.

mod profile;

use super::table;
use crate::cell::CellType;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::memory::{Int64, Output};
use crate::rules::{Rules, UNREACHABLE, to_output};
use crate::schedule::Engine;
use profile::{Piece, Sum, Terms, max_pieces};

/// 64-bit sums are used if no route's cells can add up to more than this in size.
const MAX_NARROW_SUM: u64 = 1 << 59;

/// Fills `healths`, packed row-major.
pub(crate) fn healths(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    healths: &mut Output<Int64>,
) -> Result<()> {
    table::needs(grid, rules, engine, healths)?;
    // SAFETY: the need table has written every entry.
    let table = unsafe { healths.assume_init_mut() };
    // The pass keeps two rows, so it takes the shorter side as its rows.
    let (grid, strides) = match grid.cols() <= grid.rows() {
        true => (*grid, (grid.cols(), 1)),
        false => (grid.transposed(), (1, grid.cols())),
    };
    if has_narrow_sums(&grid, rules) {
        // Such sums never reach a larger cap from any start health that could be an entry.
        let cap = rules.cap.filter(|&cap| cap as u64 <= 4 * MAX_NARROW_SUM);
        replace_needs::<i64>(&grid, &Rules { cap, ..*rules }, table, strides)
    } else {
        replace_needs::<i128>(&grid, rules, table, strides)
    }
}

fn has_narrow_sums(grid: &Grid, rules: &Rules) -> bool {
    let max_cell = MAX_NARROW_SUM / (grid.rows() + grid.cols()) as u64;
    if grid.cell_type() != CellType::I64 {
        return max_cell >= 1 << 31;
    }
    let is_small = |cell: i64| cell.unsigned_abs() <= max_cell || rules.is_wall(cell);
    (0..grid.rows()).all(|row| (0..grid.cols()).all(|col| is_small(grid.value(row, col))))
}

/// The profiles of one row, end to end. That of column `c` is `pieces[starts[c]..starts[c + 1]]`.
#[derive(Default)]
struct Row<S> {
    pieces: Vec<Piece<S>>,
    starts: Vec<usize>,
}

/// `strides` gives the steps in `table`, in entries, to the next row and column of `grid`.
fn replace_needs<S: Sum>(
    grid: &Grid,
    rules: &Rules,
    table: &mut [Int64],
    strides: (usize, usize),
) -> Result<()> {
    let (cap, zero) = (rules.cap.map(S::from), S::default());
    let [mut above, mut here] = <[Row<S>; 2]>::default();
    for row in [&mut above, &mut here] {
        grow(&mut row.starts, grid.cols() + 1)?;
        grow(&mut row.pieces, 4 * grid.cols())?;
    }
    // He comes to the first cell from above, with any start health.
    above.pieces[0] = Piece { from: S::from(1), total: zero, top: cap.unwrap_or(S::BEYOND) };
    above.starts[1..].fill(1);

    for row in 0..grid.rows() {
        let (mut left_start, mut start) = (0, 0);
        for col in 0..grid.cols() {
            let entry = &mut table[row * strides.0 + col * strides.1];
            let (need, mut len) = (entry.0, 0);
            if need != UNREACHABLE {
                let from_above = &above.pieces[above.starts[col]..above.starts[col + 1]];
                let end = start + max_pieces(from_above.len(), start - left_start);
                if end > here.pieces.len() {
                    grow(&mut here.pieces, 2 * end)?;
                }
                let (done, out) = here.pieces.split_at_mut(start);
                let (neighbours, value) =
                    ([from_above, &done[left_start..]], S::from(grid.value(row, col)));
                let cell = Terms {
                    need: S::from(need),
                    gain: if rules.costs { zero - value } else { value },
                };
                len = match cap {
                    None => profile::without_cap(neighbours, cell, out),
                    Some(cap) => profile::with_cap(neighbours, cell, cap, out),
                };
                entry.0 = if len == 0 { UNREACHABLE } else { to_output(out[0].from.into())? };
            }
            (left_start, start) = (start, start + len);
            here.starts[col + 1] = start;
        }
        std::mem::swap(&mut above, &mut here);
    }
    Ok(())
}

#[cold]
fn grow<T: Clone + Default>(vector: &mut Vec<T>, len: usize) -> Result<()> {
    vector.try_reserve_exact(len - vector.len()).map_err(|_| Error::OutOfMemory)?;
    vector.resize(len, T::default());
    Ok(())
}
