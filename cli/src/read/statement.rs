//! The code around a list in brackets. It is skipped, so it must not change what the list means.

use super::refusal::{Result, refuse};
use crate::echo::quoted;
use crate::number;

const OPERATORS: [char; 8] = ['-', '+', '*', '/', '%', '@', '^', '~'];
/// Functions that keep the cells of the list that they are given.
const WRAPPERS: [&str; 7] = ["", "array", "asarray", "matrix", "tensor", "DataFrame", "print"];
/// Functions whose argument is the grid to solve, whatever is done with their result.
const SOLVERS: [&str; 5] = ["calculateMinimumHP", "min_health", "minHealth", "route", "solve"];

/// The text that leads up to a list, such as `int cells[2][3] = `.
pub struct Statement<'a> {
    text: &'a str,
    /// Whether the list is in braces, as in C, C++, Java and Go.
    has_braces: bool,
}

impl<'a> Statement<'a> {
    /// Finds the statement at the end of `before`, and the lines above it that are no part of it.
    pub fn split(before: &'a str, has_braces: bool) -> (&'a str, Self) {
        let start_of_line = |text: &str| text.rfind('\n').map_or(0, |at| at + 1);
        let mut start = start_of_line(before);
        loop {
            let above = before[..start].trim_ascii_end();
            let line = &above[start_of_line(above)..];
            let goes_on = line.ends_with(['=', '(', '\\'])
                || (line.ends_with(OPERATORS) && (line.contains('=') || line.ends_with(" *")))
                || (has_braces && line.ends_with(']') && line.contains("]["));
            if !goes_on {
                return (&before[..start], Self { text: &before[start..], has_braces });
            }
            start = above.len() - line.len();
        }
    }

    /// Refuses a sign, a factor or a function that is applied to the list.
    pub fn check_is_plain(&self) -> Result<()> {
        let text = self.text;
        // The operator of `grid -= ` is part of the value.
        let start = text.rfind('=').map(|at| text[..at].trim_end_matches(OPERATORS).len());
        let value = &text[start.or(text.rfind(':')).unwrap_or(0)..];
        let mut callees = value.rsplit('(').skip(1).map(|before| {
            let before = before.trim_ascii_end();
            &before[before
                .trim_end_matches(|each: char| each.is_alphanumeric() || each == '_')
                .len()..]
        });
        if callees.clone().next().is_some_and(|innermost| SOLVERS.contains(&innermost)) {
            return Ok(());
        }
        // Before braces, a name and a parenthesis declare a variable.
        let function = callees.find(|name| !self.has_braces && !WRAPPERS.contains(name));
        value.matches(OPERATORS).next().or(function).map_or(Ok(()), refuse_change)
    }

    /// Refuses a declared size that is not that of the `shapes` which were read. C and Go fill the
    /// rest of such an array with zeros.
    pub fn check_size(&self, shapes: &[(usize, usize)]) -> Result<()> {
        let Some(&(rows, cols)) = shapes.first().filter(|_| self.has_braces) else { return Ok(()) };
        // Both go from the last dimension to the first: `[2][3]`, and `array<array<int, 3>, 2>`.
        let in_brackets = self.text.rsplit('[').filter_map(|part| Some(part.split_once(']')?.0));
        let in_angles =
            self.text.rsplit_once('>').into_iter().flat_map(|(text, _)| text.split('>'));
        let in_brackets = in_brackets.flat_map(|sizes| sizes.rsplit(','));
        let in_angles = in_angles.filter_map(|part| part.rsplit(',').next());
        let found = [cols, rows, shapes.len()];
        for (size, found) in in_brackets.zip(found).chain(in_angles.zip(found)) {
            let size = size.trim_ascii();
            if number::parse(size).is_ok_and(|size| size != found as i64) {
                let why = format!("a size of {} is declared, but the grid is", quoted(size));
                return refuse(size, format!("{why} {rows} x {cols}: correct one or the other"));
            }
        }
        Ok(())
    }
}

/// Refuses an operator or a method that follows the list, or a parenthesis around it, as in
/// `array([[1]], dtype=int).T`. `after` is the text up to the next list.
pub fn check_after(after: &str) -> Result<()> {
    // A call may close on a later line, but the prose below a list may have parentheses too.
    let mut lines = after.split_inclusive('\n');
    let mut length = lines.next().map_or(0, str::len);
    while after[..length].trim_ascii_end().ends_with(',') {
        let Some(line) = lines.next() else { break };
        length += line.len();
    }
    // A full stop or the marks of Markdown may end the line.
    let code = after[..length].trim_ascii_end().trim_end_matches(['.', '*', '`']);
    let mut operators = code.split(')').map(str::trim_ascii_start).filter(|part| {
        !part.starts_with("//") && (part.starts_with(OPERATORS) || part.starts_with(['.', '[']))
    });
    operators.next().map_or(Ok(()), refuse_change)
}

fn refuse_change<T>(code: &str) -> Result<T> {
    let why = "may change the cells in the brackets: write out the result, or remove it";
    refuse(code, format!("{} {why}", quoted(code)))
}
