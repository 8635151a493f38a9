//! Why a text was not read, and where.

use std::collections::TryReserveError;

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Refusal {
    pub kind: Kind,
    /// The address of the character that it is about.
    place: usize,
    /// The address up to which the text had been read.
    reached: usize,
    why: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The text has no grid in this format.
    NoGrid,
    /// The text breaks a rule of the format.
    Fault,
    /// The text may well be in this format, but has more than one reading or is too large to read.
    Doubt,
}

impl Refusal {
    pub fn in_text(&self, text: &str) -> String {
        let before = &text[..self.place - text.as_ptr().addr()];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&each| each != '\n').count() + 1;
        format!("line {line}, column {column}: {}", self.why)
    }
}

/// `place` and `reached` must be parts of the file's text.
fn refusal<T>(kind: Kind, place: &str, reached: &str, why: String) -> Result<T> {
    Err(Refusal { kind, place: place.as_ptr().addr(), reached: reached.as_ptr().addr(), why })
}

pub fn no_grid<T>(place: &str, why: impl Into<String>) -> Result<T> {
    refusal(Kind::NoGrid, place, place, why.into())
}

pub fn refuse<T>(place: &str, why: impl Into<String>) -> Result<T> {
    refusal(Kind::Fault, place, place, why.into())
}

/// Refuses what is declared at `place`, which the text has belied by `reached`.
pub fn refuse_declared<T>(place: &str, reached: &str, why: String) -> Result<T> {
    refusal(Kind::Fault, place, reached, why)
}

pub fn doubt<T>(place: &str, why: impl Into<String>) -> Result<T> {
    refusal(Kind::Doubt, place, place, why.into())
}

/// Refuses at `place` if memory could not be reserved.
pub fn reserved(place: &str, outcome: std::result::Result<(), TryReserveError>) -> Result<()> {
    outcome.or_else(|_| doubt(place, "out of memory"))
}

/// Of two attempts, the one that succeeded, or else the refusal that got furthest. On a tie, the
/// first.
pub fn better<T>(first: Result<T>, second: Result<T>) -> Result<T> {
    let progress = |outcome: &Result<T>| match outcome {
        Ok(_) => (Kind::Doubt, usize::MAX),
        Err(Refusal { kind: Kind::Fault, reached, .. }) => (Kind::Fault, *reached),
        Err(refusal) => (refusal.kind, 0),
    };
    if progress(&second) > progress(&first) { second } else { first }
}
