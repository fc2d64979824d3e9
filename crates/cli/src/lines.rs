//! One answer on standard output for each line of standard input.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, BufRead, Read, Write},
};

use anyhow::{Context, Result, ensure};
use rules::written;

/// Far longer than any game or position.
const MAX_LINE_BYTES: usize = 65_536;

/// What each line holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A blank line is the game with no move yet.
    Games,
    /// A blank line is skipped.
    Positions,
}

/// Prints and flushes what `answer` makes of each line, which comes without surrounding blanks or
/// a byte-order mark. A record with tags counts as one line. A bad line is reported on standard error, and the rest are still answered.
///
/// # Errors
/// At the end, if any line was bad; at once, if a line is too long, or reading or writing fails.
pub fn answer_each<T: Display>(
    kind: Kind,
    mut answer: impl FnMut(&str) -> Result<T>,
) -> Result<()> {
    let mut output = io::stdout().lock();
    let (mut input, mut bad) = (Input::default(), 0);
    while let Some((number, item)) = input.next_item()? {
        let text = text_of(&item);
        if kind == Kind::Positions && text.as_ref().is_ok_and(String::is_empty) {
            continue;
        }
        match text.and_then(|text| answer(&text)) {
            Ok(answer) => match writeln!(output, "{answer}").and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                other => other.context("cannot write to standard output")?,
            },
            Err(cause) => {
                bad += 1;
                complain(format_args!("line {number}: {cause:#}"));
            }
        }
    }
    ensure!(
        bad == 0,
        "{bad} bad line{}",
        if bad == 1 { "" } else { "s" }
    );
    Ok(())
}

/// Standard input as items. Each is a line, or a record of a game that begins with a tag.
#[derive(Default)]
struct Input {
    lines_read: usize,
    /// The line that ended a record by beginning the next.
    waiting: Option<Vec<u8>>,
    /// Blank lines after a record are no games.
    follows_record: bool,
}

impl Input {
    /// With the number of its first line.
    fn next_item(&mut self) -> Result<Option<(usize, Vec<u8>)>> {
        let is_blank = |line: &[u8]| line.trim_ascii().is_empty();
        let is_tag = |line: &[u8]| text_of(line).is_ok_and(|text| written::is_tag(&text));
        let mut item = loop {
            match self.next_line()? {
                Some(line) if self.follows_record && is_blank(&line) => {}
                Some(line) => break line,
                None => return Ok(None),
            }
        };
        let (number, mut has_moves) = (self.lines_read, false);
        self.follows_record = is_tag(&item);
        let (mut tags_are_over, mut is_in_comment) = (false, false);
        while self.follows_record
            && let Some(line) = self.next_line()?
        {
            if (is_blank(&line) && has_moves && !is_in_comment) || (is_tag(&line) && tags_are_over)
            {
                self.waiting = Some(line);
                break;
            }
            tags_are_over |= !is_tag(&line);
            for &byte in line.iter().filter(|_| tags_are_over) {
                is_in_comment |= byte == b'{';
                has_moves |= !is_in_comment && !byte.is_ascii_whitespace();
                is_in_comment &= byte != b'}';
            }
            item.extend(line);
            ensure!(
                item.len() <= MAX_LINE_BYTES,
                "the record at line {number} is longer than {MAX_LINE_BYTES} bytes"
            );
        }
        Ok(Some((number, item)))
    }

    fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        if self.waiting.is_some() {
            return Ok(self.waiting.take());
        }
        let mut line = Vec::new();
        (io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1))
            .read_until(b'\n', &mut line)
            .context("cannot read standard input")?;
        self.lines_read += 1;
        // It may never end, so it cannot be skipped.
        ensure!(
            line.len() <= MAX_LINE_BYTES || line.ends_with(b"\n"),
            "line {} is longer than {MAX_LINE_BYTES} bytes",
            self.lines_read
        );
        ensure!(
            self.lines_read > 1 || !line.contains(&0),
            "line 1 has a zero byte, as UTF-16 does; save the text as UTF-8"
        );
        Ok((!line.is_empty()).then_some(line))
    }
}

/// The lines of a file that are not blank, each with its number and without surrounding blanks.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Writes a message to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "kalah: {message}");
}

/// A record may name its players in another encoding, since their tags are skipped.
fn text_of(line: &[u8]) -> Result<String> {
    let decoded = String::from_utf8_lossy(line);
    let text = decoded.trim_start_matches('\u{feff}').trim();
    ensure!(
        written::is_tag(text) || matches!(decoded, Cow::Borrowed(_)),
        "it is not UTF-8 text"
    );
    // Otherwise many games would be read as one.
    ensure!(
        written::is_tag(text) || !text.contains('\r'),
        "its lines end with a carriage return alone; save it with Unix or Windows line ends"
    );
    Ok(text.into())
}
