//! Collects fields as cells, and gives ids their meanings.

use super::lines::Line;
use super::text::{Result, end_of, fault_of, refuse};
use super::{Settings, doubts};
use crate::grid::GridFile;
use crate::legend::Meaning;
use crate::number;

pub struct Cells<'a> {
    settings: &'a Settings,
    values: Vec<i64>,
    is_wall: Vec<bool>,
    pub shapes: Vec<(usize, usize)>,
    /// The separator between cells, once one has been seen. A tab counts as a space.
    separator: Option<char>,
}

impl<'a> Cells<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            values: Vec::new(),
            is_wall: Vec::new(),
            shapes: Vec::new(),
            separator: None,
        }
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// Refuses `more` cells, at `place`, if they would pass the limit.
    #[inline]
    pub fn check_room(&self, place: &str, more: usize) -> Result<()> {
        let limit = self.settings.max_cells;
        if more > limit - self.count() {
            return refuse(place, format!("the grid is over the limit of {limit} cells"));
        }
        Ok(())
    }

    #[inline]
    pub fn add(&mut self, field: &str) -> Result<()> {
        let legend = &self.settings.legend;
        let meaning = match number::parse(field) {
            Ok(number) => match legend.numbers.get(&number) {
                Some(&meaning) => meaning,
                None if !legend.are_numbers_ids => Meaning::Value(number),
                None => {
                    let remedy = format!("add --tile {number}=VALUE or --tile {number}=wall");
                    return refuse(field, format!("tile id {number} has no meaning: {remedy}"));
                }
            },
            Err(_) => match legend.words.get(field) {
                Some(&meaning) => meaning,
                None => return refuse(field, fault_of(field)),
            },
        };
        self.add_meaning(field, meaning)
    }

    #[inline]
    pub fn add_meaning(&mut self, place: &str, meaning: Meaning) -> Result<()> {
        self.check_room(place, 1)?;
        self.values.push(if let Meaning::Value(value) = meaning { value } else { 0 });
        self.is_wall.push(meaning == Meaning::Wall);
        Ok(())
    }

    /// Adds `field`, which follows `last` in its row.
    #[inline]
    pub fn add_after(&mut self, last: Option<&str>, field: &str) -> Result<()> {
        self.add(field)?;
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
        doubts::thousands(line)?;
        if self.count() - before > 1 {
            self.check_separator(end_of(line.field(first)), line.separator)?;
        }
        Ok(self.count() - before)
    }

    pub fn check_separator(&mut self, place: &str, separator: char) -> Result<()> {
        let kind = if separator == '\t' { ' ' } else { separator };
        if *self.separator.get_or_insert(kind) != kind {
            return refuse(place, "mixed separators: use one kind, and none within numbers");
        }
        Ok(())
    }

    /// Gives every kind of wall one value that no other cell has.
    pub fn finish(mut self) -> GridFile {
        let wall = self.is_wall.contains(&true).then(|| {
            // Of the numbers from 0 to the count of cells, at least one is free.
            let mut is_used = vec![false; self.count() + 1];
            for &value in
                self.values.iter().filter(|&&value| value as u64 <= self.values.len() as u64)
            {
                is_used[value as usize] = true;
            }
            let wall = is_used.iter().take_while(|&&is_used| is_used).count() as i64;
            for (value, _) in
                self.values.iter_mut().zip(&self.is_wall).filter(|(_, is_wall)| **is_wall)
            {
                *value = wall;
            }
            wall
        });
        GridFile { cells: self.values, shapes: self.shapes, wall }
    }
}

/// The shape of a grid whose rows come one by one.
#[derive(Default)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    /// `end` is the place where the row ends.
    pub fn add_row(&mut self, length: usize, end: &str) -> Result<()> {
        if self.rows == 0 {
            self.cols = length;
        }
        self.rows += 1;
        match self.cols {
            0 => refuse(end, "no grid: the first row is empty"),
            cols if cols == length => Ok(()),
            cols => refuse(
                end,
                format!("ragged rows: this row has a length of {length}, and the first of {cols}"),
            ),
        }
    }

    pub fn finish(self, cells: &mut Cells) {
        cells.shapes.push((self.rows, self.cols));
    }
}
