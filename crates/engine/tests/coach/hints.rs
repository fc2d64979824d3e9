use std::collections::HashSet;

use engine::{
    Situation,
    coach::hint::{Hint, Outlook, Reason},
    message::{Answer, Job},
    service::Service,
};
use rules::{CaptureRule, Hole, Next, Pit, Position, Sowing};

use crate::{ORDER_MATTERS, known_values, only_move, pit, standard};

fn hint(service: &mut Service, situation: Situation) -> Hint {
    match service.run(Job::Hint(situation))[..] {
        [Answer::Hint(hint)] => hint,
        ref other => panic!("expected a hint, got {other:?}"),
    }
}

fn sow(position: Position, pit: Pit) -> Sowing {
    position.sow(pit, CaptureRule::Standard).unwrap()
}

/// Whether the opponent, if it were their turn, could capture the near `pit` with one sowing.
fn is_threatened(position: Position, pit: Pit) -> bool {
    let theirs = position.flipped();
    let mut captures = theirs
        .legal_pits()
        .filter_map(|from| sow(theirs, from).capture);
    captures.any(|capture| position.shape().facing(capture.pit) == pit)
}

/// The sowings of a player who asks for a hint at every move, for both sides, to the game's end.
fn follow_hints(service: &mut Service, mut situation: Situation) -> impl Iterator<Item = Sowing> {
    std::iter::from_fn(move || {
        let position = Some(situation.position).filter(|position| !position.has_empty_row())?;
        let sowing = sow(position, hint(service, situation).pit);
        situation.position = sowing.next_position();
        Some(sowing)
    })
}

#[test]
fn hints_are_best_and_their_reasons_come_true() {
    let mut service = Service::new();
    let mut kinds = HashSet::new();
    for (situation, values) in
        known_values().filter(|(situation, _)| situation.position.in_play() <= 24)
    {
        let (position, best) = (situation.position, *values.iter().flatten().max().unwrap());
        let Hint {
            pit,
            outlook,
            reason,
        } = hint(&mut service, situation);
        assert_eq!(
            (values[pit.index()], outlook),
            (Some(best), Outlook::Exact(best)),
            "{position}"
        );
        let reply = only_move(&service.run(Job::BestReply { situation, seed: 0 }));
        assert_eq!(values[reply.index()], Some(best), "{position}");

        let Some(reason) = reason else { continue };
        kinds.insert(std::mem::discriminant(&reason));
        let mut line = follow_hints(&mut service, situation);
        let captured = |sowing: Option<Sowing>| Some(sowing?.capture?.stones);
        let is_true = match reason {
            Reason::FreeTurns { count } => {
                line.take_while(|sowing| sowing.next == Next::Again).count() == usize::from(count)
            }
            Reason::Capture { stones } => captured(line.next()) == Some(stones),
            Reason::FreeTurnThenCapture { stones } => {
                line.next().unwrap().next == Next::Again
                    && captured(line.find(|sowing| sowing.next != Next::Again)) == Some(stones)
            }
            Reason::Saves { pit: pile, stones } => {
                position[Hole::Near(pile)] == stones
                    && is_threatened(position, pile)
                    && !is_threatened(sow(position, pit).after, pile)
            }
            Reason::Ending { stones } => {
                let line: Vec<_> = line.collect();
                let passes = line
                    .iter()
                    .filter(|sowing| sowing.next == Next::Pass)
                    .count();
                let sweep = line.last().unwrap().sweep.unwrap();
                [sweep.near, sweep.far][passes % 2] == stones
            }
        };
        assert!(is_true, "{position}: {reason:?}");
    }
    assert_eq!(kinds.len(), 5, "every kind of reason was checked");
}

#[test]
fn a_hint_orders_a_chain_of_free_turns() {
    let Hint {
        pit: hinted,
        outlook,
        reason,
    } = hint(&mut Service::new(), standard(ORDER_MATTERS));
    assert_eq!((hinted, outlook), (pit(6), Outlook::Exact(4)));
    assert!(
        matches!(reason, Some(Reason::FreeTurns { count: 2.. })),
        "{reason:?}"
    );
}

#[test]
fn a_hint_follows_the_capture_rule() {
    let mut service = Service::new();
    let situation = standard("1,0,0,0,0,0,23,1,0,0,0,0,0,23");
    assert_eq!(hint(&mut service, situation).reason, None);
    let empty = Situation {
        rules: CaptureRule::Empty.rules(),
        ..situation
    };
    assert_eq!(
        hint(&mut service, empty).reason,
        Some(Reason::Capture { stones: 1 })
    );
}

#[test]
fn without_a_proof_no_outcome_is_claimed_and_hard_replies() {
    let mut service = Service::new();
    let situation = standard("6,6,6,6,6,6,0,6,6,6,6,6,6,0");
    assert_eq!(hint(&mut service, situation).outlook, Outlook::Unproven);
    let reply = only_move(&service.run(Job::BestReply { situation, seed: 3 }));
    assert_eq!(
        reply,
        crate::choose(&mut service, situation, engine::Level::Hard, 3)
    );
}
