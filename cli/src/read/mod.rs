//! From the bytes of a file to its grids. A file has one reading, or it is refused.
//!
//! This finds which form a file has, and each form has a file here. `doubts.rs` refuses the files
//! that could be read in two ways.

mod brackets;
mod cells;
mod comments;
mod doubts;
mod esri;
mod json;
mod judge;
mod labels;
mod lines;
mod map;
mod rows;
mod text;

pub use text::plain_text;

use crate::grid::GridFile;
use crate::legend::Legend;
use crate::number;
use cells::Cells;
use lines::{Line, Splitter};
use text::{Refusal, Result, refuse};

/// Without a limit, a huge file of words would take long to refuse.
const MAX_TITLES: usize = 10_000;
const EXPORT_LAYER: &str = "export the layer as CSV, and give its ids with --tile";

/// What `--header` or `--index` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Unknown,
    /// The option has no number, which means 1.
    Implied,
    Given(usize),
}

impl Count {
    fn known(self) -> Option<usize> {
        match self {
            Self::Unknown => None,
            Self::Implied => Some(1),
            Self::Given(count) => Some(count),
        }
    }

    fn or_zero(self) -> usize {
        self.known().unwrap_or(0)
    }
}

pub struct Settings {
    pub legend: Legend,
    pub header: Count,
    pub index: Count,
    pub has_cap: bool,
    pub has_costs: bool,
    pub max_cells: usize,
}

/// The grids, or the place and the cause of a refusal.
pub fn grids(bytes: &[u8], settings: &Settings) -> std::result::Result<GridFile, String> {
    let text = plain_text(encoding_rs::UTF_8.decode(bytes).0);
    let mut cells = Cells::new(settings);
    read_form(&text, settings, &mut cells).map_err(|refusal: Refusal| refusal.in_text(&text))?;
    Ok(cells.finish())
}

fn read_form(text: &str, settings: &Settings, cells: &mut Cells) -> Result<()> {
    refuse_too_many_lines(text, settings, cells)?;
    doubts::mistyped_wall(text, &settings.legend)?;
    let splitter = Splitter::new(text, &settings.legend);
    let after_header = splitter.lines().skip(settings.header.or_zero());
    let head = Vec::from_iter(after_header.take_while(|line| !line.is_row(0)).take(MAX_TITLES));
    refuse_other_formats(&head, &settings.legend)?;

    let first = splitter.lines().next();
    let is_not_rows = |form: &str| match settings.header.or_zero() + settings.index.or_zero() {
        0 => Ok(()),
        _ => refuse(text, format!("--header and --index are for rows of text, not {form}")),
    };
    if let Some(line) = first.filter(|line| json::begins_object(line.onward_text())) {
        is_not_rows("JSON")?;
        let rows = json::find_grid(line.onward_text(), &splitter, settings)?;
        brackets::read_grid(rows, &splitter, cells).map(drop)
    } else if let Some(&line) = head.iter().find(|line| esri::begins(line)) {
        is_not_rows("an ESRI grid")?;
        esri::read(line, settings, cells)
    } else if let Some((titles, opening)) = brackets::find(&head, &splitter) {
        is_not_rows("brackets")?;
        brackets::read(titles, opening, &splitter, cells)
    } else if map::is_map(&splitter) {
        map::read(&splitter.for_map(), settings, cells)
    } else {
        rows::read(&splitter, settings, cells)
    }
}

/// Short lines are the slowest to read up to the limit, so they are counted first.
fn refuse_too_many_lines(text: &str, settings: &Settings, cells: &Cells) -> Result<()> {
    // Every row has a cell, and at most one line above it that gives a size.
    let most = 2 * settings.max_cells + MAX_TITLES;
    if text.len() <= 2 * most {
        return Ok(());
    }
    let starts = text.as_bytes().windows(2);
    let lines = starts.filter(|pair| (pair[0] == b'\n') & pair[1].is_ascii_digit()).count();
    cells.check_room(text, if lines > most { lines } else { 0 })
}

/// Formats that are not read, and whose headers would otherwise pass as titles.
fn refuse_other_formats(head: &[Line], legend: &Legend) -> Result<()> {
    let Some(first) = head.first() else { return Ok(()) };
    let (text, mut words) = (first.text.trim_start(), first.text.split_whitespace());
    let has_line = |start: &str| head.iter().any(|line| line.text.starts_with(start));
    let format = if text.starts_with('<') && text.contains('>') && !legend.has_word("<") {
        format!("XML, such as a Tiled map: {EXPORT_LAYER}")
    } else if text.starts_with("%%MatrixMarket") {
        "a Matrix Market file: load it with scipy.io.mmread, and save the array as CSV".into()
    } else if has_line("north:") && has_line("south:") {
        "a GRASS grid: export it as an ESRI grid, with r.out.gdal format=AAIGrid".into()
    } else if matches!(words.next().map(str::as_bytes), Some([b'P', b'1'..=b'7']))
        && words.next().is_none_or(number::is_number)
    {
        "a Netpbm image, such as PGM: load it with Pillow, and save the array as CSV".into()
    } else {
        return Ok(());
    };
    refuse(text, format!("this is {format}"))
}
