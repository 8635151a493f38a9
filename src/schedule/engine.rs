//! How a call does its work. These settings affect only speed and memory, and the tests vary them
//! all.

use super::threads;
use crate::grid::Grid;
use crate::kernel::{self, Question};
use crate::rules::Rules;
use crate::simd::Isa;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    pub(crate) isa: Isa,
    /// The most threads that the caller allows.
    pub(crate) threads: usize,
    pub(crate) cores: fn() -> usize,
    pub(crate) limits: &'static Limits,
}

/// The sizes at which the work is done differently. Tests lower them, to reach every way of working
/// with small grids.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The most cells that are solved whole, by diagonals.
    pub(crate) diagonals_area: usize,
    /// The least work that pays for starting a thread.
    pub(crate) cells_per_worker: usize,
    /// The most rows and columns in a tile of a large grid. Long rows keep memory streaming, and
    /// many rows spread the cost of converting the edges.
    pub(crate) tile: (usize, usize),
    /// What a route may keep between its sweep and its walk.
    pub(crate) route_bytes: usize,
    /// The fewest cells, and the shortest side, for which the answer may be proved from a part.
    pub(crate) proof_area: usize,
    pub(crate) proof_side: usize,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        diagonals_area: 6400,
        cells_per_worker: 1 << 20,
        tile: (1024, 16384),
        route_bytes: 32 << 20,
        proof_area: 100_000,
        proof_side: 128,
    };
}

impl Engine {
    #[inline]
    pub(crate) fn new(threads: usize) -> Self {
        Self { isa: Isa::current(), threads, cores: threads::cores, limits: &Limits::DEFAULT }
    }

    /// Whether to try `grid` by diagonals first and, if so, whether transposed.
    #[inline(always)]
    pub(crate) fn by_diagonals(
        &self,
        grid: &Grid,
        question: Question,
        rules: &Rules,
    ) -> Option<bool> {
        kernel::by_diagonals(grid, question, rules, self.isa, self.limits.diagonals_area)
    }

    /// How many threads should share a job of this many cells.
    #[inline]
    pub(crate) fn workers(&self, cells: usize) -> usize {
        if self.threads <= 1 || cells / 2 < self.limits.cells_per_worker {
            return 1;
        }
        self.threads.min(cells / self.limits.cells_per_worker).min((self.cores)())
    }
}
