//! Sentences that several screens share.

use engine::Level;
use rules::{CaptureRule, Game, MoveError, Outcome, PositionError, ReplayError, Setup, Side};

use crate::{
    lang::{Lang, arg},
    play::{Opponent, Record, house_rules::is_fair_start, link::LinkError},
    save::Trouble,
};

/// What a player is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Computer,
    Opponent,
    PlayerOne,
    PlayerTwo,
}

impl Who {
    /// South and North, against this opponent or, without one, as an onlooker sees them.
    pub fn pair(opponent: Option<Opponent>) -> [Who; 2] {
        match opponent {
            Some(Opponent::Computer(_)) => [Who::You, Who::Computer],
            Some(Opponent::Online) => [Who::You, Who::Opponent],
            Some(Opponent::SameDevice) | None => [Who::PlayerOne, Who::PlayerTwo],
        }
    }

    pub fn name(self, lang: Lang) -> &'static str {
        lang.who_names()[self as usize]
    }

    /// The name as the doer of a past action, which Hindi marks.
    pub fn doer(self, lang: Lang) -> &'static str {
        lang.who_doers()[self as usize]
    }

    /// A sentence about this player: `yours` for You, else `theirs` with the name.
    pub fn says(
        self,
        lang: Lang,
        yours: impl Into<String>,
        theirs: fn(Lang, &'static str) -> String,
    ) -> String {
        match self {
            Who::You => yours.into(),
            _ => theirs(lang, self.name(lang)),
        }
    }

    pub fn turn(self, lang: Lang) -> String {
        self.says(lang, lang.play_your_turn(), Lang::play_their_turn)
    }

    pub fn wins(self, lang: Lang) -> String {
        self.says(lang, lang.play_you_win(), Lang::play_they_win)
    }
}

pub fn level(lang: Lang, level: Level) -> &'static str {
    lang.level_all()[level as usize][0]
}

pub fn opponent(lang: Lang, opponent: Opponent) -> String {
    match opponent {
        Opponent::Computer(strength) => lang.play_computer_at(level(lang, strength)),
        Opponent::SameDevice => lang.new_two_players().into(),
        Opponent::Online => lang.tab_online().into(),
    }
}

/// "You win 27–21", with the winner's store first.
pub fn result(lang: Lang, game: &Game, outcome: Outcome, players: [Who; 2]) -> String {
    let (words, first) = match outcome {
        Outcome::Win(side) => (players[side.index()].wins(lang), side),
        Outcome::Draw => (lang.play_draw().into(), Side::South),
    };
    format!(
        "{words} {}–{}",
        game.store(first),
        game.store(first.other())
    )
}

pub fn record(lang: Lang, name: &str, record: Record) -> String {
    let mut parts = vec![
        lang.record_wins(record.wins),
        lang.record_losses(record.losses),
    ];
    if record.draws > 0 {
        parts.push(lang.record_draws(record.draws));
    }
    if record.assisted_wins > 0 {
        parts.push(lang.record_assisted(record.assisted_wins));
    }
    format!("{name}: {}", parts.join(", "))
}

/// How a set-up differs from standard Kalah, if it does.
pub fn house_rules(lang: Lang, setup: &Setup) -> Option<String> {
    let board = match setup.stones_per_pit() {
        Some(4) => None,
        Some(stones) => Some(lang.board_stones(stones)),
        None if is_fair_start(setup) => Some(lang.house_fair().into()),
        None => Some(lang.house_custom().into()),
    };
    let capture = (setup.capture == CaptureRule::Empty).then(|| lang.house_empty().into());
    let parts: Vec<String> = board.into_iter().chain(capture).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

pub fn trouble(lang: Lang, trouble: Trouble) -> &'static str {
    match trouble {
        Trouble::CannotSave => lang.notice_cannot_save(),
        Trouble::Damaged => lang.notice_damaged(),
        Trouble::Newer => lang.notice_newer(),
        Trouble::Archived => lang.notice_archived(),
    }
}

pub fn link_error(lang: Lang, error: &LinkError) -> String {
    let cause = match error {
        LinkError::Board(PositionError::Length(found)) => lang.link_length(found),
        LinkError::Board(PositionError::Count(place)) => lang.link_count(place),
        LinkError::Board(PositionError::TooManyStones(_)) => {
            lang.link_too_many(rules::Position::MAX_STONES)
        }
        LinkError::Board(PositionError::StonesPerPit) => lang.link_stones().into(),
        LinkError::AlreadyOver => lang.link_over().into(),
        LinkError::Capture => lang.link_capture().into(),
    };
    format!("{} {cause}", lang.link_unusable())
}

pub fn bad_move(lang: Lang, error: &ReplayError) -> String {
    match error.cause {
        MoveError::NotAPit => {
            lang.link_not_a_pit(arg::Number(error.number), arg::Symbol(error.symbol))
        }
        MoveError::EmptyPit(pit) => lang.link_empty_pit(arg::Number(error.number), arg::Pit(pit)),
        MoveError::GameOver => lang.link_after_end(error.number),
    }
}
