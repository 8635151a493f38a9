//! From bytes to plain text with no comments. The text is edited in place, and is never copied.

use crate::read::legend::Legend;
use std::io::{self, BufRead, BufReader, Read};

/// What a comment is overwritten with. It is a space to every format, and plain text has none of
/// its own, so a line that held a comment can still be told from a blank one.
pub const COMMENT: char = '\r';

const SPELLINGS: [(&str, u8); 10] = [
    ("\r\n", b'\n'),
    ("\r\r\n", b'\n'),
    ("\r", b'\n'),
    ("\u{1a}", b'\n'),
    ("\u{2212}", b'-'),
    ("\u{2013}", b'-'),
    ("\u{a0}", b' '),
    ("\u{2009}", b' '),
    ("\u{202f}", b' '),
    ("\u{feff}", b' '),
];
/// Unicode's other line breaks. JSON has these only within strings, where `\n` is not allowed.
const BREAKS: [(&str, u8); 3] = [("\u{85}", b'\n'), ("\u{2028}", b'\n'), ("\u{2029}", b'\n')];

pub struct Text {
    pub whole: String,
    /// Where the comments at the top end. Those are left as they are.
    start: usize,
}

impl Text {
    /// `length` is the number of bytes to expect, or 0.
    pub fn read(source: impl Read, length: usize, legend: &Legend) -> io::Result<Self> {
        let mut bytes = decode(source, length)?;
        respell(&mut bytes);
        bytes.shrink_to_fit();
        let mut text = Self { whole: to_string(bytes), start: 0 };
        if text.whole.contains('#') || text.whole.contains('`') {
            text.remove_comments(legend);
        }
        Ok(text)
    }

    /// The comments at the top, and all that is below them.
    pub fn parts(&self) -> (&str, &str) {
        self.whole.split_at(self.start)
    }

    /// Overwrites comments, and turns the fences of Markdown into blank lines.
    fn remove_comments(&mut self, legend: &Legend) {
        let has_comments = !legend.has_character('#') && !legend.has_character(' ');
        let (mut start, mut is_top) = (0, true);
        while start < self.whole.len() {
            let line = self.whole[start..].split('\n').next().unwrap_or_default();
            let end = start + line.len();
            let comment = if has_comments { comment_in(line, legend) } else { None };
            is_top &= line[..comment.unwrap_or(line.len())].trim_ascii().is_empty();
            match comment {
                Some(_) if is_top => self.start = end,
                Some(comment) => self.overwrite(start + comment, end, COMMENT),
                None if is_fence(line, legend) => self.overwrite(start, end, '\t'),
                None => {}
            }
            start = end + 1;
        }
    }

    fn overwrite(&mut self, mut start: usize, end: usize, filler: char) {
        // In pieces, as a line may be too long to copy. Each is as long as what it replaces.
        while start < end {
            let stop = self.whole.floor_char_boundary(end.min(start + 4096));
            self.whole.replace_range(start..stop, &filler.to_string().repeat(stop - start));
            start = stop;
        }
    }
}

/// Decodes a piece at a time, so that the bytes and the text are not both in memory.
fn decode(source: impl Read, length: usize) -> io::Result<Vec<u8>> {
    const PIECE: usize = 1 << 16;
    let mut source = BufReader::with_capacity(PIECE, source);
    let (mut decoder, mut piece) = (encoding_rs::UTF_8.new_decoder(), vec![0; PIECE]);
    let mut text = Vec::new();
    text.try_reserve_exact(length)?;
    loop {
        let bytes = source.fill_buf()?;
        let is_end = bytes.is_empty();
        let (_, read, written, _) = decoder.decode_to_utf8(bytes, &mut piece, is_end);
        source.consume(read);
        if written > text.capacity() - text.len() {
            text.try_reserve_exact(written + text.len() / 8)?;
        }
        text.extend_from_slice(&piece[..written]);
        if is_end {
            return Ok(text);
        }
    }
}

/// An option's text, spelt as a file's would be.
pub fn plain_text(text: &str) -> String {
    let mut bytes = text.into();
    respell(&mut bytes);
    to_string(bytes)
}

fn to_string(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("only whole characters are replaced")
}

/// Spells line endings, minus signs and spaces one way each.
fn respell(bytes: &mut Vec<u8>) {
    let may_begin = |&byte: &u8| matches!(byte, b'\r' | 0x1a | 0xc2 | 0xe2 | 0xef);
    let breaks = if bytes.contains(&b'{') && bytes.contains(&b'"') { &[][..] } else { &BREAKS };
    let (mut read, mut written) = (0, 0);
    loop {
        let length = bytes[read..].iter().position(may_begin).unwrap_or(bytes.len() - read);
        bytes.copy_within(read..read + length, written);
        (read, written) = (read + length, written + length);
        let (before, rest) = (&bytes[..written], &bytes[read..]);
        let Some(&first) = rest.first() else { return bytes.truncate(written) };
        // A typographic space within 1 234 separates thousands. It is kept, so that it is refused.
        let respelt = SPELLINGS.iter().chain(breaks).find_map(|&(spelling, plain)| {
            let after = rest.strip_prefix(spelling.as_bytes())?;
            (plain != b' ' || !is_between_groups(before, after)).then_some((spelling.len(), plain))
        });
        let (length, byte) = respelt.unwrap_or((1, first));
        bytes[written] = byte;
        (read, written) = (read + length, written + 1);
    }
}

/// Whether a mark has a digit before it, and just three after it that no exponent follows.
pub fn is_between_groups(before: &[u8], after: &[u8]) -> bool {
    before.last().is_some_and(u8::is_ascii_digit)
        && after.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3
        && !matches!(after.get(3), Some(b'e' | b'E'))
}

/// Where the comment begins: at a `#` outside quotes that stands alone and has a word after it.
fn comment_in(line: &str, legend: &Legend) -> Option<usize> {
    let (mut is_in_quotes, mut is_escaped) = (false, false);
    let mut characters = line.contains('#').then(|| line.char_indices())?;
    let (start, _) = characters.find(|&(at, each)| {
        is_in_quotes ^= each == '"' && !is_escaped;
        is_escaped = each == '\\' && !is_escaped;
        !is_in_quotes
            && line[at..].starts_with("# ")
            && (at == 0 || line[..at].ends_with([' ', '\t']))
            && line[at + 1..].trim_ascii_start().starts_with(char::is_alphabetic)
    })?;
    // An id or a mark for no data is not a word, so "# NA -9" is the end of a row.
    let mut words = line[start..].split_ascii_whitespace();
    words.any(|word| !legend.is_like_cell(word)).then_some(start)
}

/// Whether the line is three backquotes, and perhaps the name of a language.
fn is_fence(line: &str, legend: &Legend) -> bool {
    let is_name =
        |name: &str| name.chars().all(|each| each.is_alphabetic() || "+#`".contains(each));
    let name = line.trim_end_matches([' ', '\t', ',', ';']).trim_ascii_start().strip_prefix("```");
    name.is_some_and(is_name) && !legend.has_character('`')
}

/// The empty place just after `part`.
pub fn end_of(part: &str) -> &str {
    &part[part.len()..]
}

/// `text` from its `part` on.
pub fn onward<'a>(text: &'a str, part: &str) -> &'a str {
    &text[part.as_ptr().addr() - text.as_ptr().addr()..]
}
