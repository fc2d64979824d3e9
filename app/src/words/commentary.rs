//! What the coach says. An estimate is always worded as one.

use std::cmp::Ordering;

use engine::{
    Skill,
    coach::{
        findings::{Analysis, Explanation},
        hint::Reason,
        report::Report,
        review::Review,
    },
    values::{Line, Value},
};
use rules::{Game, Side, Variant};

use crate::{
    coach::{
        refutation::Refutation,
        study::{Activity, CoachLine, Study},
    },
    lang::{Lang, Passage, arg},
    play::Who,
    stage::Story,
};

/// Who is winning, if that is known and may be told.
pub fn headline(lang: Lang, study: &Study, players: [Who; 2]) -> Option<String> {
    let shown = study.shown();
    let value = match study.activity {
        Activity::Retrying { tried: None, .. } => return None,
        Activity::Retrying { .. } if study.is_retry_solved() => {
            return Some(lang.lesson_right().into());
        }
        Activity::Retrying { .. } => return Some(lang.lesson_wrong().into()),
        _ if shown.is_over() => return None,
        Activity::Browsing => (Side::South, study.standing()?),
        Activity::Exploring { .. } => (shown.turn()?, study.values()?.best()?.1),
    };
    Some(standing(lang, value, players))
}

pub fn standing(lang: Lang, (side, value): (Side, Value), players: [Who; 2]) -> String {
    let leader = players[if value.stones > 0 { side } else { side.other() }.index()];
    let lead = value.stones.unsigned_abs();
    let marked = format!("{}{lead}", super::certainty_mark(value.exact));
    match (lead, value.exact, leader) {
        (0, true, _) => lang.review_level().into(),
        (0, false, _) => lang.review_about_level().into(),
        (.., Who::You) => lang.review_you_lead(marked),
        _ => lang.review_they_lead(arg::Lead(marked), arg::Name(leader.name(lang))),
    }
}

pub fn caption(lang: Lang, study: &Study, players: [Who; 2]) -> Option<String> {
    Some(match &study.activity {
        Activity::Browsing if study.is_waiting => lang.review_waiting().into(),
        Activity::Browsing if study.played().is_some() => {
            verdict(lang, &study.review, study.cursor, players)
        }
        Activity::Browsing if study.shown().is_over() => return None,
        Activity::Browsing => lang.review_try_own().into(),
        Activity::Exploring {
            line,
            watched: Some(watched),
        } => {
            let is_proven = watched.line(study.explanation()?).proven;
            let mut turns = line.plies()[study.cursor..]
                .chunk_by(|one, next| one.side == next.side)
                .map(|turn| {
                    let pits = turn.iter().map(|ply| ply.sowing.pit);
                    lang.review_turn(
                        arg::Name(players[turn[0].side.index()].name(lang)),
                        arg::Pits(in_order(lang, pits)),
                    )
                });
            let doubt = if is_proven {
                ""
            } else {
                lang.review_likely_line()
            };
            [turns.next()?, turns.collect(), doubt.into()].join(" ")
        }
        Activity::Exploring { line, .. } => best_turn(lang, line, study.analysis()?, players)?,
        Activity::Retrying { tried: None, .. } => match study.shown().turn()? {
            Side::South => lang.review_retry_task().into(),
            Side::North => lang.review_retry_far(players[1].mention(lang)),
        },
        Activity::Retrying { .. } => match (study.is_retry_solved(), study.firm_verdict()?.exact) {
            (true, true) => lang.review_retry_right(),
            (true, false) => lang.review_looks_best(),
            (false, true) => lang.review_retry_wrong(),
            (false, false) => lang.review_retry_looks_wrong(),
        }
        .into(),
    })
}

/// "3, then 6"
fn in_order(lang: Lang, pits: impl Iterator<Item = rules::Pit>) -> String {
    let numbers: Vec<_> = pits.map(|pit| pit.to_string()).collect();
    match numbers.split_last() {
        Some((last, earlier @ [_, ..])) => {
            lang.analysis_then(arg::Earlier(earlier.join(", ")), arg::Last(last))
        }
        _ => numbers.concat(),
    }
}

/// The best turn for the side to move, and the result that it leads to.
pub fn best_turn(
    lang: Lang,
    game: &Game,
    analysis: &Analysis,
    players: [Who; 2],
) -> Option<String> {
    let (side, (_, value)) = (game.turn()?, analysis.values.best()?);
    let (mover, pits) = (
        players[side.index()],
        in_order(lang, analysis.turn.pits.iter().copied()),
    );
    if let Some(richest) = analysis
        .richest
        .as_ref()
        .filter(|_| analysis.is_turn_richest())
    {
        return richest_turn(lang, game, richest);
    } else if !analysis.turn.proven {
        return Some(match mover {
            Who::You => lang.analysis_your_likely_turn(pits),
            _ => lang.analysis_likely_turn(arg::Name(mover.mention(lang)), arg::Pits(pits)),
        });
    }
    proven_turn(lang, game, &analysis.turn.pits, value.stones, players)
}

/// The same for a turn that is proven best, and to leave the mover this final `lead`.
pub fn proven_turn(
    lang: Lang,
    game: &Game,
    pits: &[rules::Pit],
    lead: i16,
    players: [Who; 2],
) -> Option<String> {
    let (side, pits) = (game.turn()?, in_order(lang, pits.iter().copied()));
    let (mover, result) = (
        players[side.index()],
        arg::Result(forecast(lang, game, (side, lead), players)),
    );
    Some(match mover {
        Who::You => lang.analysis_your_best_turn(arg::Pits(pits), result),
        _ => lang.analysis_best_turn(arg::Name(mover.mention(lang)), arg::Pits(pits), result),
    })
}

/// "you win 27–21", to end a sentence, for a final lead of this side's.
fn forecast(lang: Lang, game: &Game, (side, lead): (Side, i16), players: [Who; 2]) -> String {
    let total = i16::from(game.position().total());
    let [more, less] = [1, -1].map(|sign| (total + sign * lead.abs()) / 2);
    let winner = players[if lead > 0 { side } else { side.other() }.index()];
    let result = match (winner, is_round(game)) {
        _ if lead == 0 => lang.why_draw().into(),
        (Who::You, false) => lang.why_you_win().into(),
        (Who::You, true) => lang.why_you_win_round().into(),
        (_, false) => lang.play_they_win(winner.mention(lang)),
        (_, true) => lang.why_they_win_round(winner.mention(lang)),
    };
    // The joiner keeps a score on one line.
    format!("{result} {more}–\u{2060}{less}")
}

/// The coach studies a match a round at a time, so its results are a round's.
fn is_round(game: &Game) -> bool {
    game.setup().rules.description().has_rounds()
}

/// Avalanche's turn that stores the most.
pub fn richest_turn(lang: Lang, game: &Game, turn: &Line) -> Option<String> {
    let (side, mut after) = (game.turn()?, game.clone());
    turn.pits
        .iter()
        .try_for_each(|&pit| after.play(pit).map(drop))
        .ok()?;
    let (stored, pits) = (
        after.store(side) - game.store(side),
        in_order(lang, turn.pits.iter().copied()),
    );
    Some(if turn.proven {
        lang.analysis_richest(stored, pits)
    } else {
        lang.analysis_rich(stored, pits)
    })
}

/// Why the move at the cursor was a mistake: what it allowed, and what the better pit does.
pub fn why(
    lang: Lang,
    study: &Study,
    explanation: &Explanation,
    players: [Who; 2],
) -> Option<String> {
    let (verdict, game) = (
        study.review.verdict(study.cursor)?,
        study.review.game().prefix(study.cursor),
    );
    let mover = game.turn()?;
    let stones = |count: u16| lang.board_of_stones(count);
    let reason = match (explanation.reason, verdict.before) {
        (Some(Reason::FreeTurns { count }), _) => lang.hint_free_turns(count),
        (Some(Reason::Capture { stones }), _) => lang.hint_capture(stones),
        (Some(Reason::FreeTurnThenCapture { stones }), _) => {
            lang.why_turn_then_capture(lang.board_stones(stones))
        }
        (Some(Reason::Saves { pit, stones }), _) => lang.why_saves(stones, pit),
        (Some(Reason::Ending { stones }), _) => lang.why_ending(stones),
        (None, _) if !verdict.exact => lang.why_looks_ahead().into(),
        (None, 0) => lang.hint_draws().into(),
        (None, lead @ 1..) => lang.why_wins_by(stones(lead.unsigned_abs())),
        (None, lead) => lang.why_loses_by(stones(lead.unsigned_abs())),
    };
    let better = match verdict.exact {
        true => lang.why_better(arg::Pit(verdict.better?), arg::Reason(reason)),
        false => lang.why_looks_better(arg::Pit(verdict.better?), arg::Reason(reason)),
    };
    let punishment = CoachLine::Punishment.line(explanation);
    let allowed = match capture_allowed(lang, &game, punishment, players) {
        Some(allowed) => allowed,
        None if !verdict.exact => return Some(better),
        None => lang.why_instead(
            arg::Pit(punishment.pits.first()?),
            arg::Result(forecast(lang, &game, (mover, verdict.after), players)),
        ),
    };
    Some(format!("{better} {allowed}"))
}

/// The first capture by the other side in a line that begins with a mistake.
fn capture_allowed(lang: Lang, before: &Game, line: &Line, players: [Who; 2]) -> Option<String> {
    let (mover, pit, mut game) = (before.turn()?, line.pits.first()?, before.clone());
    let mut stories = line.pits.iter().map_while(|&pit| {
        let ply = game.play(pit).ok()?;
        Story::of(&game.steps(&ply), ply.side, mover)
    });
    let story = stories.find(|story| story.mover != mover && story.taken > 0)?;
    Some(match players[story.mover.index()] {
        Who::You => lang.why_allowed_you(story.taken, pit),
        other => lang.why_allowed(story.taken, arg::Name(other.mention(lang)), arg::Pit(pit)),
    })
}

/// What a wrong answer allows, as far as that is known. `missed` says what was wrong where no capture does.
pub fn refutation(lang: Lang, refutation: &Refutation, missed: &str, players: [Who; 2]) -> String {
    let Refutation {
        miss, line, lead, ..
    } = refutation;
    let capture = capture_allowed(lang, &miss.before, line, players).filter(|_| *lead <= Some(0));
    let fault = capture.unwrap_or_else(|| missed.into());
    match lead {
        Some(lead) => {
            let result = forecast(lang, &miss.before, (Side::South, *lead), players);
            format!("{fault} {}", lang.why_result(result))
        }
        None => fault,
    }
}

/// A report's first lines, for a game of so many `stones`.
pub fn score(lang: Lang, report: &Report, stones: u8) -> Vec<String> {
    let mut lines = vec![
        lang.report_best(arg::Best(report.best_moves), arg::Moves(report.moves)),
        lang.report_given(report.given_away),
    ];
    lines.extend((report.given_away > stones.into()).then(|| lang.report_given_more().into()));
    lines
}

pub fn advice(lang: Lang, report: &Report, variant: Variant) -> Passage {
    let own = report
        .practise
        .and_then(|skill| (crate::games::course(variant).advice)(lang, skill));
    own.unwrap_or_else(|| match report.practise {
        Some(Skill::FreeTurns) => lang.report_free_turns(),
        Some(Skill::Captures) => lang.report_captures(),
        Some(Skill::Guarding) => lang.report_guarding(),
        Some(Skill::Ending) => lang.report_ending(),
        None if report.given_away == 0 && !report.is_whole => lang.report_flawless_so_far(),
        None if report.given_away == 0 && !report.is_exact => lang.report_likely_flawless(),
        None if report.given_away == 0 => lang.report_flawless(),
        None => lang.report_planning(),
    })
}

/// One move of the game: what it cost, and what was better.
pub fn verdict(lang: Lang, review: &Review, index: usize, players: [Who; 2]) -> String {
    let ply = review.game().plies()[index];
    let played = lang.review_played(
        arg::Doer(players[ply.side.index()].doer(lang)),
        arg::Number(index + 1),
        arg::Pit(ply.sowing.pit),
    );
    let Some(verdict) = review.verdict(index) else {
        return played;
    };
    let cost = lang.board_of_stones(verdict.cost());
    let judgement = match (verdict.better, verdict.exact, verdict.changed_result()) {
        (None, true, _) => lang.review_best().into(),
        (None, false, _) => lang.review_looks_best().into(),
        (Some(better), false, _) => lang.review_cost_about(arg::Cost(cost), arg::Pit(better)),
        (Some(better), true, None) => lang.review_cost(arg::Cost(cost), arg::Pit(better)),
        (Some(better), true, Some((Ordering::Greater, _))) if is_round(review.game()) => {
            lang.review_cost_round(arg::Cost(cost), arg::Pit(better))
        }
        (Some(better), true, Some((Ordering::Greater, _))) => {
            lang.review_cost_win(arg::Cost(cost), arg::Pit(better))
        }
        (Some(better), true, Some(_)) => lang.review_cost_draw(arg::Cost(cost), arg::Pit(better)),
    };
    format!("{played} {judgement}")
}

#[cfg(test)]
mod tests {
    use rules::Setup;

    use super::*;

    /// All that the coach says of one mistake and of the better line, whoever the opponent is.
    fn told(start: &str, opener: Side, moves: &str) -> Vec<String> {
        let setup = Setup {
            start: start.parse().unwrap(),
            opener,
            ..Setup::STANDARD
        };
        let mut study = Study::new(Game::replay(setup, moves).unwrap());
        study.settle();
        let (mut retrying, mut exploring) = (study.clone(), study.clone());
        retrying.retry(vec![0], 0);
        exploring.sow(study.verdict().unwrap().better.unwrap());
        exploring.settle();
        let sentences = |far| {
            let (lang, players) = (Lang::default(), [Who::You, far]);
            [
                why(lang, &study, study.explanation().unwrap(), players),
                caption(lang, &retrying, players),
                caption(lang, &exploring, players),
            ]
        };
        let opponents = [Who::Computer, Who::Opponent, Who::friend(None)];
        opponents
            .into_iter()
            .flat_map(sentences)
            .map(Option::unwrap)
            .collect()
    }

    #[test]
    fn fault_66_no_sentence_of_the_coach_has_a_capital_in_its_middle() {
        let mut all = Vec::new();
        for opener in Side::BOTH {
            all.extend(told("0,0,0,3,2,1,19,1,0,0,0,0,0,22", opener, "5"));
            all.extend(told("1,0,7,0,0,0,16,0,0,1,0,0,1,22", opener, "1"));
        }
        for text in &all {
            let words: Vec<_> = text.split(' ').collect();
            let is_stray =
                |pair: &[&str]| !pair[0].ends_with('.') && pair[1].starts_with(char::is_uppercase);
            assert!(!words.windows(2).any(is_stray), "{text}");
        }
        for words in [
            ", you can capture",
            ", the computer can capture",
            ": you win",
            "Play for your friend",
        ] {
            assert!(all.iter().any(|text| text.contains(words)), "{words}");
        }
    }

    #[test]
    fn the_win_of_a_round_is_not_told_as_the_win_of_a_match() {
        let setup = Variant::Pallanguzhi.setup();
        let (lang, players) = (Lang::default(), [Who::You, Who::Computer]);
        let told = |lead| forecast(lang, &Game::new(setup), (Side::South, lead), players);
        assert_eq!(told(2), "you win the round 43–\u{2060}41");
        assert_eq!(told(-2), "the computer wins the round 43–\u{2060}41");

        let mut study = Study::new(Game::replay(setup, "1").unwrap());
        study.settle();
        let told = verdict(lang, &study.review, 0, players);
        assert!(told.contains(", and the round."), "{told}");
    }

    #[test]
    fn only_proven_moves_are_called_flawless() {
        let praise = |setup: Setup| {
            let mut study = Study::new(Game::new(setup));
            study.settle();
            let (best, _) = study.values().unwrap().best().unwrap();
            let mut review = Review::new(Game::replay(setup, &best.to_string()).unwrap());
            review.record(0, study.values().unwrap());
            let report = Report::of(&review, Side::South);
            advice(Lang::default(), &report, setup.variant()).title
        };
        assert_eq!(praise(Setup::STANDARD), "Not one mistake!");
        assert_eq!(praise(Variant::Toguz.setup()), "No likely mistake!");

        let mut study = Study::new(Game::new(Setup::STANDARD));
        study.settle();
        let mut review = Review::new(Game::replay(Setup::STANDARD, "36").unwrap());
        review.record(0, study.values().unwrap());
        let report = Report::of(&review, Side::South);
        let praise = advice(Lang::default(), &report, Variant::Kalah);
        assert_eq!(praise.title, "No mistake found so far.");
    }

    #[test]
    fn fault_64_what_was_given_away_is_a_lead_and_is_explained_once_it_passes_the_stones() {
        let told = |given_away| {
            let report = Report {
                moves: 9,
                best_moves: 1,
                given_away,
                is_exact: true,
                is_whole: true,
                finest: None,
                practise: None,
            };
            score(Lang::default(), &report, 48).split_off(1)
        };
        assert_eq!(told(48), ["Lead given away, over all mistakes: 48"]);
        assert!(told(50)[1].starts_with("That is more than the board holds"));
    }
}
