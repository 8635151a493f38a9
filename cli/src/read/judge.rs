//! A judge's input: grids that each follow their size, all divided by spaces.

use super::cells::{Cells, fault_of, over_limit};
use super::lines::{Line, Splitter};
use super::refusal::{Kind, Result, better, doubt, no_grid, refuse, refuse_declared};
use super::settings::Settings;
use super::text::end_of;
use super::titles::{Head, first_word};
use crate::grid::GridFile;
use crate::number;
use crate::read::legend::Legend;

/// How the size of each grid is written.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    RowsAndColumns,
    Side,
    OnTwoLines,
}

/// Where a grid's cells are.
#[derive(Clone, Copy)]
struct Block<'a> {
    rows: usize,
    cols: usize,
    first: Line<'a>,
    /// The fields of the first line that are its size.
    size_fields: usize,
    cells_per_line: usize,
}

pub fn read(text: &str, settings: &Settings) -> Result<GridFile> {
    if settings.index.or_zero() > 0 {
        return refuse(text, "--index is for rows of text, not a judge's input");
    }
    let splitter = Splitter::new(text, ' ');
    let head = Head::new(splitter.lines(), settings, |_| false)?;
    let is_size = |first: &Line| leading::<1>(first).is_some_and(|[size]| size > 0);
    let Some(first) = head.body.filter(|first| is_size(first) && is_divided_by_spaces(*first))
    else {
        let place = head.body.map_or(end_of(text), |line| line.text);
        return no_grid(place, "no grid: a judge's input is a size and cells, divided by spaces");
    };

    let mut outcome = no_grid(first.text, "no grid: this size does not suit the cells that follow");
    // A lone number on the first line may be the count of grids.
    for count in alone(&first).map(|[count]| Some(count)).into_iter().chain([None]) {
        for size in [Size::RowsAndColumns, Size::Side, Size::OnTwoLines] {
            outcome = match (outcome, read_layout(&head, first, size, count, settings)) {
                (Ok(one), Ok(other)) if one != other => {
                    let why = "this may be a size or a count of grids: \
                               write each size as 'rows cols', and the cells a row to a line";
                    return doubt(first.text, why);
                }
                (_, Err(refusal)) if refusal.kind == Kind::Doubt => return Err(refusal),
                (one, other) => better(one, other),
            };
        }
    }
    outcome
}

/// Tabs will do too, unless they mark a cell of a sheet as empty.
fn is_divided_by_spaces(first: Line) -> bool {
    let has_hole = |Line { text, .. }| {
        (text.starts_with('\t') || text.contains("\t\t")) && !text.contains(' ')
    };
    let has_holes = first.splitter.text.contains('\t') && first.onward().any(has_hole);
    !has_holes && first.next().is_none_or(|second| !second.text.contains([',', ';']))
}

fn read_layout(
    head: &Head,
    first: Line,
    size: Size,
    count: Option<usize>,
    settings: &Settings,
) -> Result<GridFile> {
    // Most layouts fail on the number of lines alone, which takes no memory to find.
    if let Err(mut refusal) = for_each_block(first, size, count, settings, |_| Ok(())) {
        // No cell has been read yet. Where the text begins as rows do, their refusal tells more.
        if settings.format.is_none()
            && first.next().is_some_and(|next| next.width() == first.width())
        {
            refusal.kind = Kind::NoGrid;
        }
        return Err(refusal);
    }
    let (mut cells, mut width) = (Cells::new(settings), None);
    for_each_block(first, size, count, settings, |block| {
        width.get_or_insert(block.cells_per_line);
        for line in block.first.onward().take(block.rows * block.cols / block.cells_per_line) {
            if cells.add_line(&line, block.size_fields)? != block.cells_per_line {
                return mismatch(&line, block.rows, block.cols, "this line has another length");
            }
        }
        cells.end_grid(block.first.text, block.rows, block.cols)
    })?;
    width.map_or(Ok(()), |width| head.check(width..=width, settings, " --format judge"))?;
    Ok(cells.finish(first.text)?.skipping(head.count, 0))
}

/// With no `count`, the grids run up to a size of 0. Sizes written `rows cols` may also run to the
/// end of the text. A lone number is too like a cell for that.
fn for_each_block<'a>(
    first: Line<'a>,
    size: Size,
    count: Option<usize>,
    settings: &Settings,
    mut visit: impl FnMut(Block<'a>) -> Result<()>,
) -> Result<()> {
    let mut next = if count.is_some() { first.next() } else { Some(first) };
    for done in 0..count.unwrap_or(usize::MAX) {
        let may_end = next.map_or(done == 1 || size == Size::RowsAndColumns, |line| is_zero(&line));
        if count.is_none() && may_end {
            next = next.and_then(|zero| zero.next());
            break;
        }
        let is_only_grid = count.is_none() && done == 0;
        let found = next.and_then(|line| find_block(line, size, is_only_grid, &settings.legend));
        let Some(found) = found else {
            let place = next.map_or(end_of(first.splitter.text), |line| line.text);
            let why = match count {
                _ if done == 0 => return no_grid(place, "no size"),
                None if next.is_some() => break,
                None => return refuse(place, "a size, or 0, is expected here"),
                Some(count) => format!("{count} grids are declared, but {done} follow"),
            };
            return refuse_declared(first.text, place, why);
        };
        let block = found?;
        let area = block.rows.saturating_mul(block.cols);
        if area > settings.max_cells {
            return refuse(block.first.text, over_limit(settings));
        }
        visit(block)?;
        let lines = area / block.cells_per_line;
        let (found, last) =
            (1..=lines).zip(block.first.onward()).last().unwrap_or((1, block.first));
        if found < lines {
            return mismatch(&last, block.rows, block.cols, "the cells end here");
        }
        next = last.next();
    }
    next.map_or(Ok(()), |line| refuse(line.text, "this line is beyond what is declared"))
}

/// The grid whose size begins at `line`. `None` if there is no such size.
fn find_block<'a>(
    line: Line<'a>,
    size: Size,
    is_only_grid: bool,
    legend: &Legend,
) -> Option<Result<Block<'a>>> {
    let ([rows, cols], last, size_fields) = match size {
        Size::RowsAndColumns => (leading(&line)?, line, 2),
        Size::Side => ([leading::<1>(&line)?[0]; 2], line, 1),
        Size::OnTwoLines => {
            let second = line.next()?;
            ([alone::<1>(&line)?[0], alone::<1>(&second)?[0]], second, 1)
        }
    };
    let area = Some(rows.saturating_mul(cols)).filter(|&area| area > 0)?;
    if last.fields().nth(size_fields).is_some() {
        let cells = last.fields().skip(size_fields).take(area.saturating_add(1));
        let is_all = is_only_grid && last.next().is_none() && cells.count() == area;
        return is_all.then_some(Ok(Block {
            rows,
            cols,
            first: last,
            size_fields,
            cells_per_line: area,
        }));
    }
    let Some(first) = last.next() else {
        return Some(mismatch(&last, rows, cols, "the cells end here"));
    };
    // A row to a line, or all the cells on one, or each on its own.
    Some(match first.width() {
        width if [cols, area, 1].contains(&width) => {
            Ok(Block { rows, cols, first, size_fields: 0, cells_per_line: width })
        }
        _ => match first_word(&first, 0, legend) {
            Some(word) => refuse(word, fault_of(word)),
            None => mismatch(&first, rows, cols, "this line has another length"),
        },
    })
}

/// The first `N` fields, if each could be a count or a side.
fn leading<const N: usize>(line: &Line) -> Option<[usize; N]> {
    let (mut fields, mut sizes) = (line.fields(), [0; N]);
    for size in &mut sizes {
        *size = usize::try_from(number::parse(fields.next()?).ok()?).ok()?;
    }
    Some(sizes)
}

/// The same, if the line has no other field.
fn alone<const N: usize>(line: &Line) -> Option<[usize; N]> {
    leading(line).filter(|_| line.fields().nth(N).is_none())
}

fn is_zero(line: &Line) -> bool {
    alone(line) == Some([0]) || alone(line) == Some([0, 0])
}

fn mismatch<T>(line: &Line, rows: usize, cols: usize, how: &str) -> Result<T> {
    let why = format!("ragged rows, or a wrong size: {rows} x {cols} is declared, but {how}");
    refuse(end_of(line.text), why)
}
