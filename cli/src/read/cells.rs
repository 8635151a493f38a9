//! Turns fields into cells, and rows of cells into rectangles.

use super::lines::Line;
use super::refusal::{Result, doubt, refuse, reserved};
use super::settings::Settings;
use super::text::end_of;
use crate::echo::quoted;
use crate::grid::{GridFile, Skipped};
use crate::number;
use crate::read::legend::Meaning;

pub struct Cells<'a> {
    pub settings: &'a Settings,
    values: Vec<i64>,
    is_wall: Vec<bool>,
    shapes: Vec<(usize, usize)>,
}

impl<'a> Cells<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, values: Vec::new(), is_wall: Vec::new(), shapes: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// The rows and columns of each grid so far.
    pub fn shapes(&self) -> &[(usize, usize)] {
        &self.shapes
    }

    /// Adds the cell that is spelt `field` and stands at `place`.
    #[inline(always)]
    pub fn add(&mut self, place: &str, field: &str) -> Result<()> {
        match self.settings.legend.meaning(field) {
            Some(meaning) => self.add_meaning(place, meaning),
            None => refuse(place, fault_of(field)),
        }
    }

    #[inline]
    pub fn add_meaning(&mut self, place: &str, meaning: Meaning) -> Result<()> {
        if self.count() == self.values.capacity().min(self.settings.max_cells) {
            self.grow(place)?;
        }
        self.values.push(if let Meaning::Value(value) = meaning { value } else { 0 });
        self.is_wall.push(meaning == Meaning::Wall);
        Ok(())
    }

    /// Grows by an eighth. Doubling could ask for far more memory than the cells need.
    #[cold]
    fn grow(&mut self, place: &str) -> Result<()> {
        if self.count() == self.settings.max_cells {
            return doubt(place, over_limit(self.settings));
        }
        let more = self.count() / 8 + 256;
        reserved(place, self.values.try_reserve_exact(more))?;
        reserved(place, self.is_wall.try_reserve_exact(more))
    }

    /// Adds `field`, which follows `last` in its row.
    #[inline(always)]
    pub fn add_after(&mut self, last: Option<&str>, field: &str) -> Result<()> {
        self.add(field, field)?;
        // Zeros that pad a cell would have padded the one before it too.
        let is_group = field.len() == 3 && field.starts_with('0') && number::are_digits(field);
        match last.filter(|last| is_group && last.len() < 3 && number::begins(last)) {
            Some(last) => {
                refuse(last, "this may have a thousands separator: remove it, or the zeros")
            }
            None => Ok(()),
        }
    }

    /// Adds the fields of `line` from `first` on. Returns how many those are.
    pub fn add_line(&mut self, line: &Line, first: usize) -> Result<usize> {
        let (before, mut last) = (self.count(), None);
        for field in line.fields().skip(first) {
            self.add_after(last.replace(field), field)?;
        }
        Ok(self.count() - before)
    }

    /// Adds every line from `body` on as a row, less its `labels`.
    pub fn add_rows<'t>(&mut self, body: Line<'t>, labels: usize) -> Result<Shape<'t>> {
        let mut shape = Shape::default();
        for row in body.onward() {
            shape.add_row(self.add_line(&row, labels)?, row.text, row.follows_blank)?;
        }
        self.end_grid(body.text, shape.rows, shape.cols)?;
        Ok(shape)
    }

    /// Makes a grid of the cells added since the last one.
    pub fn end_grid(&mut self, place: &str, rows: usize, cols: usize) -> Result<()> {
        reserved(place, self.shapes.try_reserve(1))?;
        self.shapes.push((rows, cols));
        Ok(())
    }

    /// Gives every kind of wall one value that no other cell has.
    pub fn finish(mut self, text: &str) -> Result<GridFile> {
        self.values.shrink_to_fit();
        let wall = self.is_wall.contains(&true).then(|| self.unused_value(text)).transpose()?;
        if let Some(wall) = wall {
            let walls = self.values.iter_mut().zip(&self.is_wall).filter(|(_, is_wall)| **is_wall);
            walls.for_each(|(value, _)| *value = wall);
        }
        Ok(GridFile { cells: self.values, shapes: self.shapes, wall, skipped: Skipped::default() })
    }

    /// Of the numbers from 0 to the count of cells, at least one is unused.
    fn unused_value(&self, place: &str) -> Result<i64> {
        let mut is_used = Vec::new();
        reserved(place, is_used.try_reserve_exact(self.count() + 1))?;
        is_used.resize(self.count() + 1, false);
        for &value in self.values.iter().filter(|&&value| value as u64 <= self.count() as u64) {
            is_used[value as usize] = true;
        }
        Ok(is_used.iter().take_while(|&&is_used| is_used).count() as i64)
    }
}

pub fn over_limit(settings: &Settings) -> String {
    format!("the grid is over the limit of {} cells", settings.max_cells)
}

/// Why `field` cannot be a cell.
pub fn fault_of(field: &str) -> String {
    let is_in_number =
        |each: char| each.is_ascii_digit() || each.is_whitespace() || "+-.,;'".contains(each);
    let fault = match number::parse(field) {
        Ok(id) => {
            return format!(
                "tile id {id} has no meaning: add --tile {id}=VALUE or --tile {id}=wall"
            );
        }
        _ if field.is_empty() => return "a hole: this cell is empty".into(),
        Err(number::Fault::Fraction) => "is a fraction: scale the grid to whole numbers",
        Err(number::Fault::Rounded) => "may have been rounded: write it exactly, with every digit",
        Err(number::Fault::OutOfRange) => {
            "is out of range for 64 bits; if each digit is a cell, pass --format map"
        }
        _ if field == "..." => {
            "stands for cells left out: save the whole array, as numpy.savetxt does"
        }
        _ if field.contains(char::REPLACEMENT_CHARACTER) => {
            "is not a number: the file is binary or in another encoding, so save it as CSV in UTF-8"
        }
        _ if field == "#" => {
            "is not a number; if it is a cell, pass --wall '#'; a comment is written '# like this'"
        }
        _ if field.contains('#') => {
            "is not a number; if it is a cell, give its meaning with --wall or --tile; \
             a comment is written '# like this', with a space on each side of the #"
        }
        _ if number::begins(field) && field.chars().all(is_in_number) => {
            "is not a number: use no thousands separators, decimal commas or mixed separators"
        }
        _ => "is not a number; if it is a cell, give its meaning with --wall or --tile",
    };
    format!("{} {fault}", quoted(field))
}

/// The shape of a grid whose rows come one by one.
#[derive(Default)]
pub struct Shape<'a> {
    pub rows: usize,
    pub cols: usize,
    /// A block is a run of rows with no blank line. These are the lengths of the last two.
    blocks: [usize; 2],
    block_start: &'a str,
    second_grid: Option<&'a str>,
}

impl<'a> Shape<'a> {
    pub fn add_row(&mut self, length: usize, row: &'a str, follows_blank: bool) -> Result<()> {
        if self.rows == 0 {
            self.cols = length;
        }
        if follows_blank {
            (self.blocks, self.block_start) = ([self.blocks[1], 0], row);
        }
        self.rows += 1;
        self.blocks[1] += 1;
        if self.blocks.iter().all(|&rows| rows > 1) {
            self.second_grid.get_or_insert(self.block_start);
        }
        match self.cols {
            0 => refuse(end_of(row), "no grid: the first row has no cells"),
            cols if cols == length => Ok(()),
            cols => refuse(
                end_of(row),
                format!("ragged rows: this row has a length of {length}, and the first of {cols}"),
            ),
        }
    }

    /// A blank line between blocks of two or more rows may divide two grids.
    pub fn check_is_one_grid(&self) -> Result<()> {
        let why = "a second grid may begin here (give it a file of its own), \
                   or the first go on (remove the blank line)";
        self.second_grid.map_or(Ok(()), |place| doubt(place, why))
    }
}
