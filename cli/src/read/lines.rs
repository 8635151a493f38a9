//! Splits the text into lines and fields, leaving out comments and blank lines.
//!
//! Each line has its own separator, since a title need not have that of the rows. A field is a part
//! of the text, so it takes no memory, and a refusal can point at it.

use super::comments;
use crate::legend::Legend;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::cell::RefCell;
use std::iter::{from_fn, successors};

/// A line's separator is the first of these that it has outside quotes.
const SEPARATORS: [char; 4] = [';', ',', '\t', ' '];

pub struct Splitter<'a> {
    /// All after any `sep=` line.
    pub text: &'a str,
    pub legend: &'a Legend,
    /// In a map, each character is a field.
    pub is_map: bool,
    /// The separator that a `sep=` line declares.
    pub declared: Option<char>,
    readers: RefCell<Vec<(char, Reader)>>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line less its comment, and less any empty fields at its end.
    pub text: &'a str,
    /// From the `#` on, or empty.
    pub comment: &'a str,
    pub separator: char,
    pub ends_in_separator: bool,
    pub follows_blank: bool,
    /// The text from the start of this line on.
    onward: &'a str,
    /// Where in that the next line starts.
    length: usize,
    pub splitter: &'a Splitter<'a>,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, legend: &'a Legend) -> Self {
        let (first, rest) = text.trim_start().split_once('\n').unwrap_or_default();
        let declared = match first.trim_start_matches('"').strip_prefix("sep=").map(str::as_bytes) {
            Some([byte, after @ ..]) if !after.iter().any(u8::is_ascii_alphanumeric) => {
                Some(char::from(*byte)).filter(char::is_ascii)
            }
            _ => None,
        };
        let reader =
            |separator: char| (separator, ReaderBuilder::new().delimiter(separator as u8).build());
        let readers = RefCell::new(SEPARATORS.into_iter().chain(declared).map(reader).collect());
        let text = if declared.is_some() { rest } else { text };
        Self { text, legend, is_map: false, declared, readers }
    }

    pub fn for_map(&self) -> Self {
        Self { is_map: true, readers: RefCell::default(), ..*self }
    }

    /// The lines that have fields.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        successors(self.line_in(self.text), Line::next)
    }

    /// The lines that have a comment, with or without fields.
    pub fn commented_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.text.contains('#').then(|| self.text.split('\n')).into_iter().flatten();
        lines
            .filter(|line| line.contains('#'))
            .map(|line| self.split(line, false))
            .filter(|line| !line.comment.is_empty())
    }

    /// The first line of `text` that has fields.
    pub fn line_in<'s>(&'s self, mut text: &'s str) -> Option<Line<'s>> {
        let mut follows_blank = false;
        loop {
            follows_blank |= text.starts_with('\n');
            text = text.trim_start_matches('\n');
            if text.is_empty() {
                return None;
            }
            let line = self.split(text, follows_blank);
            if !line.text.is_empty() && !line.text.starts_with("```") {
                return Some(line);
            }
            follows_blank |= line.comment.is_empty();
            text = &text[line.length..];
        }
    }

    /// Splits the first line of `onward`.
    fn split<'s>(&'s self, onward: &'s str, follows_blank: bool) -> Line<'s> {
        let mut whole = &onward[..onward.find('\n').unwrap_or(onward.len())];
        let (content, comment) =
            whole.split_at(comments::start(whole, self).unwrap_or(whole.len()));
        let mut text = self.without_empty_fields(content);
        let quotes = if text.contains('"') { text.matches('"').count() } else { 0 };
        let is_used = |&separator: &char| match quotes {
            2.. if quotes % 2 == 0 => {
                text.split('"').step_by(2).any(|part| part.contains(separator))
            }
            _ => text.contains(separator),
        };
        let separator =
            self.declared.or_else(|| SEPARATORS[..3].iter().copied().find(is_used)).unwrap_or(' ');
        let ends_in_separator = !content[text.len()..].trim_matches(' ').is_empty();
        if quotes % 2 == 1 && !self.is_map && comment.is_empty() {
            // A field in quotes may go on past the end of the line.
            whole = &onward[..self.record_end(onward, separator)];
            text = self.without_empty_fields(whole);
        }
        let (length, splitter) = (onward.len().min(whole.len() + 1), self);
        Line {
            text,
            comment,
            separator,
            ends_in_separator,
            follows_blank,
            onward,
            length,
            splitter,
        }
    }

    fn without_empty_fields<'s>(&self, mut text: &'s str) -> &'s str {
        let is_separator = |each: char| {
            (SEPARATORS.contains(&each) || Some(each) == self.declared)
                && !(self.is_map && self.legend.has_word(each.encode_utf8(&mut [0; 4])))
        };
        loop {
            text = text.trim_end_matches(is_separator);
            match text.strip_suffix("\"\"") {
                Some(before) if before.is_empty() || before.ends_with(is_separator) => {
                    text = before
                }
                _ => return text,
            }
        }
    }

    /// The index of the separator or line break that ends the field at the start of `text`, or else
    /// the length of `text`.
    #[inline]
    fn field_end(&self, text: &str, separator: char) -> usize {
        let in_quotes = text.starts_with('"').then(|| self.quoted_field_end(text, separator));
        let is_end = |byte: u8| byte == separator as u8 || byte == b'\n';
        in_quotes.flatten().or_else(|| text.bytes().position(is_end)).unwrap_or(text.len())
    }

    /// `None` if the field does not end in a quote too. A stray quote must not hide a row's cells.
    fn quoted_field_end(&self, text: &str, separator: char) -> Option<usize> {
        let mut readers = self.readers.borrow_mut();
        let (_, reader) = readers.iter_mut().find(|(each, _)| *each == separator)?;
        reader.reset();
        let mut end = 0;
        while end < text.len() {
            let (result, length, _) = reader.read_field(&text.as_bytes()[end..], &mut [0; 32]);
            end += length;
            if let ReadFieldResult::Field { .. } = result {
                end -= 1;
                break;
            }
        }
        text[1..end].trim_ascii_end().ends_with('"').then_some(end)
    }

    fn record_end(&self, text: &str, separator: char) -> usize {
        let mut end = self.field_end(text, separator);
        while text[end..].starts_with(separator) {
            end += 1 + self.field_end(&text[end + 1..], separator);
        }
        end
    }
}

impl<'a> Line<'a> {
    pub fn next(&self) -> Option<Self> {
        self.splitter.line_in(&self.onward[self.length..])
    }

    /// This line and all that follow it.
    pub fn onward(self) -> impl Iterator<Item = Self> {
        successors(Some(self), Self::next)
    }

    pub fn onward_text(&self) -> &'a str {
        self.onward.trim_start()
    }

    /// `text`, split as this line is.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text: self.splitter.without_empty_fields(text), ..self }
    }

    /// The fields, without the spaces and the quotes around them.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let Self { separator, splitter, .. } = *self;
        let keeps_indent = splitter.is_map && splitter.legend.has_word(" ");
        let mut rest = if keeps_indent { self.text } else { unpadded(self.text, separator) };
        from_fn(move || {
            let first = rest.chars().next()?;
            if splitter.is_map {
                let field;
                (field, rest) = rest.split_at(first.len_utf8());
                return Some(field);
            }
            // Among tabs, a space also ends a number, but not a name such as New York.
            let is_name = first.is_alphabetic() || first == '"';
            let ends_at_space = separator == '\t' && !is_name && has_space_before_next_field(rest);
            let end = splitter.field_end(rest, if ends_at_space { ' ' } else { separator });
            let field = &rest[..end];
            rest = unpadded(rest.get(end + 1..).unwrap_or_default(), separator);
            Some(unquoted(field.trim_ascii_end()))
        })
    }

    pub fn field(&self, index: usize) -> &'a str {
        self.fields().nth(index).unwrap_or(&self.text[self.text.len()..])
    }

    pub fn width(&self) -> usize {
        self.fields().count()
    }

    /// Whether there are fields from `first` on, and each is a number, an id or empty.
    pub fn is_row(&self, first: usize) -> bool {
        let mut fields = self.fields().skip(first).peekable();
        fields.peek().is_some()
            && fields.all(|field| field.is_empty() || self.splitter.legend.is_cell(field))
    }

    /// Whether the separator is one that spreadsheets write.
    pub fn is_from_spreadsheet(&self) -> bool {
        self.separator != ' '
    }
}

fn has_space_before_next_field(text: &str) -> bool {
    let gap = text.trim_start_matches(|each| each != ' ' && each != '\t');
    gap.starts_with(' ') && !gap.trim_start_matches(' ').starts_with('\t')
}

#[inline]
fn unpadded(text: &str, separator: char) -> &str {
    let is_padding = |&byte: &u8| byte == b' ' || byte == b'\t' && separator != '\t';
    &text[text.bytes().take_while(is_padding).count()..]
}

#[inline]
pub fn unquoted(field: &str) -> &str {
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim_ascii(),
        _ => field,
    }
}
