//! Who stands on the podium, and its picture.

use tournament::Standing;

use super::Roster;
use crate::{
    lang::Lang,
    svg::{self, FONTS},
};

/// More than this share the podium only when hardly a game was played.
const MOST_PICTURED: usize = 6;
/// Gold, silver and bronze.
const MEDALS: [&str; 3] = ["#ffd061", "#d5dbe0", "#e0a070"];

/// Those in the first three ranks who have scored. After two who share the first, the next is third.
pub fn winners(standings: &[Standing]) -> &[Standing] {
    &standings[..standings.partition_point(|row| row.rank <= 3 && row.half_points > 0)]
}

/// A square SVG of the podium, with the winners' names and points under it.
pub(crate) fn picture(lang: Lang, title: &str, standings: &[Standing], roster: &Roster) -> String {
    let centred = |y: usize, size, text: &str| {
        svg::line(
            &format!("x='540' y='{y}' text-anchor='middle'"),
            size,
            980,
            text,
        )
    };
    let mut shapes = centred(120, 68, title);
    for (rank, x, height) in [(1, 440, 210), (2, 230, 150), (3, 650, 105)] {
        let (medal, y, middle) = (MEDALS[rank - 1], 500 - height, x + 100);
        shapes += &format!(
            "<rect x='{x}' y='{y}' width='200' height='{height}' rx='14' fill='{medal}'/>\
             <text x='{middle}' y='{}' font-size='76' text-anchor='middle' fill='#2a1a08'>{rank}</text>",
            y + 80
        );
    }

    let winners = winners(standings);
    let pictured = &winners[..winners.len().min(MOST_PICTURED)];
    let spacing = 400 / pictured.len().max(3);
    for (place, row) in pictured.iter().enumerate() {
        let (rank, y) = (row.rank, 560 + spacing / 2 + place * spacing);
        let (medal, middle, points) = (MEDALS[rank.clamp(1, 3) - 1], y - 16, row.points());
        shapes += &format!(
            "<circle cx='130' cy='{middle}' r='30' fill='{medal}'/>\
             <text x='130' y='{}' font-size='40' text-anchor='middle' fill='#2a1a08'>{rank}</text>\
             <text x='980' y='{y}' font-size='50' text-anchor='end' fill='{medal}'>{points}</text>",
            y - 2
        );
        let name = roster.name(lang, row.player);
        shapes += &svg::line(&format!("x='190' y='{y}'"), 54, 660, &name);
    }
    if winners.len() > pictured.len() {
        shapes += &centred(
            980,
            34,
            &lang.tournament_more(winners.len() - pictured.len()),
        );
    }
    let players = lang.tournament_players(standings.len());
    shapes += &centred(1035, 34, &format!("{} · {players}", lang.app_name()));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1080' height='1080' fill='#f8efdd' \
         font-family='{FONTS}' font-weight='700'><rect width='1080' height='1080' fill='#16302a'/>\
         <path d='M540 170l16 35 38 4-28 26 8 38-34-20-34 20 8-38-28-26 38-4z' fill='#ffd061'/>{shapes}</svg>"
    )
}

#[cfg(test)]
mod tests {
    use tournament::Tournament;

    use super::*;

    fn after(round: &str) -> Vec<Standing> {
        Tournament::try_from(vec![round.to_string()])
            .unwrap()
            .standings()
    }

    #[test]
    fn ranks_are_shared_and_nobody_wins_without_a_point() {
        let ranks = |round| Vec::from_iter(winners(&after(round)).iter().map(|row| row.rank));
        assert_eq!(ranks("0-1:11 2-3:11 4-5:1= 6:bye"), [1, 1, 3]);
        assert_eq!(ranks("0-1:11 2-3:10"), [1, 2, 2]);
        assert!(ranks("0-1:xx").is_empty());
    }

    #[test]
    fn names_stay_text_and_a_crowd_is_counted() {
        let mut roster = Roster::default();
        roster.add(0, "<b>&\u{FFFF}", None);
        let standings = after("0-1:== 2-3:== 4-5:== 6-7:==");
        let svg = picture(Lang::default(), "</svg>", &standings, &roster);
        for text in [">&lt;b&gt;&amp;<", ">&lt;/svg&gt;<", ">and 2 more<"] {
            assert!(svg.contains(text), "{text}");
        }
    }
}
