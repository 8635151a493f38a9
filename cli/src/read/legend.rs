//! What the numbers and words in a file stand for, from `--wall` and `--tile`.

use crate::echo::escaped;
use crate::number;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Value(i64),
}

#[derive(Default)]
pub struct Legend {
    pub numbers: BTreeMap<i64, Meaning>,
    pub words: BTreeMap<String, Meaning>,
    /// If not, a number that is not listed stands for itself.
    pub are_numbers_ids: bool,
}

impl Legend {
    pub fn new(walls: &[String], tiles: &[(String, Meaning)]) -> Result<Self, String> {
        let are_numbers_ids = tiles.iter().any(|(id, _)| number::parse(id).is_ok());
        let mut legend = Self { are_numbers_ids, ..Self::default() };
        let walls = walls.iter().map(|id| (id, Meaning::Wall));
        for (id, meaning) in tiles.iter().map(|(id, meaning)| (id, *meaning)).chain(walls) {
            let earlier = match number::parse(id) {
                Ok(number) => legend.numbers.insert(number, meaning),
                Err(_) => legend.words.insert(id.clone(), meaning),
            };
            if earlier.is_some_and(|earlier| earlier != meaning) {
                return Err(format!("the id {} already has another meaning", escaped(id)));
            }
        }
        Ok(legend)
    }

    /// `None` if `field` is not a cell, or is an id that has been given no meaning.
    #[inline(always)]
    pub fn meaning(&self, field: &str) -> Option<Meaning> {
        match number::parse(field) {
            Ok(number) => match self.numbers.get(&number) {
                None if !self.are_numbers_ids => Some(Meaning::Value(number)),
                meaning => meaning.copied(),
            },
            Err(_) => self.words.get(field).copied(),
        }
    }

    pub fn has_character(&self, character: char) -> bool {
        self.words.contains_key(&*character.encode_utf8(&mut [0; 4]))
    }

    /// Whether `field` is an id or a number, whole or not.
    pub fn is_cell(&self, field: &str) -> bool {
        number::is_number(field) || self.words.contains_key(field)
    }

    /// Whether `field` is a cell, or looks like a damaged one: `12a`, `$12`, `ÿ12`, `NA` or a
    /// spreadsheet's `#DIV/0!`, but not `c12` or `#id`.
    pub fn is_like_cell(&self, field: &str) -> bool {
        const NO_DATA: [&str; 11] =
            ["nan", "-nan", "inf", "-inf", "na", "n/a", "null", "none", "wall", "?", "..."];
        // A minus sign that was decoded wrongly becomes up to three letters, none of them ASCII.
        let digits = field.trim_start_matches(|each: char| !each.is_ascii_alphanumeric());
        let mut letters = field[..field.len() - digits.len()].matches(char::is_alphabetic);
        (number::begins(digits) && letters.nth(3).is_none())
            || self.words.contains_key(field)
            || NO_DATA.iter().any(|word| word.eq_ignore_ascii_case(field))
            || (field.starts_with('#') && !field.contains(char::is_lowercase))
    }

    pub fn has_walls(&self) -> bool {
        self.numbers.values().chain(self.words.values()).any(|&meaning| meaning == Meaning::Wall)
    }
}
