//! The words for a match, and for the wait between its rounds.

use rules::{Halt, Hole, Rounds, Side};

use crate::{
    lang::{Lang, arg},
    play::Who,
    stage::{Stage, seen},
};

/// A match's length, as a player chooses it.
pub fn length(lang: Lang, rounds: Rounds) -> &'static str {
    match rounds {
        Rounds::One => lang.round_one(),
        Rounds::Three => lang.round_three(),
        Rounds::ToTheEnd => lang.round_to_the_end(),
    }
}

/// What an invite adds to its rules, unless it has only one round.
pub fn extent(lang: Lang, rounds: Rounds) -> Option<&'static str> {
    match rounds {
        Rounds::One => None,
        Rounds::Three => Some(lang.round_match_of_three()),
        Rounds::ToTheEnd => Some(lang.round_to_the_end()),
    }
}

/// How a match of this length is won, unless it has only one round.
pub fn goal(lang: Lang, rounds: Rounds) -> Option<&'static str> {
    match rounds {
        Rounds::One => None,
        Rounds::Three => Some(lang.round_goal_three()),
        Rounds::ToTheEnd => Some(lang.round_goal_to_the_end()),
    }
}

/// Which round of a match is on show, while that is being played.
pub fn progress(lang: Lang, stage: &Stage) -> Option<String> {
    let rounds = stage.game().setup().rules.rounds();
    let is_under_way = rounds != Rounds::One && stage.turn().is_some();
    is_under_way.then(|| match rounds.last() {
        Some(last) => lang.round_of(arg::Number(stage.round()), arg::Total(last)),
        None => lang.round_number(stage.round()),
    })
}

/// What is said as the player goes on to the next round.
pub fn beginning(lang: Lang, stage: &Stage) -> String {
    let turn = stage.turn().map(|side| stage.player(side).turn(lang));
    format!(
        "{}. {}",
        lang.round_number(stage.round()),
        turn.unwrap_or_default()
    )
}

/// Who is ahead in a match, with these stones for South and North.
pub fn lead(lang: Lang, [south, north]: [u8; 2], players: [Who; 2]) -> String {
    let score = format!("{}–{}", south.max(north), south.min(north));
    match players[usize::from(north > south)] {
        _ if south == north => lang.round_level(score),
        Who::You => lang.round_you_lead(score),
        leader => lang.round_they_lead(arg::Name(leader.name(lang)), arg::Score(score)),
    }
}

/// Who is ahead after the round that the moves on show have ended.
pub fn lead_on_show(lang: Lang, stage: &Stage) -> Option<String> {
    let last = stage.shown().last()?;
    let stores = Side::BOTH.map(|side| last.sowing.after[seen(Hole::NearStore, side, last.side)]);
    Some(lead(lang, stores, stage.script().players))
}

/// That the moves on show have ended a round, why, and which pits this closes. There is nothing to
/// tell unless another round follows.
pub fn ending(lang: Lang, stage: &Stage) -> Option<String> {
    let (game, plies) = (stage.game(), stage.shown().len());
    let (opener, next) = game.round_after(plies)?;
    let number = game.rounds_ended(plies);
    let mut told = match stage.story(stage.shown().last()?)?.halt {
        Some(Halt::Repetition) => lang.round_ended_repeated(number),
        Some(Halt::Endless) => lang.round_ended_endless(number),
        _ => lang.round_ended(number),
    };
    for (side, row) in [(opener, next.near()), (opener.other(), next.far())] {
        if let closed @ 1.. = row.iter().filter(|&&stones| stones == 0).count() {
            told = format!(
                "{told} {}",
                lang.round_closed(closed, stage.player(side).doer(lang))
            );
        }
    }
    Some(told)
}

/// The same after the lead, for where no headline has that.
pub fn ending_with_lead(lang: Lang, stage: &Stage) -> Option<String> {
    let (ending, lead) = (ending(lang, stage)?, lead_on_show(lang, stage)?);
    Some(format!("{} {ending}", lang.app_sentence(lead)))
}

/// Who could not fill one pit, if that has ended the match on show.
pub fn failed_refill(lang: Lang, stage: &Stage) -> Option<String> {
    let game = stage.game();
    let rounds = game.setup().rules.rounds();
    let is_early = game.is_over()
        && stage.shown().len() == game.plies().len()
        && rounds.last() != Some(game.rounds_ended(usize::MAX));
    let loser = game.decided_for().filter(|_| is_early)?.other();
    Some(lang.round_cannot_fill(stage.player(loser).doer(lang)))
}

#[cfg(test)]
mod tests {
    use engine::Level;
    use rules::{Game, Setup, Variant};

    use super::*;
    use crate::{
        play::Opponent,
        stage::{Control, Script},
        words::narration::{caption, headline},
    };

    fn script(board: &str, rounds: Rounds, moves: &str) -> Script {
        let rules = Variant::Pallanguzhi.rules().with_rounds(rounds);
        let game = Game::replay(Setup::read(board, rules, Side::South).unwrap(), moves).unwrap();
        Script::new(game, Who::pair(Some(Opponent::Computer(Level::Easy))))
    }

    fn told(script: Script) -> [String; 2] {
        [headline, caption].map(|words| words(Lang::default(), &Stage::new(script.clone())))
    }

    #[test]
    fn a_break_is_headed_by_the_lead_and_not_by_the_spare_stones() {
        let ended = script("1,0,0,0,0,0,1,41,0,0,0,0,0,0,0,41", Rounds::Three, "1");
        let why = "Round 1 is over. Computer could not fill 1 pit, so it is closed.";
        assert_eq!(told(ended.clone()), ["You lead 43–41", why]);

        let watched = Script {
            control: Control::Nobody,
            ..ended
        };
        assert_eq!(told(watched)[1], format!("You lead 43–41. {why}"));
        let behind = script("1,0,0,0,0,0,1,30,0,0,0,0,0,0,0,52", Rounds::Three, "1");
        assert_eq!(told(behind)[0], "Computer leads 52–32");
    }

    #[test]
    fn a_break_says_when_a_repeated_board_has_ended_the_round() {
        let usual = Variant::Pallanguzhi.setup().start.to_string();
        let games = include_str!("../../../tests/vectors/pallanguzhi-games.txt").lines();
        let is_repeated = |script: &Script| {
            let steps = script.game.steps(script.game.plies().last().unwrap());
            steps.contains(&rules::Step::Halt(Halt::Repetition))
        };
        let repeated = games
            .map(|line| script(&usual, Rounds::Three, line.split(' ').next().unwrap()))
            .find(is_repeated)
            .unwrap();
        assert!(told(repeated)[1].starts_with("The same board came again, so round 1 is over."));
    }

    #[test]
    fn a_match_that_ends_early_says_why() {
        let board = "1,0,0,0,0,0,1,3,0,0,0,0,0,0,0,79";
        let why = "You could not fill even one pit, so the match is over.";
        for rounds in Rounds::ALL {
            let lost = script(board, rounds, "1");
            assert_eq!(told(lost)[1] == why, rounds != Rounds::One);
        }
    }
}
