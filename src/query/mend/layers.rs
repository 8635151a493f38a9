//! One backward pass over a level, which finds several needs for each cell.
//!
//! Let `fewest` be the fewest walls on any route from a cell to the exit. With `layers` layers, the
//! cell has a need for each number of walls left from `fewest` to `fewest + layers - 1`. Each is
//! stored at that number modulo `layers`. So the neighbours' needs line up without being shifted,
//! and a walk can find its choices without a table of `fewest`.

use crate::error::Result;
use crate::grid::Grid;
use crate::memory::Scratch;
use crate::rules::{Need, Rules};
use std::hint::select_unpredictable;
use std::ops::{BitOr, Shl, Sub};

const MAX_COLS_ON_STACK: usize = 64;
const MAX_NEEDS_ON_STACK: usize = 512;
/// A pass keeps two rows of needs. With this many rows, those take less memory than the choices.
const ENOUGH_ROWS: usize = 256;
/// The count of walls outside the grid, which is more than any route has.
const NO_WAY: usize = usize::MAX;

/// The integer that holds a need.
trait Word:
    Copy
    + Ord
    + From<i64>
    + Into<Need>
    + Sub<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
{
    /// No real need is larger, and no cell is more than half as large.
    const LIMIT: Self;

    /// A need with this bit set stays above `LIMIT` when a cell is subtracted, and cannot overflow.
    const UNREACHABLE_BIT: u32;

    /// This is arithmetic because the compiler turns a select into a branch, which mispredicts.
    #[inline(always)]
    fn unreachable_if(self, is_unreachable: bool) -> Self {
        self | Self::from(is_unreachable.into()) << Self::UNREACHABLE_BIT
    }
}

impl Word for i64 {
    const LIMIT: Self = 1 << 61;
    const UNREACHABLE_BIT: u32 = 62;
}

impl Word for i128 {
    // A grid whose choices fit in memory has far fewer than 2^62 cells.
    const LIMIT: Self = 1 << 125;
    const UNREACHABLE_BIT: u32 = 126;
}

/// One bit for each cell and layer, from the last cell to the first: whether to move down.
pub(super) struct Choices<'a> {
    pub(super) words: &'a mut [u64],
    /// A power of two.
    pub(super) layers: usize,
}

impl Choices<'_> {
    /// `walls_left` is how many he may open after this cell.
    pub(super) fn is_down(&self, grid: &Grid, row: usize, col: usize, walls_left: usize) -> bool {
        let cell = grid.area() - 1 - (row * grid.cols() + col);
        let bit = cell * self.layers + (walls_left & (self.layers - 1));
        self.words[bit / 64] >> (63 - bit % 64) & 1 == 1
    }
}

/// The caller's grid, transposed if that makes a pass quicker or its rows of needs shorter.
pub(super) struct Level<'a> {
    pub(super) grid: Grid<'a>,
    pub(super) rules: Rules,
    pub(super) is_transposed: bool,
    fits_64_bits: bool,
}

impl<'a> Level<'a> {
    pub(super) fn new(grid: &Grid<'a>, rules: &Rules) -> Result<Self> {
        let is_transposed = match grid.rows().min(grid.cols()) {
            ENOUGH_ROWS.. => grid.runs_across_memory(),
            _ => grid.rows() < grid.cols(),
        };
        let grid = if is_transposed { grid.transposed() } else { *grid };
        Ok(Self { grid, rules: *rules, is_transposed, fits_64_bits: fits_64_bits(&grid, rules)? })
    }

    /// The fewest walls to open for a need of at most `start`, and that need. `None` means that
    /// the layers of `choices` are too few, or that nothing will do.
    pub(super) fn fewest_walls(
        &self,
        start: Need,
        choices: &mut Choices,
    ) -> Result<Option<(usize, Need)>> {
        self.search(start, choices, true)
    }

    pub(super) fn is_passable_with_every_wall_open(&self, start: Need) -> Result<bool> {
        Ok(self.search(start, &mut Choices { words: &mut [], layers: 1 }, false)?.is_some())
    }

    fn search(
        &self,
        start: Need,
        choices: &mut Choices,
        counts_walls: bool,
    ) -> Result<Option<(usize, Need)>> {
        // One layer is the usual case, and is much quicker where the compiler knows the count.
        match (self.fits_64_bits, choices.layers) {
            (true, 1) => self.pass::<i64, false>(start, choices.words, 1, counts_walls),
            (true, layers @ ..=64) => {
                self.pass::<i64, false>(start, choices.words, layers, counts_walls)
            }
            (true, layers) => self.pass::<i64, true>(start, choices.words, layers, counts_walls),
            (false, layers) => self.pass::<i128, true>(start, choices.words, layers, counts_walls),
        }
    }

    /// Writes the choices to `words`, unless that is empty. `IS_DEEP` must be set if a cell has
    /// more layers than a word has bits.
    #[inline(always)]
    fn pass<W: Word, const IS_DEEP: bool>(
        &self,
        start: Need,
        words: &mut [u64],
        layers: usize,
        counts_walls: bool,
    ) -> Result<Option<(usize, Need)>> {
        assert!(layers.is_power_of_two());
        let (grid, rules, mask) = (self.grid, self.rules, layers - 1);
        let (cols, [zero, one]) = (grid.cols(), [0, 1].map(W::from));
        let limit = rules.cap.map_or(W::LIMIT, |cap| W::LIMIT.min(cap.into()));
        // The caller's move to the right wins ties. In a transposed grid, that is the move down.
        let bonus_for_down = W::from(self.is_transposed.into());

        let mut cells = Scratch::<i64, MAX_COLS_ON_STACK>::new();
        let mut fewest = Scratch::<usize, MAX_COLS_ON_STACK>::new();
        let mut needs = Scratch::<W, MAX_NEEDS_ON_STACK>::new();
        let (cells, fewest) = (cells.fill(cols, 0)?, fewest.fill(cols, NO_WAY)?);
        // Two rows, each with one more column for the right of the grid.
        let row_length = (cols + 1).saturating_mul(layers);
        let needs = needs.fill(row_length.saturating_mul(2), one)?;
        let (mut row_below, mut this_row) = needs.split_at_mut(row_length);
        fewest[cols - 1] = 0;

        let mut bits = BitWriter { words: words.iter_mut(), pending: 0, room: 64 };
        for row in (0..grid.rows()).rev() {
            grid.read_row(row, 0, cells);
            let mut fewest_right = NO_WAY;
            let (mut unsolved, mut right) = this_row.split_at_mut(cols * layers);
            let belows = row_below[..cols * layers].chunks_exact(layers);
            for ((&cell, fewest), below) in cells.iter().zip(&mut *fewest).zip(belows).rev() {
                let here;
                (unsolved, here) = unsolved.split_at_mut(unsolved.len() - layers);
                let is_wall = rules.is_wall(cell);
                let value = W::from(select_unpredictable(is_wall, 0, cell));
                let gain = if rules.costs { zero - value } else { value };
                let opened = usize::from(is_wall & counts_walls);
                let fewest_after = fewest_right.min(*fewest);
                // A neighbour with more walls ahead of it is unreachable in that many layers.
                let (right_lacks, below_lacks) =
                    (fewest_right - fewest_after, *fewest - fewest_after);

                let mut downs = 0;
                for (slot, (&right, &below)) in right[..layers].iter().zip(below).enumerate() {
                    let layer = slot.wrapping_sub(fewest_after) & mask;
                    let right = right.unreachable_if(layer < right_lacks);
                    let below = below.unreachable_if(layer < below_lacks);
                    downs = downs << 1 | u64::from(below - bonus_for_down < right);
                    let need = (right.min(below) - gain).max(one);
                    here[(slot + opened) & mask] =
                        select_unpredictable(need > limit, zero.unreachable_if(true), need);
                    if IS_DEEP && slot % 64 == 63 {
                        bits.push(downs, 64);
                    }
                }
                if !IS_DEEP || layers < 64 {
                    bits.push(downs, layers);
                }
                fewest_right = fewest_after + opened;
                (*fewest, right) = (fewest_right, here);
            }
            (row_below, this_row) = (this_row, row_below);
        }
        bits.flush();

        let most = start.min(limit.into());
        let first_needs =
            (fewest[0]..fewest[0] + layers).map(|walls| (walls, row_below[walls & mask]));
        Ok(first_needs.map(|(walls, need)| (walls, need.into())).find(|&(_, need)| need <= most))
    }
}

/// Fills words from their top bit down.
struct BitWriter<'a> {
    words: std::slice::IterMut<'a, u64>,
    pending: u64,
    /// How many low bits of `pending` are still free.
    room: usize,
}

impl BitWriter<'_> {
    /// `count` must be the same each time, and divide 64.
    #[inline(always)]
    fn push(&mut self, bits: u64, count: usize) {
        self.room -= count;
        self.pending |= bits << self.room;
        if self.room == 0 {
            self.flush();
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        if let Some(word) = self.words.next() {
            *word = self.pending;
        }
        (self.pending, self.room) = (0, 64);
    }
}

/// Whether the cells are so small that no route's need is beyond the `LIMIT` of `i64`.
fn fits_64_bits(grid: &Grid, rules: &Rules) -> Result<bool> {
    let largest = <i64 as Word>::LIMIT as u64 / (grid.rows() as u64 + grid.cols() as u64);
    if grid.cell_type().size() < 8 {
        return Ok(largest >= 1 << 31);
    }
    let mut cells = Scratch::<i64, MAX_COLS_ON_STACK>::new();
    let cells = cells.fill(grid.cols(), 0)?;
    Ok((0..grid.rows()).all(|row| {
        grid.read_row(row, 0, cells);
        cells.iter().all(|&cell| (cell.unsigned_abs() <= largest) | rules.is_wall(cell))
    }))
}
