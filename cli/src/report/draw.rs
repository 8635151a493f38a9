//! Pictures of a grid. One that does not fit a screen is drawn as a map, to scale.

use crate::grid::Grid;
use dungeon::{UNREACHABLE, mark};
use std::io::{Result, Write};

/// Rows and columns of characters.
const SCREEN: (usize, usize) = (40, 80);
const MAP: (usize, usize) = (24, 72);

const OFF_ROUTE: usize = 0;
const ON_ROUTE: usize = 1;
const MARKED: usize = 2;
/// Dim, green and red. The output stream removes them where colour is not wanted.
const STYLES: [&str; 3] = ["\x1b[2m", "\x1b[1;32m", "\x1b[1;31m"];
const PLAIN: &str = "\x1b[0m";

/// The places of a picture, row after row. Each shows one cell or several.
struct Canvas<'a> {
    grid: &'a Grid<'a>,
    rows: usize,
    cols: usize,
}

impl<'a> Canvas<'a> {
    fn new(grid: &'a Grid, is_map: bool) -> Self {
        let (rows, cols) = if is_map { MAP } else { SCREEN };
        Self { grid, rows: rows.min(grid.rows), cols: cols.min(grid.cols) }
    }

    fn place_of(&self, cell: usize) -> usize {
        let Grid { rows, cols, .. } = *self.grid;
        cell / cols * self.rows / rows * self.cols + cell % cols * self.cols / cols
    }

    fn scale(&self) -> String {
        let Grid { rows, cols, .. } = self.grid;
        format!("{rows} x {cols} cells as a map of {} x {}", self.rows, self.cols)
    }

    /// For each place, `.` for no walls, `+` for some and `#` for half or more.
    fn terrain(&self) -> Vec<char> {
        let mut counts = vec![(0, 0); self.rows * self.cols];
        for cell in (0..self.grid.cells.len()).take_while(|_| self.grid.wall.is_some()) {
            let (walls, cells) = &mut counts[self.place_of(cell)];
            (*walls, *cells) = (*walls + usize::from(self.grid.is_wall(cell)), *cells + 1);
        }
        let symbol = |(walls, cells)| match walls {
            0 => '.',
            _ if 2 * walls >= cells => '#',
            _ => '+',
        };
        counts.into_iter().map(symbol).collect()
    }
}

fn fits_screen(grid: &Grid, cell_width: usize) -> bool {
    grid.rows <= SCREEN.0 && grid.cols * cell_width <= SCREEN.1
}

/// `marked` are cells on the route, and `meaning` says what they are.
pub fn route(
    out: &mut impl Write,
    grid: &Grid,
    moves: &str,
    marked: impl IntoIterator<Item = usize>,
    meaning: &str,
) -> Result<()> {
    let mut marked = marked.into_iter().peekable();
    let has_no_marks = marked.peek().is_none();
    let key = |symbol| if has_no_marks { String::new() } else { format!(", {symbol} {meaning}") };
    let spell = |cell| if grid.is_wall(cell) { "#".into() } else { grid.cells[cell].to_string() };
    let cells = (0..grid.cells.len()).take_while(|_| fits_screen(grid, 1));
    let width =
        cells.map(|cell| spell(cell).len()).max().filter(|width| fits_screen(grid, width + 2));
    let canvas = Canvas::new(grid, width.is_none());
    if width.is_some() {
        writeln!(out, "[ ] is the route{}", key("< >"))?;
    } else {
        writeln!(out, "{}; * is the route{}", canvas.scale(), key("!"))?;
        if grid.wall.is_some() {
            writeln!(out, "# is mostly walls, + some walls")?;
        }
    }

    let (terrain, mut kinds) = (canvas.terrain(), vec![OFF_ROUTE; canvas.rows * canvas.cols]);
    grid.cells_on(moves).for_each(|cell| kinds[canvas.place_of(cell)] = ON_ROUTE);
    marked.for_each(|cell| kinds[canvas.place_of(cell)] = MARKED);
    for (place, kind) in kinds.into_iter().enumerate() {
        let ends_row = (place + 1) % canvas.cols == 0;
        let text = match width {
            None => [terrain[place], '*', '!'][kind].to_string(),
            Some(width) => {
                let closing = [if ends_row { "" } else { " " }, "]", ">"][kind];
                format!("{}{:>width$}{closing}", [' ', '[', '<'][kind], spell(place))
            }
        };
        write!(out, "{}{text}{PLAIN}{}", STYLES[kind], if ends_row { "\n" } else { "" })?;
    }
    Ok(())
}

pub fn marks(out: &mut impl Write, grid: &Grid, marks: &[u8], shows_doors: bool) -> Result<()> {
    /// Where several cells fall on one place, the first of these symbols that any has is shown.
    const SYMBOLS: [char; 6] = ['D', '!', 'o', '-', '.', '#'];
    let rank = |mark: u8| {
        let has = |bit| mark & bit != 0;
        let is_door = shows_doors && has(mark::DOOR);
        let ranks =
            [is_door, has(mark::CHOKEPOINT), has(mark::LIVE), has(mark::REACHED), !has(mark::WALL)];
        ranks.into_iter().take_while(|applies| !applies).count()
    };
    let canvas = Canvas::new(grid, !fits_screen(grid, 1));
    if !fits_screen(grid, 1) {
        writeln!(out, "{}", canvas.scale())?;
    }
    let mut ranks = vec![usize::MAX; canvas.rows * canvas.cols];
    for (cell, &mark) in marks.iter().enumerate() {
        let shown = &mut ranks[canvas.place_of(cell)];
        *shown = rank(mark).min(*shown);
    }
    let spell = |row: &[usize]| String::from_iter(row.iter().map(|&rank| SYMBOLS[rank]));
    ranks.chunks(canvas.cols).try_for_each(|row| writeln!(out, "{}", spell(row)))
}

pub fn table(out: &mut impl Write, grid: &Grid, entries: &[i64]) -> Result<()> {
    let largest = entries.iter().filter(|&&entry| entry != UNREACHABLE).max();
    let width = largest.map_or(1, |largest| largest.to_string().len());
    for (cell, &entry) in entries.iter().enumerate() {
        let after = if (cell + 1) % grid.cols == 0 { '\n' } else { ' ' };
        match entry {
            UNREACHABLE if grid.is_wall(cell) => write!(out, "{:>width$}{after}", '#')?,
            UNREACHABLE => write!(out, "{:>width$}{after}", '-')?,
            _ => write!(out, "{entry:>width$}{after}")?,
        }
    }
    Ok(())
}
