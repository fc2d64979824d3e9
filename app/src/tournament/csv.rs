//! The standings as a file for a spreadsheet.

use tournament::Standing;

use super::Roster;
use crate::lang::Lang;

/// Without it Excel reads the file in the system's old code page, and garbles Hindi and Tamil.
const BYTE_ORDER_MARK: char = '\u{FEFF}';
const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// The name comes first, so that its quotes hold even in a spreadsheet that splits at semicolons.
pub(crate) fn write(lang: Lang, standings: &[Standing], roster: &Roster) -> String {
    let heads = [
        lang.tournament_name(),
        lang.tournament_rank(),
        lang.tournament_points(),
        lang.tournament_tie_break(),
        lang.tournament_wins(),
        lang.tournament_draws(),
        lang.tournament_losses(),
        lang.tournament_byes(),
    ];
    let mut file = format!("{BYTE_ORDER_MARK}{}\r\n", heads.map(text_cell).join(","));
    for row in standings {
        let name = text_cell(&roster.name(lang, row.player));
        let (rank, points, tie_break) = (row.rank, row.points(), row.tie_break_points());
        let Standing {
            wins,
            draws,
            losses,
            byes,
            ..
        } = row;
        file += &format!("{name},{rank},{points},{tie_break},{wins},{draws},{losses},{byes}\r\n");
    }
    file
}

/// An apostrophe goes before what a spreadsheet would take for a formula, a number, a date or a truth value.
fn text_cell(text: &str) -> String {
    let small = text.to_ascii_lowercase();
    let is_date = MONTHS.iter().any(|month| small.starts_with(month))
        && small.bytes().any(|byte| byte.is_ascii_digit());
    let is_plain =
        text.starts_with(char::is_alphabetic) && !is_date && small != "true" && small != "false";
    let guard = if is_plain { "" } else { "'" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use tournament::Tournament;

    use super::*;

    #[test]
    fn a_name_stays_text() {
        for name in [
            "=1+1",
            "+91 98765",
            "-5",
            "@SUM(A1)",
            "007",
            "1/2",
            "१२",
            "＝1",
            "TRUE",
            "May 5",
        ] {
            assert_eq!(text_cell(name), format!("\"'{name}\""));
        }
        for name in ["Asha 2", "Maya", "नानी", "கவின்", "Rao, K;=1"] {
            assert_eq!(text_cell(name), format!("\"{name}\""));
        }
        assert_eq!(text_cell("Raj \"Bunty\""), "\"Raj \"\"Bunty\"\"\"");
    }

    #[test]
    fn the_file_has_a_row_for_each_player() {
        let cup = Tournament::try_from(vec!["0-1:0= 2:bye".to_string()]).unwrap();
        let mut roster = Roster::default();
        roster.add(0, "Asha", None);
        roster.add(1, "रवि", None);
        let expected = "\u{FEFF}\"Name\",\"Rank\",\"Points\",\"Tie-break\",\"Won\",\"Drawn\",\"Lost\",\"Byes\"\r\n\
            \"रवि\",1,1.5,0.75,1,1,0,0\r\n\"Player 3\",2,1,0,0,0,0,1\r\n\"Asha\",3,0.5,0.75,0,1,1,0\r\n";
        assert_eq!(write(Lang::default(), &cup.standings(), &roster), expected);
    }
}
