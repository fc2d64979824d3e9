//! The analysis board. What it shows follows from its address, and each intent is a new address.

mod editor;

use dioxus::prelude::*;
use rules::{Game, Side, written};

use super::{
    hiding::{hides_answers, keeping_hidden, with_hidden},
    practice::{self, UnknownGame, mover_hole},
};
use crate::{
    browser,
    coach::{analysis::Exploration, draft::Draft, homework::Task, pasted, probe::Probe},
    lang::{Lang, arg},
    play::Who,
    stage::{Control, Script},
    ui::{
        services::{
            chosen_game::link_to,
            engine::use_engine,
            homework_draft,
            hooks::{use_keys, use_visible},
            language::lang,
            navigation::{self, ROUTE},
            notices, sharing,
        },
        widgets::{
            board::use_stage,
            controls::{Icon, action, button, switch},
            scene::{Scene, lines},
        },
    },
    words::{self, commentary},
};

#[component]
pub fn AnalysisPage() -> Element {
    let (lang, query) = (lang(), ROUTE.read().query.clone());
    if !browser::is_live() {
        return rsx! { UnknownGame { title: lang.page_analysis(), about: lang.page_about_analysis() } };
    }
    let is_editing = query.get("edit").is_some();
    let fault = match Exploration::of(&query) {
        Ok((board, fault)) if !is_editing => {
            let flaw = fault.map(|fault| {
                format!(
                    "{} {}",
                    words::bad_move(lang, &fault),
                    lang.review_up_to_there()
                )
            });
            return rsx! { Analysing { board, flaw } };
        }
        Err(error) if !is_editing || query.draft_setup().is_err() => {
            Some(pasted::link_fault(&query, error))
        }
        _ => None,
    };
    let typed = query
        .get("position")
        .filter(|_| query.draft_setup().is_err());
    // A board that cannot be read leaves the link's game, rules and mover.
    let setup = (query.draft_setup()).or_else(|_| query.without("position").draft_setup());
    let draft = Draft::of(&setup.unwrap_or_default());
    rsx! { editor::Editor { draft, fault, typed: typed.unwrap_or_default() } }
}

#[component]
fn Analysing(board: ReadSignal<Exploration>, flaw: Option<String>) -> Element {
    let (lang, now, players) = (lang(), board(), Who::pair(None));
    let (mut probe, is_visible) = (use_signal(Probe::default), use_visible());
    let job = move || {
        probe
            .read()
            .job(&board.read().shown)
            .filter(|_| is_visible())
    };
    use_engine(job, move |answer| {
        if let Some(asked) = job() {
            probe.write().hear(&asked, answer);
        }
    });
    let stage = use_stage(Script {
        control: Control::Both,
        ..Script::new(now.shown.clone(), players)
    });
    let changed = move |change: &dyn Fn(&mut Exploration)| {
        let mut next = board();
        change(&mut next);
        keeping_hidden(&next.address())
    };
    let hides = hides_answers();
    // The answer that was asked for is that of one position.
    let mut asked_for = use_signal(|| None);
    let is_hidden = move || hides_answers() && *asked_for.read() != Some(board().shown);
    let flip = move || {
        asked_for.set(None);
        navigation::redirect(&with_hidden(&board().address(), !hides));
    };
    // A move is a step in the browser's history, and a step along the line is not.
    let on_sow = use_callback(move |pit| navigation::go(&changed(&|board| board.play(&[pit]))));
    let step = move |change: &dyn Fn(&mut Exploration)| navigation::redirect(&changed(change));
    let seek = move |moves| step(&|board| board.seek(moves));
    let revisit =
        use_callback(move |moves| step(&|board| board.shown = board.listed().prefix(moves)));
    use_keys(move |key| {
        match key {
            "ArrowLeft" => step(&Exploration::back),
            "ArrowRight" => step(&Exploration::forward),
            "Home" => seek(0),
            "End" => seek(usize::MAX),
            _ => return false,
        }
        true
    });
    let best_turn = move || {
        let (probe, board) = (probe.read(), board.read());
        if is_hidden() {
            return None;
        }
        commentary::best_turn(
            self::lang(),
            &board.shown,
            probe.analysis(&board.shown)?,
            players,
        )
    };
    let is_settled = move || {
        let (probe, board) = (probe.read(), board.read());
        probe.job(&board.shown).is_none()
            || probe
                .analysis(&board.shown)
                .is_some_and(|found| found.turn.proven)
    };
    notices::use_spoken(move || best_turn().filter(|_| is_settled() && !stage.read().is_busy()));

    let found = probe.read().analysis(&now.shown).cloned();
    let task =
        (probe.read().settled(&now.shown)).and_then(|values| Task::of_board(&now.shown, &values));
    let (is_hidden, is_over) = (is_hidden(), now.shown.is_over());
    let analysis = found.clone().filter(|_| !is_hidden);
    let turn = analysis
        .as_ref()
        .map(|found| found.turn.pits.clone())
        .unwrap_or_default();
    let (is_busy, first) = (stage.read().is_busy(), turn.first().copied());
    let set_up = move || {
        let game = board().shown;
        let setup = if game.is_over() {
            game.setup()
        } else {
            practice::from_here(&game)
        };
        navigation::go(&keeping_hidden(&Draft::of(&setup).address()));
    };
    let onward = match now.has_left_line() {
        true => action(Icon::Rematch, lang.analysis_return()),
        false => action(Icon::Forward, lang.review_forward())
            .repeating()
            .enabled(now.shown != now.line),
    };
    let actions = rsx! {
        {action(Icon::Edit, lang.editor_open()).on(set_up)}
        {action(Icon::Back, lang.review_back()).repeating().enabled(!now.shown.plies().is_empty()).on(move || step(&Exploration::back))}
        {onward.on(move || step(&Exploration::forward))}
        if is_hidden {
            {action(Icon::Eye, lang.analysis_show()).primary().enabled(!is_over).on(move || asked_for.set(Some(board().shown)))}
        } else {
            {action(Icon::Play, lang.analysis_play_best()).primary().enabled(first.is_some() && !is_busy).on(move || navigation::go(&changed(&|board| board.play(&turn))))}
        }
    };
    let mut scene = Scene::new(stage, lang.page_analysis().into(), on_sow, actions);
    let richest = analysis
        .as_ref()
        .filter(|found| !found.is_turn_richest())
        .and_then(|found| {
            let (words, turn) = (
                commentary::richest_turn(lang, &now.shown, found.richest.as_ref()?)?,
                found.richest.clone()?,
            );
            Some(
                button(&words)
                    .icon(Icon::Play)
                    .enabled(!is_busy)
                    .on(move || navigation::go(&changed(&|board| board.play(&turn.pits)))),
            )
        });
    let values = analysis.map(|found| found.values);
    scene.exercise = true;
    scene.playable = !now.shown.is_over();
    scene.notes.arrows_taken = true;
    scene.notes.values = values;
    scene.notes.suggested = mover_hole(&now.shown, first);
    if !is_busy {
        let best = now
            .shown
            .turn()
            .zip(values.and_then(|values| Some(values.best()?.1)));
        scene.headline = best.map(|best| commentary::standing(lang, best, players));
        let question = (is_hidden && !is_over).then(|| lang.analysis_hidden().into());
        scene.caption = best_turn().or(question).map(|words| lines([words]));
    }
    let values = found.map(|found| found.values);
    let to_homework = button(lang.homework_add())
        .icon(Icon::New)
        .enabled(task.is_some());
    let add = move || {
        if task.clone().is_some_and(homework_draft::add) {
            navigation::go(&link_to("/homework", board().shown.setup().variant()));
        }
    };
    let (exact, all) = values.map_or((0, 1), |values| values.progress());
    let working = probe.read().job(&now.shown).map(|_| match values {
        Some(_) => (
            lang.analysis_working(arg::Exact(exact), arg::Total(all)),
            exact,
            all,
        ),
        None => (lang.app_loading().into(), 0, 1),
    });
    let course = crate::games::course(now.shown.setup().variant());
    let broken_rule = (course.broken_rule)(lang, &now.shown.setup().start);
    scene.aside = broken_rule.map(|_| rsx! { span { {lang.analysis_unreachable()} } });
    let legend = match values.is_none() || exact == all {
        _ if is_hidden => "",
        true => lang.analysis_legend(),
        false => (course.unproven)(lang),
    };
    let record = written::write(now.listed())
        .filter(|_| now.listed() != &Game::new(now.line.setup().rules.setup()));
    rsx! {
        div { class: "review analysis",
            {scene.draw()}
            section { class: "panel", aria_label: lang.review_moves(),
                if let Some(flaw) = flaw {
                    p { class: "callout", role: "alert", {flaw} }
                }
                if let Some(rule) = broken_rule {
                    p { class: "callout", role: "alert", {lang.analysis_unreachable()} " " {rule} }
                }
                {richest}
                {switch(lang.analysis_hide(), "", hides, flip)}
                {practice::progress(working, legend)}
                div { class: "buttons",
                    {button(lang.review_play_on()).icon(Icon::Play).enabled(!now.shown.is_over()).on(move || practice::play_on(&board().shown, None))}
                    {button(lang.share_share()).icon(Icon::Share).on(move || sharing::share(lang.analysis_share_text(), changed(&|_| {}).trim_end_matches('?')))}
                    {to_homework.on(add)}
                    if let Some(record) = record {
                        {button(lang.analysis_copy_game()).icon(Icon::Copy).on(move || sharing::copy_text(record.clone(), Lang::analysis_game_copied))}
                    }
                }
                {line(lang, now.listed(), now.shown.plies().len(), revisit)}
            }
        }
    }
}

/// A game's moves, of which `made` are on the board.
fn line(lang: Lang, game: &Game, made: usize, seek: Callback<usize>) -> Option<Element> {
    (!game.plies().is_empty()).then(|| rsx! {
        ol { class: "line", aria_label: lang.review_moves(),
            for (ply, number) in game.plies().iter().zip(1..) {
                li {
                    button {
                        class: if ply.side == Side::South { "button near" } else { "button far" },
                        aria_label: lang.review_played(arg::Doer(Who::pair(None)[ply.side.index()].doer(lang)), arg::Number(number), arg::Pit(ply.sowing.pit)),
                        aria_current: (made == number).then_some("step"),
                        onclick: move |_| seek(number),
                        "{ply.sowing.pit}"
                    }
                }
            }
        }
    })
}
