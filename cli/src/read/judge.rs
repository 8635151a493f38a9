//! A judge's input: `n` and a square, or `rows cols` and the cells, perhaps after a count of grids.

use super::cells::Cells;
use super::lines::Line;
use super::text::{Result, end_of, refuse};
use crate::number;

/// The numbers of a line that has `N`, each of which could be a count or a side.
fn sizes<const N: usize>(line: &Line) -> Option<[usize; N]> {
    let mut fields = line.fields();
    let mut sizes = [0; N];
    for size in &mut sizes {
        *size =
            number::parse(fields.next()?).ok().filter(|size| (1..1 << 31).contains(size))? as usize;
    }
    fields.next().is_none().then_some(sizes)
}

/// The side, if `line` gives that of a square.
fn side_of_square(line: &Line) -> Option<usize> {
    let ([side], next) = (sizes(line)?, line.next()?);
    let is_square = match (side, sizes::<2>(&next)) {
        // A 2 may also be a count of grids, but two grids take more than two lines.
        (2, Some(_)) => next.next().is_some_and(|last| last.width() == 2 && last.next().is_none()),
        _ => {
            side > 1 && [side, side.saturating_mul(side)].contains(&next.width()) && next.is_row(0)
        }
    };
    is_square.then_some(side)
}

/// A line is taken as a size or a count only if it could not be the first row of a plain grid.
pub fn begins(line: &Line) -> bool {
    if sizes::<2>(line).is_some() {
        return line.next().is_some_and(|next| next.width() != 2 && next.is_row(0));
    }
    let is_count =
        sizes::<1>(line).is_some() && line.next().as_ref().and_then(sizes::<2>).is_some();
    is_count || side_of_square(line).is_some()
}

/// Reads every grid. Returns the first line of cells.
pub fn read<'a>(first: Line<'a>, cells: &mut Cells) -> Result<Line<'a>> {
    let square = side_of_square(&first).map(|side| [side; 2]);
    let count = sizes(&first).filter(|_| square.is_none()).map(|[count]| count);
    let mut next = if count.is_some() { first.next() } else { Some(first) };
    let first_row = next.and_then(|sizes| sizes.next()).unwrap_or(first);
    for done in 0..count.unwrap_or(1) {
        let Some((line, shape)) = next.and_then(|line| Some((line, square.or(sizes(&line))?)))
        else {
            let count = count.unwrap_or(1);
            let why = format!("{count} grids are declared, but {done} follow, each under its size");
            return refuse(next.unwrap_or(first).text, why);
        };
        next = read_grid(line, shape, cells)?;
    }
    match next {
        Some(line) => refuse(line.text, "this line is beyond what is declared"),
        None => Ok(first_row),
    }
}

/// Reads the cells below the line that declares their shape. Returns the line after them.
fn read_grid<'a>(
    mut last: Line<'a>,
    [rows, cols]: [usize; 2],
    cells: &mut Cells,
) -> Result<Option<Line<'a>>> {
    let area = rows.saturating_mul(cols);
    let mismatch = |line: Line, how: &str| {
        let why = format!("ragged rows, or a wrong size: {rows} x {cols} is declared, but {how}");
        refuse(end_of(line.text), why)
    };
    cells.check_room(last.text, area)?;
    // A row to a line, or all the cells on one, or each on its own.
    let width = last.next().map(|line| line.width());
    let per_line = width.filter(|width| [1, area].contains(width)).unwrap_or(cols);
    for _ in 0..area / per_line {
        let Some(line) = last.next() else { return mismatch(last, "the cells end here") };
        if cells.add_line(&line, 0)? != per_line {
            return mismatch(line, "this line has another length");
        }
        last = line;
    }
    cells.shapes.push((rows, cols));
    Ok(last.next())
}
