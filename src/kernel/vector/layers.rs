//! The pass of mending, with eight layers of a cell in each vector. `query/mend` says what a layer
//! is.
//!
//! A cell's needs are indexed by the *excess*: how many more walls he may open than the fewest on
//! any way on from it. Eight unreachable words lie before them. So a neighbour with more walls ahead
//! is read from further left, with no masks, and opening a wall only adds 1 to a count.

use super::gains::{Conversion, WALL};
use super::step::capped;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::window::{MAX_SPAN, UNREACHABLE_WORD, Window};
use crate::memory::{Output, Scratch};
use crate::rules::{LAST_NEED, Need, Rules};
use crate::simd::{Job, LANES, Vector};

/// The count of walls outside the grid, which is more than any route has.
const NO_WAY: u32 = 1 << 30;
/// The rows that are solved together, by diagonals. A cell then never waits for the one before it.
const BAND: usize = 8;

/// Copies cells as gains for [`Layers`].
pub(crate) struct GainsForLayers<'t, 'a> {
    pub(crate) cells: &'t Grid<'a>,
    pub(crate) rules: &'t Rules,
    /// If set, a wall becomes a cell of 0.
    pub(crate) opens_walls: bool,
    pub(crate) gains: &'t mut Output<u32>,
}

impl<'t> Job for GainsForLayers<'t, '_> {
    /// The gains, or `None` if a need might not fit a word.
    type Output = Option<&'t mut [u32]>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { cells, rules, opens_walls, gains } = self;
        let most_for_each = (MAX_SPAN as usize / (cells.rows() + cells.cols())).checked_ilog2()?;
        // Under a cap that fits the window, only each single cell must be small.
        let bound = if rules.max_health() <= MAX_SPAN { 1 << 29 } else { 1 << most_for_each };
        let conversion = Conversion::new(rules, if opens_walls { 0 } else { WALL }, bound);
        // SAFETY: the copy writes every gain.
        conversion
            .copy::<V>(cells, 0..cells.rows(), gains)
            .then(|| unsafe { gains.assume_init_mut() })
    }
}

pub(crate) struct Layers<'t> {
    /// Each gain is replaced by the fewest walls after that cell.
    pub(crate) cells: &'t mut [u32],
    pub(crate) cols: usize,
    pub(crate) rules: &'t Rules,
    pub(crate) down_wins_ties: bool,
    /// The most that the first cell may need.
    pub(crate) start: Need,
    /// For each cell, a bit for each layer, which is set if the move that wins ties is a best one.
    /// Its length gives the number of layers.
    pub(crate) choices: &'t mut Output<u8>,
}

impl Job for Layers<'_> {
    /// The fewest walls to open and the need with them, or `None` if the layers are too few.
    type Output = Result<Option<(usize, Need)>>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        // A short loop over the layers is much quicker where the compiler knows its length.
        match self.choices.len() / self.cells.len() {
            1 => self.pass::<V>(1),
            2 => self.pass::<V>(2),
            vectors => self.pass::<V>(vectors),
        }
    }
}

impl Layers<'_> {
    #[inline(always)]
    fn pass<V: Vector>(&mut self, vectors: usize) -> Result<Option<(usize, Need)>> {
        let (cols, rows) = (self.cols, self.cells.len() / self.cols);
        assert!(
            vectors > 0
                && self.choices.len() == rows * cols * vectors
                && rows + cols < NO_WAY as usize
        );
        let window = Window::between(LAST_NEED, self.rules.max_health().min(LAST_NEED + MAX_SPAN));
        let floor = V::splat(window.bound(LAST_NEED));

        // Each column has the needs and the fewest walls of its latest cell. One more is right of
        // the grid.
        let (mut needs, mut fewest) = (Scratch::<V, 192>::new(), Scratch::<u32, 128>::new());
        let length = (cols + 1).checked_mul(vectors + 1).ok_or(Error::OutOfMemory)?;
        let (needs, fewest) =
            (needs.fill(length, V::splat(UNREACHABLE_WORD))?, fewest.fill(cols + 1, NO_WAY)?);
        needs[(cols - 1) * (vectors + 1) + 1..][..vectors].fill(floor);
        fewest[cols - 1] = 0;

        let (needs, pitch) = (V::as_words(needs), (vectors + 1) * LANES);
        // The neighbour below is in the cell's own column, and the other in the next.
        let (favourite, other) = if self.down_wins_ties { (0, 1) } else { (1, 0) };
        let (cells, choices) = (self.cells.as_mut_ptr(), self.choices.as_mut_ptr());
        let (words, counts) = (needs.as_mut_ptr(), fewest.as_mut_ptr());
        for top in (0..rows).step_by(BAND).rev() {
            let height = BAND.min(rows - top);
            for diagonal in (0..cols + height - 1).rev() {
                // From the left, so that a cell reads the next column before that is replaced.
                for col in (diagonal + 1).saturating_sub(height)..cols.min(diagonal + 1) {
                    let cell = (top + diagonal - col) * cols + col;
                    // SAFETY: the cell is in the grid, and has `vectors` bytes of choices. Its column
                    // and the next have a count and `pitch` words, and no load starts before those.
                    unsafe {
                        let walls = [*counts.add(col + favourite), *counts.add(col + other)];
                        let (after, gain) = (walls[0].min(walls[1]), *cells.add(cell));
                        (*cells.add(cell), *counts.add(col)) =
                            (after, after + u32::from(gain == WALL));
                        let gain = V::splat(gain).and_not(V::splat(gain).equals(V::splat(WALL)));
                        // From the highest excess down, as each reads only what is at or below it.
                        for vector in (0..vectors).rev() {
                            let load = |neighbour: usize, walls: u32| {
                                let start =
                                    ((vector + 1) * LANES).saturating_sub((walls - after) as usize);
                                words
                                    .add((col + neighbour) * pitch + start)
                                    .cast::<V>()
                                    .read_unaligned()
                            };
                            let by_favourite = load(favourite, walls[0]);
                            let next = by_favourite.min_unsigned(load(other, walls[1]));
                            (*choices.add(cell * vectors + vector))
                                .write(next.equals(by_favourite).top_bits());
                            words
                                .add(col * pitch)
                                .cast::<V>()
                                .add(vector + 1)
                                .write(capped(next, gain, floor));
                        }
                    }
                }
            }
        }
        let first_needs = needs[LANES..pitch].iter().map(|&word| window.widen(word));
        Ok((fewest[0] as usize..).zip(first_needs).find(|&(_, need)| need <= self.start))
    }
}
