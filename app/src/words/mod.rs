//! Facts as sentences, free of the DOM. This file has those that several screens share.

pub mod commentary;
pub mod data;
pub mod hint;
pub mod holes;
pub mod learn;
pub mod narration;
pub mod online;
pub mod pasted;
pub mod postcard;
pub mod rounds;
pub mod sheet;
pub mod today;
pub mod training;

use engine::Level;
use rules::{Game, MoveError, Outcome, PositionError, ReplayError, Setup, Side, Variant};

use crate::{
    games,
    lang::{Lang, Passage, arg},
    play::{
        Category, Conclusion, Finished, LocalGame, Opponent, Record, Verdict, Who,
        house_rules::has_uneven_start, link::LinkError,
    },
    save::Speed,
};

impl Who {
    pub fn name(self, lang: Lang) -> String {
        let name = match self {
            Who::You => lang.who_you(),
            Who::Computer => lang.who_computer(),
            Who::Opponent => lang.who_opponent(),
            Who::PlayerOne => lang.who_player_one(),
            Who::PlayerTwo => lang.who_player_two(),
            Who::Friend(name) if name.is_empty() => lang.who_friend(),
            Who::Friend(name) => return name.as_str().into(),
        };
        name.into()
    }

    /// The name within a sentence, where only a person's own has a capital.
    pub fn mention(self, lang: Lang) -> String {
        match self {
            Who::You => lang.mention_you().into(),
            Who::Computer => lang.mention_computer().into(),
            Who::Opponent => lang.mention_opponent().into(),
            Who::Friend(name) if name.is_empty() => lang.mention_friend().into(),
            Who::PlayerOne | Who::PlayerTwo | Who::Friend(_) => self.name(lang),
        }
    }

    /// The name as the doer of a past action, which Hindi marks.
    pub fn doer(self, lang: Lang) -> String {
        let name = match self {
            Who::You => lang.doer_you(),
            Who::Computer => lang.doer_computer(),
            Who::Opponent => lang.doer_opponent(),
            Who::PlayerOne => lang.doer_player_one(),
            Who::PlayerTwo => lang.doer_player_two(),
            Who::Friend(_) => return lang.doer_named(self.name(lang)),
        };
        name.into()
    }

    /// A sentence about this player: `yours` for You, else `theirs` with the name.
    pub fn says(
        self,
        lang: Lang,
        yours: impl Into<String>,
        theirs: fn(Lang, String) -> String,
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

/// A level's name, and how it plays in most games.
pub fn level(lang: Lang, level: Level) -> Passage {
    match level {
        Level::Easy => lang.level_easy(),
        Level::Casual => lang.level_casual(),
        Level::Medium => lang.level_medium(),
        Level::Skilled => lang.level_skilled(),
        Level::Hard => lang.level_hard(),
        Level::Master => lang.level_master(),
        Level::Perfect => lang.level_perfect(),
    }
}

/// The name of the animal that plays a level.
pub fn animal(lang: Lang, level: Level) -> &'static str {
    match level {
        Level::Easy => lang.animal_chick(),
        Level::Casual => lang.animal_rabbit(),
        Level::Medium => lang.animal_monkey(),
        Level::Skilled => lang.animal_fox(),
        Level::Hard => lang.animal_tiger(),
        Level::Master | Level::Perfect => lang.animal_owl(),
    }
}

/// How a level plays this game.
pub fn level_line(lang: Lang, game: Variant, strength: Level) -> &'static str {
    (games::words(game).level)(lang, strength).unwrap_or(level(lang, strength).text)
}

/// A game's name, and what sets it apart.
pub fn variant(lang: Lang, variant: Variant) -> Passage {
    (games::words(variant).name)(lang)
}

/// What stands before a number to say whether it is an estimate.
pub fn certainty_mark(is_exact: bool) -> &'static str {
    if is_exact { "" } else { "≈" }
}

/// The name of a game, unless it goes without saying.
pub fn other_game(lang: Lang, game: Variant) -> Option<&'static str> {
    (!game.is_default()).then(|| variant(lang, game).title)
}

/// The name and the words for the set-up's board, if it is one of its game's uneven ones.
pub fn uneven_start(lang: Lang, setup: &Setup) -> Option<Passage> {
    let words = games::words(setup.variant()).uneven_start?;
    has_uneven_start(setup).then(|| words(lang))
}

/// What a level has to say about the player's result.
pub fn remark(lang: Lang, level: Level, verdict: Verdict) -> &'static str {
    let (beaten, winning) = match level {
        Level::Easy => (lang.remark_easy_lost(), lang.remark_easy_won()),
        Level::Casual => (lang.remark_casual_lost(), lang.remark_casual_won()),
        Level::Medium => (lang.remark_medium_lost(), lang.remark_medium_won()),
        Level::Skilled => (lang.remark_skilled_lost(), lang.remark_skilled_won()),
        Level::Hard => (lang.remark_hard_lost(), lang.remark_hard_won()),
        Level::Master | Level::Perfect => (lang.remark_perfect_lost(), lang.remark_perfect_won()),
    };
    match verdict {
        Verdict::Win => beaten,
        Verdict::Loss => winning,
        Verdict::Draw => lang.remark_draw(),
    }
}

/// How a game ended before its last move, if it did.
pub fn early_end(
    lang: Lang,
    conclusion: Conclusion,
    game: &Game,
    players: [Who; 2],
) -> Option<String> {
    Some(match conclusion {
        Conclusion::Played => return None,
        Conclusion::Resigned(loser) if game.decided_for() == Some(loser.other()) => {
            lang.play_ended_early().into()
        }
        Conclusion::Resigned(loser) => lang.room_resigned(players[loser.index()].doer(lang)),
        Conclusion::OutOfTime(loser) => {
            players[loser.index()].says(lang, lang.table_your_time_up(), Lang::table_their_time_up)
        }
        Conclusion::Left(loser) => lang.room_claimed(players[loser.other().index()].doer(lang)),
    })
}

pub fn speed(lang: Lang, speed: Speed) -> &'static str {
    match speed {
        Speed::Slow => lang.speed_slow(),
        Speed::Normal => lang.speed_normal(),
        Speed::Fast => lang.speed_fast(),
        Speed::Instant => lang.speed_instant(),
    }
}

pub fn opponent(lang: Lang, opponent: Opponent) -> String {
    match opponent {
        Opponent::Computer(strength) => lang.play_computer_at(level(lang, strength).title),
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

/// The record against a level after this game, and why the game is not in it, if it is not.
pub fn tally(lang: Lang, local: &LocalGame, against: Level, history: &[Finished]) -> String {
    let Some(finished) = local.finished(0) else {
        return lang.record_no_move().into();
    };
    let name = level(lang, against).title;
    let name = match finished.category {
        Category::Practice => return lang.record_practice().into(),
        Category::HouseRules => lang.record_house(name),
        Category::Game(game) => {
            other_game(lang, game).map_or(name.into(), |game| format!("{game} · {name}"))
        }
    };
    let counts = record(
        lang,
        &name,
        Record::of(history, finished.opponent, finished.category),
    );
    let is_earlier_win = |kept: &Finished| kept.id == finished.id && kept.verdict == Verdict::Win;
    match finished.verdict != Verdict::Win && history.iter().any(is_earlier_win) {
        true => lang.record_win_stays(counts),
        false => counts,
    }
}

/// How a set-up differs from the default game's usual one, if it does.
pub fn house_rules(lang: Lang, setup: &Setup) -> Option<String> {
    let game = other_game(lang, setup.variant()).map(String::from);
    let parts = game.into_iter().chain(departures(lang, setup));
    parts.reduce(|game, rest| format!("{game} · {rest}"))
}

/// How a set-up differs from its own game's usual one, if it does.
pub fn departures(lang: Lang, setup: &Setup) -> Option<String> {
    let board = match setup.stones_per_pit() {
        _ if setup.has_usual_start() => None,
        Some(stones) => Some(lang.board_stones(stones)),
        None => Some(
            uneven_start(lang, setup)
                .map_or(lang.house_custom(), |words| words.title)
                .into(),
        ),
    };
    let mut parts = Vec::from_iter(board);
    for (place, rule) in games::words(setup.variant()).house_rules.iter().enumerate() {
        parts.extend(setup.rules.has(place).then(|| rule(lang).title.into()));
    }
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// Enough of a link's value to know it by.
pub fn excerpt(value: &str) -> String {
    value.chars().take(24).collect()
}

pub fn link_error(lang: Lang, error: &LinkError) -> String {
    let cause = match error {
        LinkError::Board(PositionError::Length { found, wanted }) => {
            lang.link_length(arg::Found(found), arg::Wanted(wanted))
        }
        LinkError::Board(PositionError::Count { place, .. }) => lang.link_count(place),
        LinkError::Board(PositionError::TooManyStones { most, .. }) => lang.link_too_many(most),
        LinkError::Board(PositionError::StonesPerPit { most }) => lang.link_stones(most),
        LinkError::AlreadyOver => lang.link_over().into(),
        LinkError::Unknown { parameter, value } => {
            lang.link_unknown(arg::Name(parameter), arg::Value(excerpt(value)))
        }
        LinkError::Capture => lang.link_capture().into(),
    };
    format!("{} {cause}", lang.link_unusable())
}

pub fn bad_move(lang: Lang, error: &ReplayError) -> String {
    match error.cause {
        MoveError::NotAPit(last) => lang.link_not_a_pit(
            arg::Last(last),
            arg::Number(error.number),
            arg::Symbol(error.symbol),
        ),
        MoveError::EmptyPit(pit) => lang.link_empty_pit(arg::Number(error.number), arg::Pit(pit)),
        MoveError::MustFeed(pit) => lang.link_must_feed(arg::Number(error.number), arg::Pit(pit)),
        MoveError::GameOver => lang.link_after_end(error.number),
        MoveError::TooLong(most) => lang.link_too_long(most),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fault_64_a_loss_after_an_undone_win_says_why_it_is_not_counted() {
        let played = |setup| {
            let mut local = LocalGame::new("id".into(), Some(Level::Easy), setup);
            local.game.play_all("55256335461465256253454645").unwrap();
            local
        };
        let (won, lost) = (played(Setup::STANDARD), played(Setup::STANDARD.rematch()));
        let told = |shown, kept: &LocalGame| {
            tally(
                Lang::default(),
                shown,
                Level::Easy,
                kept.finished(0).as_slice(),
            )
        };
        assert_eq!(told(&won, &won), "Easy: 1 win, 0 losses");
        assert_eq!(told(&lost, &lost), "Easy: 0 wins, 1 loss");
        assert_eq!(
            told(&lost, &won),
            "Easy: 1 win, 0 losses. You won this game before Undo, and that win stays."
        );
    }
}
