//! A result or the daily puzzle, as a picture and as a line to share.
//!
//! Neither holds a move, a person's name or a table's code, so neither gives anything away.

use std::fmt::Write;

use rules::{Game, Hole, Position, Side};

use super::{animal, level};
use crate::{
    lang::{Lang, arg},
    named::Named,
    play::{
        Finished, Opponent, Verdict,
        link::{DAILY_PUZZLE, for_game},
    },
    svg::{self, FONTS},
};

pub const SIZE: [usize; 2] = [1080, 800];
const GLASS: [&str; 5] = ["#e8573c", "#2db3d2", "#f2b931", "#917be8", "#66c45e"];
/// From the middle of one stone to the next.
const SPACING: usize = 27;

#[derive(Clone, Debug, PartialEq)]
pub struct Postcard {
    heading: String,
    headline: String,
    detail: String,
    board: Position,
    /// Where its reader can play the same.
    pub path: String,
}

impl Postcard {
    /// `None` if the game's moves are gone.
    pub fn of_result(lang: Lang, finished: &Finished) -> Option<Postcard> {
        let (setup, moves) = finished.line.as_ref()?;
        let [south, north] = finished.score;
        let (verdict, score) = match (finished.verdict, finished.opponent) {
            (Verdict::Draw, _) => (lang.play_draw(), [south, north]),
            (_, Opponent::SameDevice) => {
                (lang.postcard_played(), [south.max(north), south.min(north)])
            }
            (Verdict::Win, _) => (lang.postcard_won(), [south, north]),
            (Verdict::Loss, _) => (lang.postcard_lost(), [south, north]),
        };
        let detail = match finished.opponent {
            Opponent::Computer(strength) => lang.postcard_against(
                arg::Level(level(lang, strength).title),
                arg::Name(animal(lang, strength)),
            ),
            Opponent::SameDevice => lang.new_two_players().into(),
            Opponent::Online if finished.friend.is_some() => lang.postcard_friend().into(),
            Opponent::Online => lang.tab_online().into(),
        };
        let remarks = [
            finished.assisted.then(|| lang.games_assisted()),
            (finished.category.variant().is_none()).then(|| lang.games_practice()),
        ];
        let start = match finished.opponent.level() {
            Some(_) => format!("/?vs={}", finished.opponent.name()),
            None => "/".into(),
        };
        let game = super::variant(lang, setup.variant()).title;
        Some(Postcard {
            heading: format!("{} · {game}", lang.app_name()),
            headline: match finished.do_stones_decide() {
                true => format!("{verdict} {}–{}", score[0], score[1]),
                false => verdict.into(),
            },
            detail: (remarks.into_iter().flatten()).fold(detail, |all, more| all + " · " + more),
            board: Game::replay(*setup, moves).ok()?.seen_by(Side::South),
            path: for_game(&start, setup.variant()),
        })
    }

    /// Of a solved puzzle. `board` is where it began, and `run` is the player's days in a row.
    pub fn of_daily_puzzle(lang: Lang, board: Position, date: &str, run: usize) -> Postcard {
        Postcard {
            heading: format!("{} · {date}", lang.app_name()),
            headline: lang.puzzle_daily_solved().into(),
            detail: match run {
                0 | 1 => lang.postcard_dare().into(),
                _ => format!("{} · {}", lang.puzzle_run(run), lang.postcard_dare()),
            },
            board,
            path: DAILY_PUZZLE.into(),
        }
    }

    pub fn line(&self) -> String {
        format!("{} · {} · {}", self.heading, self.headline, self.detail)
    }

    /// `site` is written at its foot.
    pub fn picture(&self, site: &str) -> String {
        let [width, height] = SIZE;
        let mut picture = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             font-family='{FONTS}' text-anchor='middle'><rect width='100%' height='100%' fill='#16302a'/>\
             <rect x='40' y='290' width='1000' height='420' rx='56' fill='#cb955c'/>"
        );
        for (look, size, text) in [
            ("y='74' fill='#bcc7bb'", 38, &*self.heading),
            (
                "y='176' fill='#ffd061' font-weight='700'",
                88,
                &self.headline,
            ),
            ("y='246' fill='#f8efdd'", 42, &self.detail),
            ("y='766' fill='#bcc7bb'", 30, site),
        ] {
            picture += &svg::line(&format!("x='540' {look}"), size, 1000, text);
        }
        for hole in self.board.shape().holes() {
            self.draw_hole(&mut picture, hole);
        }
        picture + "</svg>"
    }

    fn draw_hole(&self, picture: &mut String, hole: Hole) {
        let pitch = 720 / usize::from(self.board.shape().row());
        // Its left, top, width and height, and the line on which its count stands.
        let (left, top, width, height, line) = match hole {
            Hole::Near(pit) => (184 + pit.index() * pitch, 508, pitch - 8, 142, 692),
            Hole::Far(pit) => (904 - (pit.index() + 1) * pitch, 350, pitch - 8, 142, 336),
            Hole::NearStore => (906, 350, 114, 300, 692),
            Hole::FarStore => (60, 350, 114, 300, 336),
        };
        let (count, middle) = (usize::from(self.board[hole]), left + width / 2);
        let _ = write!(
            picture,
            "<rect x='{left}' y='{top}' width='{width}' height='{height}' rx='40' fill='#5b3316'/>\
             <text x='{middle}' y='{line}' font-size='38' font-weight='700' fill='#241204'>{count}</text>"
        );
        // As many as fit lie in rows. The count tells the rest.
        let across = ((width - 12) / SPACING).min(count.max(3) / 2 + 1);
        let shown = count.min(across * ((height - 30) / SPACING));
        let down = shown.div_ceil(across);
        for stone in 0..shown {
            let in_row = across.min(shown - stone / across * across);
            let x = middle + stone % across * SPACING - (in_row - 1) * SPACING / 2;
            let y = top + height / 2 + stone / across * SPACING - (down - 1) * SPACING / 2;
            let glass = GLASS[(stone + hole.index() * 2) % GLASS.len()];
            let _ = write!(picture, "<circle cx='{x}' cy='{y}' r='12' fill='{glass}'/>");
        }
    }
}

#[cfg(test)]
mod tests {
    use engine::Level;
    use rules::{Setup, Variant};

    use super::*;
    use crate::play::{Conclusion, Friend, Names};

    const MOVES: &str = "55256335461465256253454645";

    fn won(opponent: Opponent) -> Finished {
        let game = Game::replay(Setup::STANDARD, MOVES).unwrap();
        Finished::new("id", 0, opponent, &game, Conclusion::Played).unwrap()
    }

    #[test]
    fn a_result_is_told_truly_and_leads_to_the_same_opponent() {
        let helped = won(Opponent::Computer(Level::Medium)).helped(true, false);
        let card = Postcard::of_result(Lang::default(), &helped).unwrap();
        assert_eq!(
            [card.line(), card.path],
            [
                "Mancala · Kalah · I won 26–22 · Against Montu (Medium) · Assisted",
                "/?vs=medium"
            ]
        );
    }

    #[test]
    fn no_name_table_or_move_is_given_away() {
        let online = Finished {
            friend: Some(Friend {
                name: "Asha".into(),
                table: "BDFHJK".into(),
            }),
            ..won(Opponent::Online)
        };
        let two = Finished {
            names: Names::new(["Asha", "Asha"]),
            ..won(Opponent::SameDevice)
        };
        for finished in [online, two] {
            let card = Postcard::of_result(Lang::default(), &finished).unwrap();
            let all = [card.picture(""), card.line(), card.path].concat();
            assert!(all.contains("26–22"));
            for secret in ["Asha", "BDFHJK", MOVES] {
                assert!(!all.contains(secret), "{secret}");
            }
        }
    }

    #[test]
    fn every_games_board_is_drawn_with_its_stones() {
        for variant in Variant::ALL {
            let board = variant.setup().start;
            let card = Postcard::of_daily_puzzle(Lang::default(), board, "", 1);
            let stones = card.picture("").matches("<circle").count();
            let fit = |&count: &u8| usize::from(count).min(8);
            assert_eq!(stones, board.counts().iter().map(fit).sum::<usize>());
        }
    }
}
