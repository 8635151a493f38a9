//! A file's text, and refusals that point into it.

use crate::number;
use std::borrow::Cow;

const TYPOGRAPHIC_SPACES: [char; 4] = ['\u{a0}', '\u{2009}', '\u{202f}', '\u{feff}'];

/// Spells line endings, minus signs and spaces one way each.
pub fn plain_text(mut text: Cow<str>) -> Cow<str> {
    let line_endings = ["\r\r\n", "\r\n", "\r", "\u{1a}", "\u{85}", "\u{2028}", "\u{2029}"];
    for (spellings, plain) in [(&line_endings[..], "\n"), (&["\u{2212}", "\u{2013}"], "-")] {
        for spelling in spellings {
            if text.contains(spelling) {
                text = text.replace(spelling, plain).into();
            }
        }
    }
    if text.is_ascii() {
        return text;
    }
    // A typographic space within 1 234 separates thousands. It is kept, so that it is refused.
    let is_plain = |at, each| !TYPOGRAPHIC_SPACES.contains(&each) || groups_digits(&text, at, each);
    text.char_indices().map(|(at, each)| if is_plain(at, each) { each } else { ' ' }).collect()
}

/// Whether `mark`, at `at` in `text`, has a digit before it and just three after it.
pub fn groups_digits(text: &str, at: usize, mark: char) -> bool {
    let digits = text[at + mark.len_utf8()..].bytes().take_while(u8::is_ascii_digit);
    digits.count() == 3 && text[..at].ends_with(|last: char| last.is_ascii_digit())
}

pub struct Refusal {
    /// The address of the character that it is about.
    pub at: usize,
    pub why: String,
}

pub type Result<T> = std::result::Result<T, Refusal>;

impl Refusal {
    pub fn in_text(&self, text: &str) -> String {
        let before = &text[..self.at - text.as_ptr().addr()];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&each| each != '\n').count() + 1;
        format!("line {line}, column {column}: {}", self.why)
    }
}

/// `place` must be a part of the file's text.
pub fn refuse<T>(place: &str, why: impl Into<String>) -> Result<T> {
    Err(Refusal { at: place.as_ptr().addr(), why: why.into() })
}

/// The empty place just after `part`.
pub fn end_of(part: &str) -> &str {
    &part[part.len()..]
}

/// `field` in quotes, cut short, with its control characters escaped.
pub fn quoted(field: &str) -> String {
    const MAX_SHOWN: usize = 40;
    let escaped =
        |each: char| if each.is_control() { each.escape_debug().to_string() } else { each.into() };
    let shown: String = field.chars().take(MAX_SHOWN).map(escaped).collect();
    format!("'{shown}{}'", if field.chars().nth(MAX_SHOWN).is_some() { "..." } else { "" })
}

/// Why `field` cannot be a cell.
pub fn fault_of(field: &str) -> String {
    let is_in_number =
        |each: char| each.is_ascii_digit() || each.is_whitespace() || "+-.,'".contains(each);
    let fault = match number::parse(field) {
        _ if field.is_empty() => return "a hole: this cell is empty".into(),
        Err(number::Fault::Fraction) => "is a fraction: scale the grid to whole numbers",
        Err(number::Fault::OutOfRange) => {
            "is out of range for 64 bits; if each digit is a cell, put spaces between them"
        }
        _ if field == "..." => {
            "stands for cells left out: save the whole array, as numpy.savetxt does"
        }
        _ if field.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
            "is not a number: the file is binary or in another encoding, so save it as UTF-8 text"
        }
        _ if number::begins(field) && field.chars().all(is_in_number) => {
            "is not a number: use no thousands separators, decimal commas or mixed separators"
        }
        _ => "is not a number; if it is a cell, give its meaning with --wall or --tile",
    };
    format!("{} {fault}", quoted(field))
}
