//! The options for solving grid files.

use crate::findings::Request;
use crate::number;
use crate::read::legend::{Legend, Meaning};
use crate::read::{Count, Format, Settings, plain_text};
use clap::Args;
use std::path::PathBuf;

const MAX_CELLS: usize = 50_000_000;

#[derive(Args)]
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
    max_health: Option<i64>,
    /// Subtract cells from health instead of adding them
    #[arg(long)]
    costs: bool,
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
    needs: bool,
    /// Also print the least start health of any route through each cell
    #[arg(long)]
    via: bool,
    /// Also say whether he makes it from N, and draw the live cells or the doors
    #[arg(long, value_name = "N", value_parser = health)]
    start_health: Option<i64>,
    /// Also say what this route of R and D needs and whether it is a best one, and draw it
    #[arg(long, value_name = "MOVES")]
    pub route: Option<String>,
    /// Also find the fewest walls to open so that he makes it, from --start-health if it is given
    #[arg(long)]
    mend: bool,
    /// Print one JSON object on a line for each grid
    #[arg(long)]
    pub json: bool,
}

impl Options {
    pub fn request(&self) -> Request<'_> {
        Request {
            max_health: self.max_health,
            has_costs: self.costs,
            start_health: self.start_health,
            route: self.route.as_deref(),
            wants_mend: self.mend,
            wants_needs: self.needs,
            wants_via: self.via,
        }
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
