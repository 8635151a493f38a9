//! Whole numbers, however they are spelt: `3`, `+3`, `3.0`, `3.` or `0.3e1`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NotANumber,
    Fraction,
    OutOfRange,
    /// Such as `-1.2346e+05`, whose last digits a program may have rounded away.
    Rounded,
}

/// Spreadsheets print as few digits as this, in `1.23E+05`. A person who types `2.5e9` means it.
const PRINTED_DIGITS: usize = 3;

#[inline(always)]
pub fn parse(text: &str) -> Result<i64, Fault> {
    text.parse().or_else(|_| parse_decimal(text))
}

/// Whether `text` is a number at all, whole or not.
pub fn is_number(text: &str) -> bool {
    parse(text) != Err(Fault::NotANumber)
}

/// Whether `text` begins as a number does.
pub fn begins(text: &str) -> bool {
    let digits = unsigned(text);
    digits.strip_prefix('.').unwrap_or(digits).starts_with(|first: char| first.is_ascii_digit())
}

/// Whether the fields are 0, 1, 2 and so on, or 1, 2, 3.
pub fn counts_up<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = fields.map(parse);
    let Some(Ok(first @ 0..=1)) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, count)| number == Ok(count))
}

pub fn are_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

/// Works on the digits, because a float would round anything past 2^53.
fn parse_decimal(text: &str) -> Result<i64, Fault> {
    if !begins(text) {
        return Err(Fault::NotANumber);
    }
    if let Some(Ok(whole)) = text.trim_end_matches('0').strip_suffix('.').map(str::parse) {
        return Ok(whole);
    }
    let (mantissa, exponent) =
        unsigned(text).split_once(['e', 'E']).unwrap_or((unsigned(text), "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let are_parts_digits = [whole, fraction, unsigned(exponent)].into_iter().all(are_digits);
    if !are_parts_digits || unsigned(exponent).is_empty() {
        return Err(Fault::NotANumber);
    }
    // An exponent that is too large to parse has the effect of the largest one.
    let extreme = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let mut places = whole.len() as i64 + i64::from(exponent.parse().unwrap_or(extreme));
    let digits = whole.bytes().chain(fraction.bytes());
    let is_rounded = places > (whole.len() + fraction.len()) as i64
        && digits.skip_while(|&digit| digit == b'0').count() >= PRINTED_DIGITS;
    let mut size = 0u64;
    for digit in whole.bytes().chain(fraction.trim_end_matches('0').bytes()) {
        if places > 0 {
            size = size.saturating_mul(10).saturating_add((digit - b'0').into());
        } else if digit != b'0' {
            return Err(Fault::Fraction);
        }
        places -= 1;
    }
    let size = i128::from(size.saturating_mul(10u64.saturating_pow(places.clamp(0, 20) as u32)));
    match i64::try_from(if text.starts_with('-') { -size } else { size }) {
        Err(_) => Err(Fault::OutOfRange),
        Ok(_) if is_rounded => Err(Fault::Rounded),
        Ok(whole) => Ok(whole),
    }
}
