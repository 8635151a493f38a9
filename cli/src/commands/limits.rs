//! The options that `check` and `tests` share.

use crate::cases::Limits;
use clap::{Args, value_parser};

#[derive(Args)]
pub struct LimitOptions {
    /// The most rows, and the most columns, up to 1000
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u16).range(1..=1000))]
    max_side: u16,
    /// The least value of a cell
    #[arg(long, value_name = "N", default_value_t = -1000, allow_negative_numbers = true)]
    min_cell: i32,
    /// The greatest value of a cell
    #[arg(long, value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    max_cell: i32,
}

impl LimitOptions {
    pub fn limits(&self) -> Result<Limits, String> {
        let Self { max_side, min_cell, max_cell } = *self;
        if min_cell > max_cell {
            return Err(format!("--min-cell, {min_cell}, is above --max-cell, {max_cell}"));
        }
        Ok(Limits {
            max_side: max_side.into(),
            min_cell: min_cell.into(),
            max_cell: max_cell.into(),
        })
    }
}
