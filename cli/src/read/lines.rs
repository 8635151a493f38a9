//! Splits a text into lines, and lines into fields by the one separator that the file has.
//!
//! A field is a slice of the text, so it takes no memory and a refusal can point at it. The `csv`
//! crate copies each record, and cannot split at runs of spaces and tabs.

use super::text::{COMMENT, end_of};
use std::iter::{from_fn, successors};

/// What may divide fields, in order of precedence. A space stands for any run of spaces and tabs.
pub const SEPARATORS: [char; 4] = [';', ',', '\t', ' '];

pub struct Splitter<'a> {
    pub text: &'a str,
    /// With none, each character is a field.
    pub separator: Option<char>,
    /// What is trimmed from the end of a line, and where there is no separator from its start too.
    padding: Vec<char>,
    /// How many empty fields are left out at the start of each line.
    pub margin: usize,
    has_quotes: bool,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line less its margin, and less any empty fields at its end.
    pub text: &'a str,
    pub ends_in_separator: bool,
    pub follows_blank: bool,
    /// The text after this line.
    rest: &'a str,
    pub splitter: &'a Splitter<'a>,
}

impl<'a> Splitter<'a> {
    /// `separator` must be ASCII.
    pub fn new(text: &'a str, separator: char) -> Self {
        let padding = SEPARATORS.into_iter().chain([COMMENT, separator]).collect();
        Self {
            text,
            separator: Some(separator),
            padding,
            margin: 0,
            has_quotes: text.contains('"'),
        }
    }

    /// Splits lines into characters. Those that are ids are not trimmed.
    pub fn of_characters(text: &'a str, is_id: impl Fn(char) -> bool) -> Self {
        let mut splitter = Self { separator: None, ..Self::new(text, ' ') };
        splitter.padding.retain(|&each| !is_id(each));
        splitter
    }

    /// The lines that have fields.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        successors(self.first_line(self.text), Line::next)
    }

    /// The same from the last line up. A line break within quotes is taken as any other.
    pub fn lines_upward(&self) -> impl Iterator<Item = Line<'_>> {
        self.text.rsplit('\n').filter_map(|line| self.first_line(line))
    }

    /// The first line of `text` that has fields.
    pub fn first_line<'s>(&'s self, mut text: &'s str) -> Option<Line<'s>> {
        let mut follows_blank = false;
        while !text.is_empty() {
            let (whole, rest) = text.split_at(self.line_end(text));
            let (content, rest) = (self.trimmed(whole), rest.strip_prefix('\n').unwrap_or(rest));
            if !content.is_empty() {
                let ends_in_separator =
                    whole[content.len()..].contains(|each| each != ' ' && each != COMMENT);
                let text = self.without_margin(content);
                return Some(Line { text, ends_in_separator, follows_blank, rest, splitter: self });
            }
            follows_blank |= !whole.contains(COMMENT);
            text = rest;
        }
        None
    }

    fn line_end(&self, text: &str) -> usize {
        let end = memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len());
        let is_quote_open = self.has_quotes && text[..end].matches('"').count() % 2 == 1;
        let Some(separator) = self.separator.filter(|_| is_quote_open) else { return end };
        // A field in quotes may go on past the line break.
        let mut end = field_end(text, separator);
        while text[end..].starts_with(|next| divides(next, separator)) {
            end += 1 + field_end(&text[end + 1..], separator);
        }
        end
    }

    fn trimmed<'s>(&self, mut line: &'s str) -> &'s str {
        let padding = &self.padding[..];
        while !line.ends_with(|last: char| last.is_ascii_digit()) {
            line = line.trim_end_matches(padding);
            match line.strip_suffix("\"\"") {
                Some(before) if before.is_empty() || before.ends_with(padding) => line = before,
                _ => break,
            }
        }
        line
    }

    fn without_margin<'s>(&self, mut line: &'s str) -> &'s str {
        let Some(separator) = self.separator else {
            return line.trim_start_matches(&self.padding[..]);
        };
        for _ in 0..self.margin {
            match split_field(line, separator) {
                Some(("", rest)) => line = rest,
                _ => break,
            }
        }
        line
    }
}

/// The first field of `text`, without the spaces and quotes around it, and the text after its
/// separator.
#[inline(always)]
fn split_field(text: &str, separator: char) -> Option<(&str, &str)> {
    let is_padding = |&byte: &u8| byte == b' ' || byte == b'\t' && separator != '\t';
    let text = &text[text.bytes().position(|byte| !is_padding(&byte))?..];
    let (field, rest) = text.split_at(field_end(text, separator));
    Some((unquoted(field.trim_ascii_end()), rest.get(1..).unwrap_or(rest)))
}

/// The index of the separator or line break that ends the field at the start of `text`, or else the
/// length of `text`.
#[inline(always)]
fn field_end(text: &str, separator: char) -> usize {
    let is_end = |byte: u8| divides(byte.into(), separator) || byte == b'\n';
    // A quote that is never closed, or has more text after it, must not hide a row's cells.
    let in_quotes = text.starts_with('"').then(|| after_quotes(text)).flatten().and_then(|rest| {
        let padding = rest.bytes().take_while(|&byte| byte.is_ascii_whitespace() && !is_end(byte));
        let end = text.len() - rest.len() + padding.count();
        text.as_bytes().get(end).is_none_or(|&byte| is_end(byte)).then_some(end)
    });
    in_quotes.or_else(|| text.bytes().position(is_end)).unwrap_or(text.len())
}

/// The text after the closing quote. Two quotes together stand for one, and close nothing.
fn after_quotes(mut text: &str) -> Option<&str> {
    while let Some(inside) = text.strip_prefix('"') {
        text = inside.split_once('"')?.1;
    }
    Some(text)
}

impl<'a> Line<'a> {
    pub fn next(&self) -> Option<Self> {
        self.splitter.first_line(self.rest)
    }

    /// This line and all that follow it.
    pub fn onward(self) -> impl Iterator<Item = Self> {
        successors(Some(self), Self::next)
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let Self { mut text, splitter, .. } = *self;
        from_fn(move || {
            let field;
            (field, text) = match splitter.separator {
                Some(separator) => split_field(text, separator)?,
                None => text.split_at(text.chars().next()?.len_utf8()),
            };
            Some(field)
        })
    }

    pub fn field(&self, index: usize) -> &'a str {
        self.fields().nth(index).unwrap_or(end_of(self.text))
    }

    pub fn width(&self) -> usize {
        self.fields().count()
    }

    /// How many empty fields it begins with.
    pub fn indent(&self) -> usize {
        self.fields().take_while(|field| field.is_empty()).count()
    }

    /// Whether the separator is one that spreadsheets write.
    pub fn is_from_spreadsheet(&self) -> bool {
        self.splitter.separator != Some(' ')
    }
}

#[inline]
fn divides(character: char, separator: char) -> bool {
    character == separator || (separator == ' ' && character == '\t')
}

#[inline]
pub fn unquoted(field: &str) -> &str {
    match field.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => field[1..field.len() - 1].trim_ascii(),
        _ => field,
    }
}

/// The fields of `text`, whichever separators it has.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', ',', '\t', ' ', '"', '\n', COMMENT]).filter(|word| !word.is_empty())
}
