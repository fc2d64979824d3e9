//! A club's tournament: the organiser's buttons, the standings and the round, and the tournaments before it.

use std::rc::Rc;

use dioxus::prelude::*;
use protocol::{
    club::{ClubTournament, GamePlace, Request, RoundId},
    room::Pace,
};
use tournament::{Error, Score, Tournament};

use super::{
    pairings::{OnRuling, Ruling, pairings},
    podium::podium,
    requests::{asking, is_reachable, roster},
    standings::standings,
};
use crate::{
    browser::{language::format_day, system},
    lang::Lang,
    online::ClubView,
    tournament::Roster,
    ui::{
        services::language::lang,
        widgets::{
            controls::{Icon, button, offer, switch},
            dialog,
        },
    },
};

/// How long a finished tournament stays unfolded.
const CELEBRATION: u64 = 24 * 60 * 60 * 1000;

#[component]
pub fn Rounds(view: ClubView) -> Element {
    let (with_absent, mut is_ruling) = (use_signal(|| None), use_signal(|| false));
    let (lang, roster, club) = (lang(), roster(lang(), &view, |_| true), &view.club);
    let may_rule = is_reachable(&view) && club.me().is_some_and(|me| me.is_organiser);
    let shown = club.tournament.as_ref().map(|held| {
        let rows = held.rounds.standings();
        let on_ruling = (may_rule && is_ruling()).then(|| ruling(&view, held));
        let extra = |round, pairing| links(lang, &view, held, round, pairing);
        let body = rsx! {
            if held.finished_at.is_some() {
                h2 { {lang.club_tournament_over()} }
            }
            {held.finished_at.and_then(|_| podium(lang, view.name(), &rows, &roster))}
            {standings(lang, &rows, &roster)}
            if may_rule {
                {switch(lang.club_set_results(), lang.club_set_results_detail(), is_ruling(), move || is_ruling.toggle())}
            }
            {pairings(lang, &held.rounds, &roster, on_ruling, &extra)}
        };
        match held.finished_at.filter(|&time| system::now() > time.saturating_add(CELEBRATION)) {
            Some(time) => rsx! {
                details { class: "house-rules",
                    summary { span { {lang.club_last_tournament()} } small { {format_day(time, lang)} } }
                    {body}
                }
            },
            None => body,
        }
    });
    let has_just_ended = club
        .tournament
        .as_ref()
        .is_some_and(|held| held.finished_at.is_some());
    let controls = controls(lang, &view, with_absent);
    match has_just_ended {
        true => rsx! { {shown} {controls} },
        false => rsx! { {controls} {shown} },
    }
}

/// `chosen` is whether those who are away are to be paired, once the organiser has said.
fn controls(lang: Lang, view: &ClubView, mut chosen: Signal<Option<bool>>) -> Option<Element> {
    let (club, code, is_live) = (&view.club, view.code, is_reachable(view));
    let (me, running) = (club.me()?, club.running_tournament());
    if !me.is_organiser && running.is_none() {
        return None;
    }
    let is_under_way = running.is_some_and(|held| held.rounds.is_under_way());
    let [here, all] = [false, true].map(|with_absent| club.players(with_absent).count());
    // A club that plays over days is seldom together.
    let is_scattered = club.about?.pace == Pace::Relaxed && 2 * here <= all;
    let with_absent = chosen().unwrap_or(is_scattered);
    let players: Vec<_> = club.players(with_absent).map(|member| member.id).collect();
    let objection = match running {
        Some(held) => held.rounds.check_round(&players).err(),
        None => (players.len() < 2).then_some(Error::TooFewPlayers),
    };
    let status = match (running, objection) {
        (Some(held), _) if is_under_way => lang.club_games_left(games_left(&held.rounds)),
        _ if !me.is_organiser => lang.club_await_round().into(),
        (_, Some(Error::TooFewPlayers)) => lang.clubs_too_few().into(),
        (_, Some(_)) => lang.clubs_no_more_rounds().into(),
        (_, None) => format!(
            "{} {}",
            lang.club_will_pair(players.len()),
            lang.club_advised(Tournament::advised_rounds(players.len()))
        ),
    };
    let after = club.tournament.as_ref().map(ClubTournament::last_round);
    let start = button(lang.club_start_round())
        .icon(Icon::Play)
        .primary()
        .enabled(is_live && !view.is_busy && objection.is_none());
    let end = |round| {
        move || {
            dialog::confirm(
                Lang::club_end_round_title,
                Lang::club_end_round_text,
                Lang::club_end_round,
                asking(code, Request::EndRound { round }),
            )
        }
    };
    let finish = |round| {
        move || {
            dialog::confirm(
                Lang::club_finish_title,
                Lang::club_finish_text,
                Lang::club_finish,
                asking(code, Request::Finish { round }),
            )
        }
    };
    let is_late = is_under_way
        && !me.sits_out
        && running
            .and_then(|held| held.rounds.rounds().last())
            .is_some_and(|round| {
                round.bye != Some(me.id)
                    && !round.resting.contains(&me.id)
                    && round
                        .pairings
                        .iter()
                        .all(|pairing| !pairing.players.contains(&me.id))
            });
    Some(rsx! {
        section { class: "round-controls",
            h2 {
                match running {
                    Some(held) => rsx! { {lang.club_tournament()} small { {lang.tournament_round(held.rounds.rounds().len())} } },
                    None => rsx! { {lang.club_new_tournament()} },
                }
            }
            p { role: "status", {status} }
            if is_late {
                p { class: "callout", {lang.club_next_round_for_you()} }
            }
            if me.is_organiser {
                div { class: "buttons",
                    match running.map(ClubTournament::last_round) {
                        Some(round) if is_under_way => button(lang.club_end_round()).enabled(is_live).on(end(round)),
                        round => rsx! {
                            {start.on(asking(code, Request::StartRound { after, with_absent }))}
                            {round.map(|round| button(lang.club_finish()).icon(Icon::Flag).enabled(is_live).on(finish(round)))}
                        },
                    }
                }
            }
            if is_live {
                if me.is_organiser && !is_under_way && here < all {
                    {switch(lang.club_with_absent(), &lang.club_absent_count(all - here), with_absent, move || chosen.set(Some(!with_absent)))}
                }
                {switch(lang.club_i_play(), "", !me.sits_out, asking(code, Request::SitOut { sits_out: !me.sits_out }))}
            }
        }
    })
}

fn games_left(rounds: &Tournament) -> usize {
    let pairings = rounds
        .rounds()
        .last()
        .into_iter()
        .flat_map(|round| &round.pairings);
    pairings
        .flat_map(|pairing| pairing.games)
        .filter(Option::is_none)
        .count()
}

/// A tap that stops a game, or has one played again, asks first.
fn ruling(view: &ClubView, held: &ClubTournament) -> OnRuling {
    let (code, number, is_finished, club) = (
        view.code,
        held.number,
        held.finished_at.is_some(),
        view.club.clone(),
    );
    Rc::new(
        move |Ruling {
                  round,
                  pairing,
                  game,
                  score,
              }| {
            let place = GamePlace(RoundId(number, round), pairing, game);
            let score = score.or(is_finished.then_some(Score::Unplayed));
            let set = asking(code, Request::SetScore { place, score });
            match score {
                None => dialog::confirm(
                    Lang::club_replay_title,
                    Lang::club_replay_text,
                    Lang::club_replay,
                    set,
                ),
                Some(_) if club.tables.iter().any(|table| table.place == Some(place)) => {
                    dialog::confirm(
                        Lang::club_overrule_title,
                        Lang::club_overrule_text,
                        Lang::club_overrule,
                        set,
                    )
                }
                Some(_) => set(),
            }
        },
    )
}

/// Watch for a pairing's game under way, and Review for each that has been played.
fn links(
    lang: Lang,
    view: &ClubView,
    held: &ClubTournament,
    round: usize,
    pairing: usize,
) -> Option<Element> {
    let paired = held.rounds.rounds().get(round)?.pairings.get(pairing)?;
    let is_own = view
        .club
        .own_id()
        .is_some_and(|me| paired.players.contains(&me));
    let link = |game: usize| {
        let place = GamePlace(RoundId(held.number, round), pairing, game);
        match view
            .club
            .tables
            .iter()
            .find(|table| table.place == Some(place))
        {
            Some(table) => Some(rsx! {
                a { class: "offer", href: table.code.join_path(), {if is_own { lang.club_to_the_board() } else { lang.club_watch() }} }
            }),
            None => paired.games[game]
                .filter(|&score| score != Score::Unplayed)
                .map(|_| {
                    offer(&lang.club_review_game(game + 1))
                        .on(asking(view.code, Request::Recall { place }))
                }),
        }
    };
    is_reachable(view).then(|| rsx! { div { class: "offers", {(0..2).filter_map(link)} } })
}

/// The earlier tournaments, the latest first. Each opens in a dialog.
pub fn past(lang: Lang, view: &ClubView, roster: &Roster) -> Option<Element> {
    view.club.past.first()?;
    let entry = |held: &ClubTournament| {
        let (rounds, roster, name) = (held.rounds.clone(), roster.clone(), view.name().to_owned());
        let label = format!(
            "{} · {}",
            lang.club_numbered_tournament(held.number),
            format_day(held.finished_at.unwrap_or_default(), lang)
        );
        button(&label).on(move || {
            let (rows, roster, name) = (rounds.standings(), roster.clone(), name.clone());
            dialog::open(Lang::club_tournament, move || {
                rsx! {
                    {podium(lang, &name, &rows, &roster)}
                    {standings(lang, &rows, &roster)}
                }
            })
        })
    };
    Some(rsx! {
        details { class: "house-rules",
            summary { span { {lang.club_past()} } small { "{view.club.past.len()}" } }
            div { class: "buttons", {view.club.past.iter().rev().map(entry)} }
        }
    })
}
