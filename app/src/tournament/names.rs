//! Names as teachers paste them: one a line, numbered, with commas between, or from a chat or a spreadsheet.
//!
//! In a spreadsheet's rows, the name is in the column headed Name, and a title above the headings is left
//! out. With no headings, it is the first two cells that are words. Three or more lines that are all like
//! `Rao, Asha` are one player each.

use protocol::Name;

use super::chat;

/// A word that heads a column of names.
const HEADINGS: [&str; 4] = ["name", "names", "नाम", "பெயர்"];
const MOST_TITLE_ROWS: usize = 4;
const SEPARATORS: [char; 4] = [',', ';', '，', '،'];
const BULLETS: [char; 7] = ['-', '–', '*', '•', '·', '◦', '▪'];

/// One line with single spaces, and without the characters that a [`Name`] may not hold.
pub fn tidy(typed: &str) -> String {
    let is_allowed = |letter: char| {
        !Name::new(letter.encode_utf8(&mut [0; 4]))
            .as_str()
            .is_empty()
    };
    let plain = typed.replace(
        |letter: char| !letter.is_whitespace() && !is_allowed(letter),
        "",
    );
    Vec::from_iter(plain.split_whitespace()).join(" ")
}

/// Every name in a text, in its order and with any repeats.
pub fn read(text: &str) -> Vec<String> {
    let text = chat::plain(text);
    let mut lines = split(&text, &['\n', '\r']);
    lines.retain(|line| !tidy(line).is_empty());
    // A title, such as "Class 7B:".
    lines.retain(|line| !line.trim_end().ends_with(':'));
    // So is a line above number 1 of a list.
    if let [title, first, _, ..] = lines[..]
        && tidy(first).starts_with("1.")
        && !title.contains('\t')
        && !tidy(title).starts_with(char::is_numeric)
    {
        lines.remove(0);
    }
    // A label, as in "Names: Asha, Ravi".
    if let Some(first) = lines.first_mut()
        && let Some((_, rest)) = first.split_once(':').filter(|(label, _)| is_heading(label))
    {
        *first = rest;
    }
    let has_tabs = lines.iter().any(|line| line.trim().contains('\t'));
    let separators: &[char] = if has_tabs { &['\t'] } else { &SEPARATORS };
    let mut rows = Vec::from_iter(lines.iter().map(|line| cells(line, separators)));

    let columns = take_headings(&mut rows);
    let is_table =
        !columns.is_empty() || (rows.len() > 1 && (has_tabs || has_one_name_a_row(&rows)));

    let mut names = Vec::new();
    for row in &rows {
        if is_table {
            unlist(&name_in_row(row, &columns), &mut names);
            continue;
        }
        for (place, cell) in row.iter().enumerate() {
            // The end of "Asha, Ravi and Meena."
            let ends_sentence = place > 0 && place + 1 == row.len();
            match ends_sentence {
                true => (cell
                    .trim_end_matches(['.', '।'])
                    .replace(" और ", " and ")
                    .replace(" & ", " and "))
                .trim_start_matches("and ")
                .split(" and ")
                .for_each(|part| unlist(part, &mut names)),
                false => unlist(cell, &mut names),
            }
        }
    }
    names
}

/// Removes a row of headings and a table's title, and gives the columns that hold a player's name.
fn take_headings(rows: &mut Vec<Vec<String>>) -> Vec<usize> {
    let mut candidates = rows
        .iter()
        .take(rows.len().saturating_sub(1).min(MOST_TITLE_ROWS + 1));
    let Some(place) = candidates.position(|row| row.iter().any(|cell| is_heading(cell))) else {
        return Vec::new();
    };
    let headings = rows.remove(place);
    // Around a lone heading is a list like any other.
    if headings.len() == 1 {
        return Vec::new();
    }
    rows.drain(..place);
    let mut columns =
        Vec::from_iter((0..headings.len()).filter(|&column| is_heading(&headings[column])));
    // Of "Name" and "Father's name", only the first is the player's.
    let is_split = columns
        .iter()
        .take(2)
        .any(|&column| headings[column].to_ascii_lowercase().contains("first"));
    columns.truncate(1 + usize::from(is_split));
    columns
}

/// A separator between quotation marks is part of its cell, unless a mark is left open.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (are_closed, mut is_quoted) = (text.matches('"').count().is_multiple_of(2), false);
    let ends_cell = |letter| {
        is_quoted ^= are_closed && letter == '"';
        !is_quoted && separators.contains(&letter)
    };
    text.split(ends_cell).collect()
}

fn cells(line: &str, separators: &[char]) -> Vec<String> {
    let cell = |text| {
        let text = tidy(text);
        match text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
        {
            Some(inside) => inside.trim().replace("\"\"", "\""),
            None => text,
        }
    };
    split(line, separators).into_iter().map(cell).collect()
}

fn is_heading(cell: &str) -> bool {
    (cell.to_ascii_lowercase().split(' ')).any(|word| HEADINGS.contains(&word))
}

fn has_letter(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

/// Whether the commas part columns, as in `1,Asha,7B` or a register of `Rao, Asha`, and not names.
fn has_one_name_a_row(rows: &[Vec<String>]) -> bool {
    let is_numbered = |row: &Vec<String>| row.len() > 1 && is_number(&row[0]);
    let is_surname_first =
        |row: &Vec<String>| row.len() == 2 && !row[0].contains(' ') && !row[1].is_empty();
    rows.iter().all(is_numbered) || (rows.len() > 2 && rows.iter().all(is_surname_first))
}

/// The cells of `columns` or, with no heading to go by, the first two that could be parts of a name.
fn name_in_row(row: &[String], columns: &[usize]) -> String {
    let is_name = |cell: &str| {
        let cell = without_number(cell);
        has_letter(cell) && cell.len() > 1 && !cell.contains(|c: char| c.is_numeric() || c == '@')
    };
    let mut parts = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        if columns.contains(&column) || (columns.is_empty() && is_name(cell)) {
            parts.push(cell.as_str());
        }
    }
    if parts.is_empty() && columns.is_empty() {
        parts.extend(row.iter().find(|cell| has_letter(cell)).map(String::as_str));
    }
    parts.truncate(2);
    parts.join(" ")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_numeric)
}

/// Adds the names of a piece that may have a list's marks, as in `- Asha` or `1. Asha 2. Ravi`.
fn unlist(piece: &str, names: &mut Vec<String>) {
    let is_mark = |word: &&str| {
        let number = word.trim_start_matches('(').strip_suffix(['.', ')']);
        // The "(2)" of a second Asha is part of her name.
        number.is_some_and(is_number) && (piece.starts_with('(') || !word.starts_with('('))
    };
    for words in Vec::from_iter(piece.split_whitespace()).split(is_mark) {
        let name = words.join(" ");
        let name = without_number(name.trim());
        if name.chars().any(|letter| !BULLETS.contains(&letter)) {
            names.push(name.into());
        }
    }
}

/// Drops a number or a bullet from before a name. What has no name after it, such as `007`, stays whole.
fn without_number(text: &str) -> &str {
    let unnumbered = text.trim_start_matches(|letter: char| letter.is_numeric() || letter == '#');
    let rest = unnumbered
        .trim_start_matches(|letter| " .):".contains(letter) || BULLETS.contains(&letter));
    match rest.len() < unnumbered.len() && rest.starts_with(char::is_alphabetic) {
        true => rest,
        false => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_paste_a_list_gives_its_names() {
        for text in [
            "Asha Rao\nरवि कुमार\nகவின் ராஜ்",
            "\u{FEFF}  Asha\u{A0} Rao \r\n\r\n\u{200E}रवि कुमार\rகவின் ராஜ்\n",
            "Class 7B:\n1. Asha Rao\n२) रवि कुमार\n10 - கவின் ராஜ்",
            "1.Asha Rao\n02 रवि कुमार\n#3: கவின் ராஜ்",
            "1. Asha Rao 2. रवि कुमार 3. கவின் ராஜ்",
            "(1) Asha Rao\n(2) रवि कुमार\n(3) கவின் ராஜ்",
            "• Asha Rao\n- रवि कुमार\n---\n*கவின் ராஜ்",
            "Names: Asha Rao, रवि कुमार\nகவின் ராஜ்",
            "Names\nAsha Rao, रवि कुमार, கவின் ராஜ்",
            "Asha Rao, रवि कुमार;கவின் ராஜ்,",
            "Asha Rao,\nरवि कुमार,\nகவின் ராஜ்,",
            "Asha Rao, रवि कुमार and கவின் ராஜ்.",
            "Asha Rao, रवि कुमार, and கவின் ராஜ்",
            "Asha Rao, रवि कुमार\nகவின் ராஜ்",
            "Asha Rao\tरवि कुमार\tகவின் ராஜ்\n",
            "Student Name\nAsha Rao\n\"रवि कुमार\"\nகவின் ராஜ்",
            "1.\tAsha Rao\n2.\tरवि कुमार\n3.\tகவின் ராஜ்",
            "1\tAsha\tRao\t7B\n2\tरवि कुमार\tM\n3\tகவின்\tராஜ்\tk@example.org",
            "Roll\tName\tFather's name\n1\tAsha Rao\tK Rao\n2\tरवि कुमार\t\n3\tகவின் ராஜ்\tராஜ்\n4\t\t",
            "Class 7B\t\n\t\nRoll\tName\n1\tAsha Rao\n2\tरवि कुमार\n3\tகவின் ராஜ்",
            "1\t\"Asha\nRao\"\n2\tरवि कुमार\n3\tகவின் ராஜ்",
            "First name,Last name,House\nAsha,Rao,Red\nरवि,कुमार,Red\nகவின்,ராஜ்,Blue",
            "क्रम\tनाम\n1\tAsha Rao\n2\tरवि कुमार\n3\tகவின் ராஜ்",
            "1,Asha Rao,7B\n2,रवि कुमार,7B\n3,கவின் ராஜ்,7A",
            "Asha, Rao\nरवि, कुमार\nகவின், ராஜ்",
            "\u{200E}[31/12/26, 9:14:02 AM] Priya: Class 5A\n1. Asha Rao\n2. रवि कुमार\n3. கவின் ராஜ்",
            "[31/12, 9:14 am] Asha Rao: me\n[31/12, 9:15 am] रवि कुमार: me: too\n[9:16, 31/12] கவின் ராஜ்: 🙋\n[9:17, 31/12] Asha Rao: me!",
            "31/12/26, 9:14 - Priya: Asha Rao\n31/12/26, 9:15 - Priya: रवि कुमार, கவின் ராஜ்",
            "*Mancala list*\n1\u{FE0F}\u{20E3} Asha Rao\n🔟रवि कुमार\n1\u{20E3}1\u{20E3} கவின் ராஜ்",
            "*Asha Rao*\n2. रवि कुमार\n3. கவின் ராஜ்",
        ] {
            assert_eq!(read(text), ["Asha Rao", "रवि कुमार", "கவின் ராஜ்"], "{text}");
        }
    }

    #[test]
    fn an_odd_name_stays_as_it_was_typed() {
        let names = [
            "007",
            "=1+1",
            "+91 98765",
            "1/2",
            "2Pac",
            "Asha 2",
            "Asha (2)",
            "A. R. Rahman",
            "Ram and Shyam",
            "Raj \"Bunty\"",
            "<b>",
            "🐯",
            "Venkatanarasimharajuvaripeta",
        ];
        assert_eq!(read(&names.join("\n")), names);
        assert_eq!(read("1. 007\n\"Rao, Asha\""), ["007", "Rao, Asha"]);
        assert_eq!(read("Name"), ["Name"]);
        assert_eq!(read(&"Asha Rao, Ravi Kumar\n".repeat(3)).len(), 6);
    }

    #[test]
    fn any_text_gives_only_tidy_names() {
        use rand::{RngExt, SeedableRng, rngs::SmallRng};
        let pieces = Vec::from_iter(
            "\n|\t|,|\"| |1|२|.|)|(|-|:|Name|first name|a|कि| and |\u{202E}|\0".split('|'),
        );
        let mut random = SmallRng::seed_from_u64(1);
        for _ in 0..3_000 {
            let text =
                String::from_iter((0..12).map(|_| pieces[random.random_range(0..pieces.len())]));
            for name in read(&text) {
                assert!(!name.is_empty() && name == tidy(&name), "{text:?}");
            }
        }
    }
}
