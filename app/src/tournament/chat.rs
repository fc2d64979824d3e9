//! Taking a chat app's own marks off a list that was copied out of it.

const KEYCAP: &str = "\u{20E3}";
const EMOJI_STYLE: char = '\u{FE0F}';
/// The marks that stand around bold, italic and struck words.
const EMPHASIS: [char; 3] = ['*', '_', '~'];

/// The text as its writers typed it. Where each line is a message and several people wrote them, as
/// when pupils answer "me", it is their names instead, each once.
pub fn plain(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let mut senders = Vec::new();
    for (sender, _) in lines.iter().filter_map(|line| message(line)) {
        if !senders.contains(&sender) {
            senders.push(sender);
        }
    }
    if senders.len() > 1 && lines.iter().all(|line| message(line).is_some()) {
        return senders.join("\n");
    }
    let typed = |line: &&str| {
        let words = message(line).map_or(*line, |(_, words)| words);
        with_plain_number(without_emphasis(words))
    };
    Vec::from_iter(lines.iter().map(typed)).join("\n")
}

/// The sender and the words of `[31/12, 9:14 am] Asha: me`, or of `31/12/26, 9:14 - Asha: me`.
fn message(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|letter: char| letter != '[' && !letter.is_alphanumeric());
    let (stamp, rest) = match line.strip_prefix('[') {
        Some(rest) => rest.split_once(']')?,
        None => line.split_once(" - ")?,
    };
    let is_stamp =
        stamp.starts_with(char::is_numeric) && stamp.contains(", ") && stamp.contains(':');
    let (sender, words) = rest.split_once(':').filter(|_| is_stamp)?;
    Some((sender.trim(), words))
}

fn without_emphasis(line: &str) -> &str {
    let inside = |mark| line.trim().strip_prefix(mark)?.strip_suffix(mark);
    EMPHASIS.into_iter().find_map(inside).unwrap_or(line)
}

/// A number in keycaps becomes `12.`.
fn with_plain_number(line: &str) -> String {
    let line = line.replace('🔟', &format!("10{KEYCAP}"));
    match line.rsplit_once(KEYCAP) {
        Some((number, name)) if !number.contains(char::is_alphabetic) => {
            format!(
                "{}. {name}",
                number.replace(KEYCAP, "").replace(EMOJI_STYLE, "")
            )
        }
        _ => line,
    }
}
