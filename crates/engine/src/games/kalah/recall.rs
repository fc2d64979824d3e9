//! What the shipped openings, Perfect's book and the atlas say about the moves of a position.

use rules::{Game, Position};

use super::{atlas, fair, openings, perfect::book, sowing::packing};
use crate::{
    Situation,
    search::{candidate::Candidate, tables::Tables},
};

pub async fn recall(game: &Game, moves: &mut [Candidate], tables: &Tables) {
    let situation = Situation::of(game);
    let (Situation { position, rules }, files) = (situation, &tables.files);
    // All that a study needs is sent for at once.
    files.ask(book::file(rules));
    if fair::is_start(&game.setup()) {
        files.ask(&book::FAIR);
    }
    packing(rules)
        .guide
        .iter()
        .for_each(|guide| files.ask(guide));
    let openings = files.wait(&openings::FILE).await;
    let shipped = openings.get(&position).filter(|_| rules.is_usual());
    let fair = files
        .at_hand(&book::FAIR)
        .filter(|_| rules.is_usual())
        .unwrap_or_default();
    let booked = files.wait(book::file(rules)).await.get(&position);
    let booked = booked.or(fair.get(&position));
    let winning = booked.filter(|entry| !entry.is_exact);
    let booked = booked.filter(|entry| entry.is_exact);
    let atlas = files.get(atlas::file(rules));
    let supplement = (files.get(&atlas::SUPPLEMENT)).filter(|_| rules.is_usual());
    let find = |position: &Position| {
        let mut held = [&atlas, &supplement].into_iter().flatten();
        held.find_map(|atlas| atlas.get(position))
    };
    let listed = find(&position);
    if atlas.is_some() && listed.is_none() && atlas::may_supplement(situation) {
        files.ask(&atlas::SUPPLEMENT);
    }
    // Values differ by even numbers, and the atlas lists every best pit.
    let ceiling = (listed.map(|found| found.value - 2)).or(booked.map(|entry| entry.value));
    for known in moves {
        let (sowing, pit) = (known.sowing, known.sowing.pit);
        let next = find(&sowing.next_position());
        let value = (shipped.and_then(|values| *values.get(pit.index())?))
            .or(booked
                .filter(|entry| entry.pit == pit)
                .map(|entry| entry.value))
            .or(listed
                .filter(|found| found.best.contains(&pit))
                .map(|found| found.value))
            .or(next.map(|found| sowing.for_mover(found.value)));
        match (value, ceiling) {
            (Some(value), _) => (known.least, known.most) = (value, value),
            (None, Some(ceiling)) => known.most = ceiling.clamp(known.least, known.most),
            (None, None) => {}
        }
        if let Some(entry) = winning.filter(|entry| entry.pit == pit) {
            // Bounds are odd or even as the stones are.
            known.narrow(entry.value + ((entry.value ^ known.least) & 1)..=i16::MAX);
        }
    }
}
