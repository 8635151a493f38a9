//! Mending one layer at a time in 128 bits, for large cells and for processors with no vectors.
//!
//! Let `fewest` be the fewest walls on any route from a cell to the exit. With `layers` layers, the
//! cell has a need for each number of walls left from `fewest` to `fewest + layers - 1`. Each is
//! stored at that number modulo `layers`. So the neighbours' needs line up without being shifted,
//! and a walk can find its choices without a table of `fewest`.

use super::{Level, Mended};
use crate::error::{Error, Result};
use crate::memory::{Output, Scratch};
use crate::rules::Need;
use std::hint::select_unpredictable as select;

const MAX_COLS_ON_STACK: usize = 64;
const MAX_NEEDS_ON_STACK: usize = 512;
const MAX_CHOICE_BYTES_ON_STACK: usize = 1024;
/// The count of walls outside the grid, which is more than any route has.
const NO_WAY: usize = usize::MAX;
/// No real need is larger: a grid whose choices fit in memory has far fewer than 2^62 cells.
const LIMIT: Need = 1 << 125;
/// This stays above `LIMIT` when a cell is subtracted, and cannot overflow.
const UNREACHABLE: Need = 1 << 126;

/// `None` means that opening every wall would not do.
#[inline(never)]
pub(super) fn search(level: &Level, moves: &mut Output<u8>) -> Result<Option<Mended>> {
    level.with_more_layers(1, |layers| {
        let mut choices = Scratch::<u8, MAX_CHOICE_BYTES_ON_STACK>::new();
        let bits = level.grid.area().checked_mul(layers).ok_or(Error::OutOfMemory)?;
        let choices = choices.fill(bits.div_ceil(8), 0)?;
        if let Some(found) = pass(level, layers, true, choices)? {
            let mended = level.write_route(found, moves, |cell, walls_left| {
                let bit = cell * layers + walls_left % layers;
                choices[bit / 8] >> (bit % 8) & 1 == 1
            })?;
            return Ok(Some(Some(mended)));
        }
        let is_hopeless = layers == 1 && pass(level, 1, false, choices)?.is_none();
        Ok(is_hopeless.then_some(None))
    })
}

/// The fewest walls to open and the need with them, or `None` if the layers are too few. They must
/// be a power of two. Sets a bit of `choices` for each cell and layer in which the move that wins
/// ties is the worse one.
fn pass(
    level: &Level,
    layers: usize,
    counts_walls: bool,
    choices: &mut [u8],
) -> Result<Option<(usize, Need)>> {
    let &Level { grid, rules, is_transposed, start } = level;
    let (cols, mask, limit) = (grid.cols(), layers - 1, rules.max_health().min(LIMIT));

    let mut cells = Scratch::<i64, MAX_COLS_ON_STACK>::new();
    let mut fewest = Scratch::<usize, MAX_COLS_ON_STACK>::new();
    let mut needs = Scratch::<Need, MAX_NEEDS_ON_STACK>::new();
    let (cells, fewest) = (cells.fill(cols, 0)?, fewest.fill(cols, NO_WAY)?);
    // Two rows, each with one more column for the right of the grid.
    let row_length = (cols + 1).saturating_mul(layers);
    let (mut row_below, mut this_row) =
        needs.fill(row_length.saturating_mul(2), 1)?.split_at_mut(row_length);
    fewest[cols - 1] = 0;

    for row in (0..grid.rows()).rev() {
        grid.read_row(row, 0, cells);
        let mut fewest_right = NO_WAY;
        for col in (0..cols).rev() {
            let (here, right) = this_row[col * layers..][..2 * layers].split_at_mut(layers);
            let is_wall = rules.is_wall(cells[col]);
            let (gain, opened) =
                (rules.gain(select(is_wall, 0, cells[col])), usize::from(is_wall & counts_walls));
            let after = fewest_right.min(fewest[col]);
            // A neighbour with more walls ahead of it is unreachable in that many layers.
            let (right_lacks, below_lacks) = (fewest_right - after, fewest[col] - after);
            for (slot, (&right, &below)) in right.iter().zip(&row_below[col * layers..]).enumerate()
            {
                let layer = slot.wrapping_sub(after) & mask;
                let right = select(layer < right_lacks, UNREACHABLE, right);
                let below = select(layer < below_lacks, UNREACHABLE, below);
                let bit = (row * cols + col) * layers + slot;
                choices[bit / 8] |=
                    u8::from(if is_transposed { right < below } else { below < right })
                        << (bit % 8);
                let need = (right.min(below) - gain).max(1);
                here[(slot + opened) & mask] = select(need > limit, UNREACHABLE, need);
            }
            (fewest[col], fewest_right) = (after + opened, after + opened);
        }
        (row_below, this_row) = (this_row, row_below);
    }
    let mut first_needs =
        (fewest[0]..fewest[0] + layers).map(|walls| (walls, row_below[walls & mask]));
    Ok(first_needs.find(|&(_, need)| need <= start.min(limit)))
}
