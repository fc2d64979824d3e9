//! Text as editors and chat apps save it.

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, given that the text starts with an
/// ASCII character. Marks and padding become spaces.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // Chat apps indent with no-break spaces, and word processors curl quotation marks. An export
    // holds neither, so both can be put back.
    let plain = |letter| match letter {
        '\u{A0}' | '\u{FEFF}' | '\0' | '\u{1A}' => ' ',
        '“' | '”' => '"',
        other => other,
    };
    text.chars().map(plain).collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16_lossy(&units)
}
