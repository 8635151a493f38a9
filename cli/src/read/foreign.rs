//! Formats that are not read, and whose first lines would otherwise pass as titles or as rows.

use super::refusal::{Result, refuse};
use super::text::onward;
use crate::number;
use crate::read::legend::Legend;

/// `head` is the titles of `text`, and the line after them.
pub fn check(text: &str, head: &[&str], legend: &Legend) -> Result<()> {
    if let Some(at) = text.find('\0') {
        let why = "the file is binary, such as a workbook, or in another encoding: \
                   save it as CSV in UTF-8";
        return refuse(&text[at..], why);
    }
    if let Some(bar) = head.iter().find_map(|line| markdown_bar(text, line, legend)) {
        return refuse(bar, "this is a Markdown table: write its cells as CSV");
    }
    if let Some(line) = head.iter().find(|line| is_printed_by_r(line)) {
        return refuse(line, "this is a matrix as R prints it: save it with write.csv");
    }
    let Some(first) = head.first().map(|line| line.trim_start()) else { return Ok(()) };
    let mut words = first.split_whitespace();
    let has_line = |start: &str| head.iter().any(|line| line.starts_with(start));
    let format = if first.starts_with('<') && first.contains('>') && !legend.has_character('<') {
        "XML, such as a Tiled map: export the layer as CSV, and give its ids with --tile"
    } else if first.starts_with('{') && text.contains("\"tilelayer\"") {
        "a Tiled map: export the layer as CSV, and give its ids with --tile"
    } else if first.starts_with("%%MatrixMarket") {
        "a Matrix Market file: load it with scipy.io.mmread, and save the array as CSV"
    } else if has_line("north:") && has_line("south:") {
        "a GRASS grid: export it as an ESRI grid, with r.out.gdal format=AAIGrid"
    } else if first == "DSAA" {
        "a Surfer grid: convert it to an ESRI grid, with gdal_translate -of AAIGrid"
    } else if matches!(words.next().map(str::as_bytes), Some([b'P', b'1'..=b'7']))
        && words.next().is_none_or(number::is_number)
    {
        "a Netpbm image, such as PGM: load it with netpbmfile.imread, and save the array as CSV"
    } else {
        return Ok(());
    };
    refuse(first, format!("this is {format}"))
}

/// The first `|` of `line`, if the line below it is the rule under a Markdown table's header.
fn markdown_bar<'a>(text: &str, line: &'a str, legend: &Legend) -> Option<&'a str> {
    let bar = line.find('|').filter(|_| !legend.has_character('|'))?;
    let rule = onward(text, line).lines().nth(1)?;
    let is_rule =
        rule.contains('|') && rule.contains('-') && rule.chars().all(|each| "|-: ".contains(each));
    is_rule.then(|| &line[bar..])
}

/// R prints `[,1]` above a column that has no name, and `[1,]` before such a row.
fn is_printed_by_r(line: &str) -> bool {
    let mut words = line.split_whitespace();
    match words.next() {
        Some("[1,]") => words.next().is_some_and(|cell| !cell.starts_with(['[', ']', ','])),
        first => first == Some("[,1]"),
    }
}
