//! Users' text in a message or a report, where it must not act on the terminal.

/// Whether a terminal would obey `character`: a control, a line break, or a mark of direction.
pub fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

pub fn escaped(text: &str) -> String {
    let spell = |each: char| match is_active(each) {
        true => each.escape_default().to_string(),
        false => each.into(),
    };
    text.chars().map(spell).collect()
}

/// `text` in quotes, escaped and cut short.
pub fn quoted(text: &str) -> String {
    const MAX_SHOWN: usize = 40;
    match text.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("'{}...'", escaped(&text[..end])),
        None => format!("'{}'", escaped(text)),
    }
}
