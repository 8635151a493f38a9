//! Tells a list of column names from a title, and a total from other names.

use crate::number;
use crate::read::lines::{Splitter, words};

/// How many names `line` lists. `None` if it is a title, such as `The crypt, second floor`.
pub fn count_in(line: &str) -> Option<usize> {
    let list = [';', ',', '\t'].into_iter().find_map(|separator| {
        let splitter = Splitter::new(line, separator);
        let list = splitter.first_line(line)?;
        let names = || list.fields().filter(|name| !name.is_empty());
        names().nth(1).map(|_| (!is_sentence(list.text, separator)).then(|| names().count()))
    });
    list.unwrap_or_else(|| {
        let count = words(line).count();
        (count > 1 && words(line).all(is_code)).then_some(count)
    })
}

/// A sentence has a space after each mark, and a part of several words. Names such as
/// `col a, col b` have both too, but they share a word.
fn is_sentence(line: &str, mark: char) -> bool {
    let parts = || line.split(mark);
    let share = |word_of: fn(&str) -> Option<&str>| {
        parts().zip(parts().skip(1)).all(|(one, next)| word_of(one) == word_of(next))
    };
    mark != '\t'
        && parts().skip(1).all(|part| part.starts_with(' '))
        && parts().any(|part| words(part).nth(1).is_some())
        && !share(|part| words(part).next())
        && !share(|part| words(part).last())
}

/// Whether `word` is such as `a` or `V1`. Spaces divide the words of a title too, so only these
/// are taken for names there.
fn is_code(word: &str) -> bool {
    word.strip_prefix(char::is_alphabetic).is_some_and(number::are_digits)
}

/// Whether the only digits of `line` are a version at its end, as in `crypt,easy,v2`.
pub fn ends_in_version(line: &str) -> bool {
    let is_digit = |each: char| each.is_ascii_digit();
    let before = line.trim_end_matches(is_digit);
    before.len() < line.len() && !before.contains(is_digit) && words(before).last() == Some("v")
}

/// Whether spreadsheets or pandas give this name to the sums that they add to a table.
pub fn is_total(name: &str) -> bool {
    let is_any = |word: &str, of: &[&str]| of.iter().any(|each| each.eq_ignore_ascii_case(word));
    let mut words = name.split(|each: char| !each.is_alphabetic());
    is_any(name, &["sum", "all"])
        || words.any(|word| is_any(word, &["total", "totals", "subtotal"]))
}
