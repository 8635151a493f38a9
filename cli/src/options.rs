//! The command line.

use crate::echo::escaped;
use crate::legend::{Legend, Meaning};
use crate::number;
use crate::read::{Count, Format, Settings, plain_text};
use clap::Parser;
use std::path::PathBuf;

const MAX_CELLS: usize = 50_000_000;

/// Finds the least health that crosses a grid, and the route.
#[derive(Parser)]
#[command(name = "dungeon", version, args_override_self = true, allow_negative_numbers = true)]
#[command(
    after_help = "Exits 0 when solved, 1 where he cannot make it, and 2 on bad input. For several files, it is the highest of these."
)]
pub struct Options {
    /// Rows of whole numbers, [[1,2],[3,4]], JSON, a judge's input, an ESRI grid or a map of
    /// characters, with at most 50000000 cells. With - or nothing, standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Cells that are this number or word cannot be entered. May be repeated
    #[arg(long, value_name = "ID", value_parser = wall, allow_hyphen_values = true)]
    wall: Vec<String>,
    /// Cells that are this number or word are worth VALUE, which may be "wall". If one number has a
    /// --tile, every number needs a --tile or a --wall
    #[arg(long, value_name = "ID=VALUE", value_parser = tile, allow_hyphen_values = true)]
    tile: Vec<(String, Meaning)>,
    /// Health never exceeds N
    #[arg(long, value_name = "N", value_parser = health)]
    pub max_health: Option<i64>,
    /// Subtract cells from health instead of adding them
    #[arg(long)]
    pub costs: bool,
    /// Read the text in this format alone, where it could be in two
    #[arg(long, hide_possible_values = true, value_name = "rows|judge|map")]
    format: Option<Format>,
    /// The first line, or the first N, are not cells; 0 for none
    #[arg(long, value_name = "N", require_equals = true)]
    header: Option<Option<usize>>,
    /// The first column, or the first N, are row labels; 0 for none
    #[arg(long, value_name = "N", require_equals = true)]
    index: Option<Option<usize>>,
    /// Also print the health needed on entering each cell
    #[arg(long)]
    pub needs: bool,
    /// Also print the least start health of any route through each cell
    #[arg(long)]
    pub via: bool,
    /// Also say whether he makes it from N, and draw the live cells or the doors
    #[arg(long, value_name = "N", value_parser = health)]
    pub start_health: Option<i64>,
    /// Also say what this route of R and D needs and whether it is a best one, and draw it
    #[arg(long, value_name = "MOVES")]
    pub route: Option<String>,
    /// Also find the fewest walls to open so that he makes it, from --start-health if it is given
    #[arg(long)]
    pub mend: bool,
    /// Print one JSON object on a line for each grid
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// Exits where the command line is wrong, or asks for help.
    pub fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // The message repeats the argument at fault, so it is made again from escaped ones.
            let arguments = std::env::args_os().map(|each| escaped(&each.to_string_lossy()));
            Self::try_parse_from(arguments).err().unwrap_or(error).exit()
        })
    }

    /// How to read the file, unless the options contradict each other.
    pub fn settings(&self) -> Result<Settings, String> {
        if self.max_health.is_some() && self.start_health > self.max_health {
            return Err("--start-health is above --max-health, where he cannot start".into());
        }
        let count = |given| match given {
            None => Count::Unknown,
            Some(None) => Count::Implied,
            Some(Some(count)) => Count::Given(usize::min(count, MAX_CELLS)),
        };
        Ok(Settings {
            legend: Legend::new(&self.wall, &self.tile)?,
            format: self.format,
            header: count(self.header),
            index: count(self.index),
            max_health: self.max_health,
            has_costs: self.costs,
            max_cells: MAX_CELLS,
        })
    }
}

fn wall(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || text.starts_with("--") {
        return Err("it needs a whole number or a word; in a shell, put '#' in quotes");
    }
    Ok(plain_text(text))
}

fn tile(text: &str) -> Result<(String, Meaning), &'static str> {
    let fault = "it needs ID=VALUE or ID=wall, with a whole VALUE that fits in 64 bits";
    match plain_text(text).rsplit_once('=') {
        None | Some(("", _)) => Err(fault),
        Some((id, "wall")) => Ok((id.into(), Meaning::Wall)),
        Some((id, value)) => Ok((id.into(), Meaning::Value(number::parse(value).or(Err(fault))?))),
    }
}

fn health(text: &str) -> Result<i64, &'static str> {
    let health = number::parse(text).ok().filter(|&health| health >= 1);
    health.ok_or("it needs a whole number of at least 1 that fits in 64 bits")
}
