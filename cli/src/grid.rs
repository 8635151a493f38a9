//! The grids that a file holds.

#[derive(PartialEq)]
pub struct GridFile {
    /// Those of every grid, one grid after another.
    pub cells: Vec<i64>,
    /// The rows and columns of each grid.
    pub shapes: Vec<(usize, usize)>,
    /// The value that every kind of wall has been given, if there is any wall.
    pub wall: Option<i64>,
    pub skipped: Skipped,
}

/// What was left out above the grids, and at their left. It is counted as `--header` and `--index`
/// count.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Skipped {
    pub lines: usize,
    pub columns: usize,
}

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub cells: &'a [i64],
    pub rows: usize,
    pub cols: usize,
    pub wall: Option<i64>,
    pub skipped: Skipped,
}

impl GridFile {
    pub fn skipping(self, lines: usize, columns: usize) -> Self {
        Self { skipped: Skipped { lines, columns }, ..self }
    }

    pub fn grids(&self) -> impl Iterator<Item = Grid<'_>> {
        self.shapes.iter().scan(&self.cells[..], |rest, &(rows, cols)| {
            Some(Grid {
                cells: rest.split_off(..rows * cols)?,
                rows,
                cols,
                wall: self.wall,
                skipped: self.skipped,
            })
        })
    }
}

impl Grid<'_> {
    pub fn is_wall(&self, index: usize) -> bool {
        Some(self.cells[index]) == self.wall
    }

    pub fn has_walls(&self) -> bool {
        self.wall.is_some_and(|wall| self.cells.contains(&wall))
    }

    pub fn row_and_col(&self, index: usize) -> [usize; 2] {
        [index / self.cols, index % self.cols]
    }

    /// Where a cell is, in words, counting from 1.
    pub fn place(&self, index: usize) -> String {
        let [row, col] = self.row_and_col(index);
        format!("row {}, column {}", row + 1, col + 1)
    }

    /// The index of each cell on a route that the library has given or accepted.
    pub fn cells_on(&self, moves: &str) -> impl Iterator<Item = usize> {
        dungeon::cells_on(moves).into_iter().flatten().map(|(row, col)| row * self.cols + col)
    }
}
