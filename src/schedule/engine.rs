//! How a call does its work. Nothing here can change a result, and the tests vary all of it.

use super::threads;
use crate::kernel::{MAX_ON_STACK, Size};
use crate::simd::Isa;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    pub(crate) isa: Isa,
    /// The most threads that the caller allows.
    pub(crate) threads: usize,
    pub(crate) cores: fn() -> usize,
    /// The least work that pays for starting a thread.
    pub(crate) cells_per_worker: usize,
    /// The largest tile, as rows and columns. Long rows keep memory streaming; many rows spread
    /// the cost of converting the edges.
    pub(crate) tile: (usize, usize),
}

impl Engine {
    #[inline]
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            isa: Isa::current(),
            threads,
            cores: threads::cores,
            cells_per_worker: 1 << 20,
            tile: (1024, 16384),
        }
    }

    /// The engine for a grid of this size. Only a large one takes threads or the heap.
    #[inline]
    pub(crate) fn for_size(&self, size: Size) -> Self {
        if size == Size::Large { *self } else { Self { threads: 1, tile: MAX_ON_STACK, ..*self } }
    }

    /// How many threads should share a job of this many cells.
    #[inline]
    pub(crate) fn workers(&self, cells: usize) -> usize {
        if self.threads <= 1 || cells / 2 < self.cells_per_worker {
            return 1;
        }
        self.threads.min(cells / self.cells_per_worker).min((self.cores)())
    }
}
