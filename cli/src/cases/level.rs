//! A grid with no rules, as a solution is given it.

use crate::grid::{Grid, Skipped};
use dungeon::{Dungeon, Error, Route};
use std::fmt::Write;

#[derive(Clone, PartialEq, Eq)]
pub struct Level {
    pub cells: Vec<i64>,
    pub rows: usize,
    pub cols: usize,
}

impl Level {
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> i64) -> Self {
        let cells = (0..rows * cols).map(|index| cell(index / cols, index % cols)).collect();
        Self { cells, rows, cols }
    }

    pub fn from_rows<const COLS: usize>(rows: &[[i64; COLS]]) -> Self {
        Self::from_fn(rows.len(), COLS, |row, col| rows[row][col])
    }

    pub fn at(&self, row: usize, col: usize) -> i64 {
        self.cells[row * self.cols + col]
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self.at(col, row))
    }

    pub fn dungeon(&self) -> Result<Dungeon<'_, i64>, Error> {
        Dungeon::new(&self.cells, self.rows, self.cols)
    }

    /// With no walls and no cap, there always is one.
    pub fn best_route(&self) -> Result<Route, Error> {
        self.dungeon()?.route()?.ok_or(Error::Internal)
    }

    pub fn as_grid(&self) -> Grid<'_> {
        let Self { ref cells, rows, cols } = *self;
        Grid { cells, rows, cols, wall: None, skipped: Skipped::default() }
    }

    /// `rows cols`, and then a line for each row.
    pub fn as_input(&self) -> String {
        let mut text = format!("{} {}\n", self.rows, self.cols);
        for (index, cell) in self.cells.iter().enumerate() {
            _ = write!(text, "{cell}{}", if (index + 1) % self.cols == 0 { '\n' } else { ' ' });
        }
        text
    }
}
