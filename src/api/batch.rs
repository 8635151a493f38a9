//! Many grids of one shape.

use super::layout::Layout;
use super::question::Settings;
use super::{Cell, Error};
use std::fmt;

/// Borrowed grids of one shape, and the rules for crossing them. Small grids are solved several
/// times as fast this way as one by one.
///
/// ```
/// # use dungeon::*;
/// let levels = [-1, -2, -3, -4, 0, 9, 9, 0];
/// assert_eq!(Batch::new(&levels, 2, 2, 2)?.wall(9).min_health()?, [8, UNREACHABLE]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Batch<'a, C> {
    cells: &'a [C],
    layout: Layout,
    settings: Settings,
}

impl<'a, C: Cell> Batch<'a, C> {
    /// Takes exactly `count * rows * cols` cells, packed grid after grid. `count` may be 0.
    pub fn new(cells: &'a [C], count: usize, rows: usize, cols: usize) -> Result<Self, Error> {
        let Layout { first, shape, steps } = Layout::packed(cells, [count, rows, cols])?;
        Self::strided(cells, first, shape, steps)
    }

    /// As [`Dungeon::strided`](super::Dungeon::strided), with the number of grids first in `shape`,
    /// and the step to the next grid first in `steps`.
    pub fn strided(
        cells: &'a [C],
        first: usize,
        shape: [usize; 3],
        steps: [isize; 3],
    ) -> Result<Self, Error> {
        let layout = Layout { first, shape, steps };
        if shape[0] > 0 || shape[1..].contains(&0) {
            layout.stack(cells)?;
        }
        Ok(Self { cells, layout, settings: Settings::new() })
    }

    /// As [`Dungeon::wall`](super::Dungeon::wall).
    pub fn wall(mut self, value: C) -> Self {
        self.settings.rules.wall = Some(value.into());
        self
    }

    /// As [`Dungeon::max_health`](super::Dungeon::max_health).
    pub fn max_health(mut self, cap: i64) -> Self {
        self.settings.rules.cap = Some(cap);
        self
    }

    /// As [`Dungeon::costs`](super::Dungeon::costs).
    pub fn costs(mut self) -> Self {
        self.settings.rules.costs = true;
        self
    }

    /// As [`Dungeon::threads`](super::Dungeon::threads).
    pub fn threads(mut self, most: usize) -> Self {
        self.settings.threads = most;
        self
    }

    /// The least health for each grid, or [`UNREACHABLE`](crate::UNREACHABLE). One grid's overflow
    /// fails them all.
    pub fn min_health(&self) -> Result<Vec<i64>, Error> {
        let stack = (self.layout.shape[0] > 0).then(|| self.layout.stack(self.cells));
        self.settings.batch(stack.transpose()?)
    }
}

impl<C> fmt::Debug for Batch<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [count, rows, cols] = self.layout.shape;
        let mut fields = formatter.debug_struct("Batch");
        self.settings
            .describe(fields.field("count", &count).field("rows", &rows).field("cols", &cols))
    }
}
