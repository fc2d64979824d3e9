//! The layout around the board, the same on every screen that has one.

use dioxus::prelude::*;
use rules::Pit;

use super::{
    board::{Board, StageHandle, orientation, table_class},
    controls::{Icon, action},
    house_rules,
};
use crate::{
    browser,
    stage::Notes,
    ui::services::language::lang,
    words::{narration, rounds},
};

pub struct Scene {
    pub stage: StageHandle,
    /// Whether a tap may sow for the side to move.
    pub playable: bool,
    pub notes: Notes,
    pub on_sow: Callback<Pit>,
    /// The screen's heading, over the board: usually who plays the far row.
    pub title: String,
    /// After the heading. It is never cut: the heading is shortened first.
    pub score: Option<String>,
    /// Whether the heading names an exercise, and so has no turn to show.
    pub exercise: bool,
    /// Beside the heading, in place of the rules in force.
    pub badge: Option<Element>,
    /// Under the board, in place of whose turn it is.
    pub headline: Option<String>,
    /// Beside the headline, when the board has nothing to say there.
    pub aside: Option<Element>,
    /// Under the headline, in place of the last move's sentence.
    pub caption: Option<Element>,
    pub actions: Element,
    /// Between rounds, it stands with Replay and Next round in place of the actions.
    pub break_action: Option<Element>,
    /// Before the heading.
    pub face: Option<Element>,
    /// After the aside.
    pub clock: Option<Element>,
    /// Over the board.
    pub overlay: Option<Element>,
    /// Whether its words grow with a large screen, so that a class can read them.
    pub is_projected: bool,
}

impl Scene {
    pub fn new(
        stage: StageHandle,
        title: String,
        on_sow: Callback<Pit>,
        actions: Element,
    ) -> Scene {
        Scene {
            stage,
            playable: false,
            notes: Notes::default(),
            on_sow,
            title,
            score: None,
            exercise: false,
            badge: None,
            headline: None,
            aside: None,
            caption: None,
            actions,
            break_action: None,
            face: None,
            clock: None,
            overlay: None,
            is_projected: false,
        }
    }

    pub fn draw(mut self) -> Element {
        let handle = self.stage;
        let (lang, stage) = (lang(), handle.read());
        let shape = stage.stones.shape();
        if stage.is_waiting() {
            (self.playable, self.headline) = (false, None);
        }
        // The buttons keep their places while the round's last move is shown, or shown again.
        if stage.is_waiting() || stage.has_break_after(stage.game().plies().len()) {
            self.actions = rsx! {
                {self.break_action}
                {replay_action(handle)}
                {action(Icon::Forward, lang.round_next()).primary().enabled(stage.is_waiting()).on(move || handle.go_on())}
            };
        }
        let headline = self
            .headline
            .unwrap_or_else(|| narration::headline(lang, &stage));
        let caption = match (stage.rebuff, self.caption) {
            (Some(rebuff), _) => {
                lines([narration::rebuff(lang, rebuff, &stage, orientation(shape))])
            }
            (None, Some(caption)) => caption,
            (None, None) => lines([narration::caption(lang, &stage)]),
        };
        let aside = match narration::aside(lang, &stage) {
            _ if !browser::is_live() => Some(rsx! { {lang.app_loading()} }),
            words if words.is_empty() => self
                .aside
                .or_else(|| rounds::progress(lang, &stage).map(|words| rsx! { span { {words} } })),
            words => Some(rsx! { span { {words} } }),
        };
        let turn = stage.turn().map(|side| side == stage.viewer());
        let has_no_lamp = self.exercise || self.face.is_some();
        if browser::is_live() {
            dioxus::core::queue_effect(browser::page::rescue_focus);
        }
        let notes = Notes {
            answered: self.exercise && !self.playable,
            ..self.notes
        };
        rsx! {
            div { class: table_class(shape) + if self.is_projected { " projected" } else { "" },
                div { class: "seat",
                    {self.face}
                    h1 { class: if has_no_lamp { "" } else if turn == Some(false) { "lamp lit" } else { "lamp" }, {self.title} }
                    if let Some(score) = self.score {
                        span { class: "seat-score", "translate": "no", {score} }
                    }
                    {self.badge.or_else(|| house_rules::badge(stage.game().setup()))}
                }
                div { class: "board-space",
                    Board { stage: self.stage, playable: self.playable, notes, on_sow: self.on_sow }
                    {self.overlay}
                }
                div { class: "status",
                    div { class: "headline",
                        strong { class: if turn == Some(true) { "lamp lit" } else { "lamp" }, {headline} }
                        span { class: "aside", {aside} }
                        {self.clock}
                    }
                    div { class: "caption", {caption} }
                }
                div { class: "actions", {self.actions} }
            }
        }
    }
}

/// A caption of one or more paragraphs.
pub fn lines<const N: usize>(lines: [String; N]) -> Element {
    paragraphs(&lines)
}

pub fn paragraphs(lines: &[String]) -> Element {
    rsx! {
        for line in lines {
            p { "{line}" }
        }
    }
}

pub fn replay_action(stage: StageHandle) -> Element {
    let possible = !stage.read().game().plies().is_empty();
    action(Icon::Replay, lang().play_replay())
        .enabled(possible)
        .on(move || stage.replay())
}
