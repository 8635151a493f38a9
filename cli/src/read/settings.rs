//! What the options say about how to read a file.

use crate::read::legend::Legend;
use clap::ValueEnum;

pub struct Settings {
    pub legend: Legend,
    pub format: Option<Format>,
    pub header: Count,
    pub index: Count,
    pub max_health: Option<i64>,
    pub has_costs: bool,
    pub max_cells: usize,
}

/// The formats that do not announce themselves.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A row of cells to a line
    Rows,
    /// A judge's input: a size, and then the cells
    Judge,
    /// A character for each cell
    Map,
}

/// What `--header` or `--index` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Unknown,
    /// The option has no number, which means 1.
    Implied,
    Given(usize),
}

impl Count {
    pub fn known(self) -> Option<usize> {
        match self {
            Self::Unknown => None,
            Self::Implied => Some(1),
            Self::Given(count) => Some(count),
        }
    }

    pub fn or_zero(self) -> usize {
        self.known().unwrap_or(0)
    }
}
