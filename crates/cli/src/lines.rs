//! One answer on standard output for each line of standard input.

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
};

use anyhow::{Context, Result, ensure};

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
/// a byte-order mark. A bad line is reported on standard error, and the rest are still answered.
///
/// # Errors
/// At the end, if any line was bad; at once, if a line is too long, or reading or writing fails.
pub fn answer_each<T: Display>(
    kind: Kind,
    mut answer: impl FnMut(&str) -> Result<T>,
) -> Result<()> {
    let mut output = io::stdout().lock();
    let mut bad = 0;
    for number in 1.. {
        let mut line = Vec::new();
        let mut input = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1);
        if input
            .read_until(b'\n', &mut line)
            .context("cannot read standard input")?
            == 0
        {
            break;
        }
        // It may never end, so it cannot be skipped.
        ensure!(
            line.len() <= MAX_LINE_BYTES || line.ends_with(b"\n"),
            "line {number} is longer than {MAX_LINE_BYTES} bytes"
        );
        let text = text_of(&line);
        if kind == Kind::Positions && matches!(text, Ok("")) {
            continue;
        }
        match text.and_then(&mut answer) {
            Ok(answer) => match writeln!(output, "{answer}").and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written.context("cannot write to standard output")?,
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

/// The lines of a file that are not blank, each with its number and without surrounding blanks.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Writes a message to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "kalah: {message}");
}

fn text_of(line: &[u8]) -> Result<&str> {
    let text = str::from_utf8(line).ok().context("it is not UTF-8 text")?;
    Ok(text.trim_start_matches('\u{feff}').trim())
}
