//! Cleaning a text, and cutting it up.

/// What comes between counts or moves, besides blanks. Brackets also do, unless they hold a comment.
const SEPARATORS: &str = ",;|[]\"'`“”।،，";
const BRACKETS: &str = "(){}";

/// Western digits for Devanagari and Tamil ones, one kind of dash, and none of the unseen marks that chat apps add.
pub fn plain(text: &str) -> String {
    let plain = |symbol| match symbol {
        '०'..='९' => char::from_digit(symbol as u32 - '०' as u32, 10),
        '௦'..='௯' => char::from_digit(symbol as u32 - '௦' as u32, 10),
        '‐'..='—' | '−' => Some('-'),
        '…' => Some('.'),
        '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}'
        | '\u{feff}' => None,
        _ => Some(symbol),
    };
    text.chars().filter_map(plain).collect()
}

pub fn separates_words(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(symbol)
}

pub fn separates_numbers(symbol: char) -> bool {
    separates_words(symbol) || BRACKETS.contains(symbol) || "/+".contains(symbol)
}

/// Without the brackets, the quotes and the full stop around it.
pub fn bare(text: &str) -> &str {
    text.trim_end_matches(|symbol| separates_numbers(symbol) || symbol == '.')
        .trim_start_matches(|symbol| separates_numbers(symbol) && symbol != ',')
}

/// What stands between the separators. A dash is one, unless it is a sign.
pub fn numbers(text: &str) -> Vec<&str> {
    let words = text.split(separates_numbers);
    let parts = words.flat_map(|word| {
        let is_dashed = !word.starts_with('-') || word == "-";
        word.split(move |symbol| is_dashed && symbol == '-')
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// The [`numbers`] of a board that should have `wanted`.
pub fn fields(text: &str, wanted: usize) -> Vec<&str> {
    let text = bare(text);
    let found = numbers(text);
    // The right number of commas shows which count is missing.
    if found.len() != wanted && text.split(',').count() == wanted {
        return text.split(',').map(str::trim).collect();
    }
    found
}

/// Without the comments that `openers` begin: `{comments}`, `;` to the end of its line, and
/// `(other lines of play)` whose inside `is_side_line`. A bracket that clings to a move stays, and so
/// does one that is never closed.
pub fn without_comments(text: &str, openers: &str, is_side_line: fn(&str) -> bool) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(symbol) = rest.chars().next() {
        let clings = kept.ends_with(char::is_alphanumeric);
        let length = match symbol {
            _ if !openers.contains(symbol) => Some(0),
            '{' => rest.find('}').map(|end| end + 1),
            ';' => rest.find('\n').or(Some(rest.len())),
            '(' if !clings => closing_bracket(rest).map(|end| end + 1),
            _ => Some(0),
        };
        let Some(length) = length else {
            return kept + rest;
        };
        let (piece, after) = rest.split_at(length.max(symbol.len_utf8()));
        let is_comment = length > 0 && (symbol != '(' || is_side_line(&piece[1..length - 1]));
        kept += if is_comment { " " } else { piece };
        rest = after;
    }
    kept
}

fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.find(|symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        depth == 0
    })
}
