//! Small controls. They are plain functions that box their handlers, since each component and each
//! generic copy would cost bytes in the wasm.

use std::rc::Rc;

use dioxus::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Back,
    Bell,
    Book,
    Calendar,
    Chart,
    Check,
    Close,
    Copy,
    Edit,
    Export,
    Eye,
    Flag,
    Forward,
    Globe,
    Hint,
    Import,
    Install,
    List,
    New,
    People,
    Play,
    Puzzle,
    Rematch,
    Replay,
    Search,
    Settings,
    Share,
    Signal,
    Smile,
    Stones,
    Undo,
}

impl Icon {
    /// Strokes on a grid of 24 by 24.
    fn path(self) -> &'static str {
        match self {
            Icon::Back => "M15 5l-7 7 7 7",
            Icon::Bell => "M4 17h16c-2-2-2-4-2-7a6 6 0 00-12 0c0 3 0 5-2 7zM10 21h4",
            Icon::Book => "M12 7c-2-2-6-2-9-2v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
            Icon::Calendar => "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
            Icon::Chart => "M4 4v16h16M8 15l4-5 3 3 5-7",
            Icon::Check => "M5 13l5 5 9-11",
            Icon::Close => "M6 6l12 12M18 6L6 18",
            Icon::Copy => "M9 9h11v11H9zM5 15H4V4h11v1",
            Icon::Edit => "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
            Icon::Search => "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21",
            Icon::Eye => {
                "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9.5 12a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0"
            }
            Icon::Flag => "M6 21V4h13l-3 4.5L19 13H6",
            Icon::Forward => "M9 5l7 7-7 7",
            Icon::Globe => "M3 12a9 9 0 1018 0 9 9 0 10-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
            Icon::Hint => "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
            Icon::Import => "M4 4h7l2 3h7v13H4zM12 11v6M9 14h6",
            Icon::Install => {
                "M7 2.5h10a1 1 0 011 1v17a1 1 0 01-1 1H7a1 1 0 01-1-1v-17a1 1 0 011-1zM12 7v8M9 12.5l3 3 3-3"
            }
            Icon::Export => "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
            Icon::List => "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
            Icon::New => "M12 5v14M5 12h14",
            Icon::People => {
                "M5.5 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M2 20c0-7 14-7 14 0M15.5 4.7a3.5 3.5 0 010 6.6M18.5 15c2 1 3.5 2.5 3.5 5"
            }
            Icon::Play => "M8 5v14l11-7z",
            Icon::Puzzle => "M4 8h4a2.7 2.7 0 114 0h4v4a2.7 2.7 0 110 4v4H4z",
            Icon::Rematch => "M4 8h15l-4-4M20 16H5l4 4",
            Icon::Replay => "M4.2 14a8 8 0 101.3-6.7M5 3v5h5M11 9.5v5l4-2.5z",
            Icon::Settings => {
                "M4 7h8m5 0h3M4 17h3m5 0h8M12 7a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0M7 17a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0"
            }
            Icon::Share => "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
            Icon::Signal => "M6 19v-4M12 19v-9M18 19V5",
            Icon::Smile => "M3 12a9 9 0 1018 0 9 9 0 10-18 0M8.5 14.5c2 2.5 5 2.5 7 0M9 9v1M15 9v1",
            Icon::Stones => {
                "M8.5 7.5a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M3 16.5a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M14 16.5a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0"
            }
            Icon::Undo => "M8 5L3 10l5 5M3 10h12a5 5 0 010 10h-3",
        }
    }
}

pub fn icon(icon: Icon) -> Element {
    rsx! {
        svg { class: "icon", view_box: "0 0 24 24", "aria-hidden": "true",
            path { d: icon.path() }
        }
    }
}

/// A button, built up and then drawn with [`Button::on`].
pub struct Button<'a> {
    class: &'static str,
    icon: Option<Icon>,
    label: &'a str,
    primary: bool,
    enabled: bool,
    repeats: bool,
}

pub fn button(label: &str) -> Button<'_> {
    Button {
        class: "button",
        icon: None,
        label,
        primary: false,
        enabled: true,
        repeats: false,
    }
}

/// A button in the row under the board.
pub fn action(icon: Icon, label: &str) -> Button<'_> {
    Button {
        class: "button action",
        ..button(label).icon(icon)
    }
}

/// A button that reads as a link, among the words under the board.
pub fn offer(label: &str) -> Button<'_> {
    Button {
        class: "offer",
        ..button(label)
    }
}

/// A button whose label only screen readers get.
pub fn icon_button(icon: Icon, label: &str, on_press: impl FnMut() + 'static) -> Element {
    let button = button(label).icon(icon);
    Button {
        class: "button bare",
        ..button
    }
    .on(on_press)
}

impl Button<'_> {
    pub fn icon(self, icon: Icon) -> Self {
        Button {
            icon: Some(icon),
            ..self
        }
    }

    pub fn primary(self) -> Self {
        Button {
            primary: true,
            ..self
        }
    }

    /// For a button that is meant to be tapped several times in a row.
    pub fn repeating(self) -> Self {
        Button {
            repeats: true,
            ..self
        }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Button { enabled, ..self }
    }

    pub fn on(self, on_press: impl FnMut() + 'static) -> Element {
        self.draw(Box::new(on_press))
    }

    fn draw(self, mut on_press: Box<dyn FnMut()>) -> Element {
        let primary = if self.primary { " primary" } else { "" };
        rsx! {
            button {
                r#type: "button",
                class: "{self.class}{primary}",
                disabled: !self.enabled,
                "data-repeats": self.repeats.then_some(""),
                onclick: move |_| on_press(),
                {self.icon.map(icon)}
                span { "{self.label}" }
            }
        }
    }
}

/// A boolean as an ARIA attribute wants it.
pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// A large link with a picture and a line of detail.
pub fn card(address: &str, picture: Icon, title: &str, detail: &str) -> Element {
    rsx! {
        a { class: "card", href: address,
            {icon(picture)}
            span {
                strong { {title} }
                small { {detail} }
            }
        }
    }
}

/// A row of radio buttons. An option whose flag is false cannot be chosen.
pub fn choice(
    legend: &str,
    options: &[(&str, bool)],
    chosen: usize,
    on_choose: impl Fn(usize) + 'static,
) -> Element {
    radios(legend, options, chosen, Rc::new(on_choose))
}

fn radios(
    legend: &str,
    options: &[(&str, bool)],
    chosen: usize,
    on_choose: Rc<dyn Fn(usize)>,
) -> Element {
    let radio = |(index, &(label, enabled)): (usize, &(&str, bool))| {
        let on_choose = Rc::clone(&on_choose);
        rsx! {
            label {
                input {
                    r#type: "radio",
                    name: legend,
                    checked: index == chosen,
                    disabled: !enabled,
                    onchange: move |_| on_choose(index),
                }
                span { {label} }
            }
        }
    };
    rsx! {
        fieldset { class: "choice",
            legend { {legend} }
            div { {options.iter().enumerate().map(radio)} }
        }
    }
}

/// An on-or-off setting, with a line of detail unless that is empty.
pub fn switch(label: &str, detail: &str, on: bool, on_flip: impl FnMut() + 'static) -> Element {
    checkbox(label, detail, on, Box::new(on_flip))
}

fn checkbox(label: &str, detail: &str, on: bool, mut on_flip: Box<dyn FnMut()>) -> Element {
    rsx! {
        label { class: "switch",
            span {
                {label}
                small { {detail} }
            }
            input { r#type: "checkbox", role: "switch", checked: on, onchange: move |_| on_flip() }
        }
    }
}
