//! What the numbers and words in a file stand for, from `--wall` and `--tile`.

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
                return Err(format!("the id {id} already has another meaning"));
            }
        }
        Ok(legend)
    }

    pub fn has_word(&self, text: &str) -> bool {
        self.words.contains_key(text)
    }

    /// Whether `field` is an id or a number, whole or not.
    pub fn is_cell(&self, field: &str) -> bool {
        number::is_number(field) || self.has_word(field)
    }

    pub fn has_walls(&self) -> bool {
        self.numbers.values().chain(self.words.values()).any(|&meaning| meaning == Meaning::Wall)
    }

    /// Whether there are ids, and each could be a character of a map.
    pub fn suits_a_map(&self) -> bool {
        (self.are_numbers_ids || !self.words.is_empty())
            && self.words.keys().all(|word| word.chars().count() == 1)
            && self.numbers.keys().all(|number| (0..=9).contains(number))
    }
}
