//! The names: adding them, ticking who is here, and mending one.

use std::rc::Rc;

use dioxus::prelude::*;
use tournament::MOST_PRESENT;

use super::keeping;
use crate::{
    browser::{self, storage},
    lang::{Lang, Phrase, arg},
    save::keys::CLASS_LIST_KEY,
    tournament::sheet::{Entrant, MOST_NAMES, Refusal, Repeats, Sheet},
    ui::{
        services::language::lang,
        widgets::{
            controls::{Icon, button, icon_button},
            dialog,
        },
    },
    words::sheet as words,
};

/// What is in a form's boxes, and why it was last refused.
#[derive(Default)]
struct Typing {
    title: String,
    names: String,
    refusal: Option<Refusal>,
}

static ADDING: GlobalSignal<Typing> = Signal::global(|| {
    let kept = browser::is_live().then(|| storage::tab_value(CLASS_LIST_KEY));
    let (title, names) = kept.flatten().unwrap_or_default();
    Typing {
        title,
        names,
        refusal: None,
    }
});
static MENDING: GlobalSignal<Typing> = Signal::global(Typing::default);
/// Of the names last added, with the id of their tournament.
static REPEATS: GlobalSignal<(String, Repeats)> = Signal::global(Default::default);

pub fn forget_typing() {
    change_typing(&|typing| *typing = Typing::default());
}

/// A class takes minutes to type, so it outlives a reload.
fn change_typing(change: &dyn Fn(&mut Typing)) {
    change(&mut ADDING.write());
    let Typing { title, names, .. } = &*ADDING.peek();
    if browser::is_live() {
        storage::set_tab_value(CLASS_LIST_KEY, &(title, names));
    }
}

/// Adds names to a tournament or, with none, creates one.
pub fn names_form(lang: Lang, sheet: Option<Rc<Sheet>>) -> Element {
    let (typing, is_new) = (ADDING.read(), sheet.is_none());
    let submit = move |event: FormEvent| {
        event.prevent_default();
        let refusal = add(sheet.as_deref()).err();
        ADDING.write().refusal = refusal;
    };
    rsx! {
        form { class: "sheet-form", onsubmit: submit,
            if is_new {
                label { class: "fine", r#for: "title", {lang.sheet_title_label()} }
                input {
                    id: "title",
                    dir: "auto",
                    autocomplete: "off",
                    disabled: !browser::is_live(),
                    value: "{typing.title}",
                    oninput: |event| change_typing(&|typing| typing.title = event.value()),
                }
            }
            label { class: "fine", r#for: "names", {if is_new { lang.sheet_names_label() } else { lang.sheet_late_label() }} }
            textarea {
                id: "names",
                dir: "auto",
                rows: if is_new { "7" } else { "2" },
                autocapitalize: "words",
                spellcheck: "false",
                disabled: !browser::is_live(),
                value: "{typing.names}",
                oninput: |event| change_typing(&|typing| typing.names = event.value()),
            }
            {alert(lang, &typing)}
            button { class: if is_new { "button primary" } else { "button" }, disabled: !browser::is_live(),
                {if is_new { lang.sheet_create() } else { lang.sheet_add() }}
            }
            if is_new {
                p { class: "fine", {lang.sheet_limits(arg::Names(MOST_NAMES), arg::Present(MOST_PRESENT))} }
            }
        }
    }
}

fn alert(lang: Lang, typing: &Typing) -> Element {
    rsx! {
        p { role: "alert", {typing.refusal.as_ref().map(|refusal| words::refusal(lang, refusal))} }
    }
}

fn add(seen: Option<&Sheet>) -> Result<(), Refusal> {
    let mut sheet = seen.cloned().unwrap_or_default();
    let repeats = sheet.add_names(&ADDING.peek().names)?;
    let id = match seen {
        Some(seen) => match keeping::replace(seen, sheet) {
            true => seen.id.clone(),
            // What was typed stays for another try.
            false => return Ok(()),
        },
        None => {
            sheet.set_title(&ADDING.peek().title)?;
            keeping::create(sheet)?
        }
    };
    *REPEATS.write() = (id, repeats);
    forget_typing();
    Ok(())
}

/// The list of names. It folds away once the first round is paired.
pub fn players(lang: Lang, sheet: &Rc<Sheet>) -> Element {
    let row = |(place, entrant): (usize, &Entrant)| {
        let (ticked, mended) = (Rc::clone(sheet), Rc::clone(sheet));
        let tick =
            move |_| keeping::change(&ticked, &|sheet| sheet.entrants[place].is_present ^= true);
        let mend = move || mend(&mended, Some(place));
        rsx! {
            li {
                label {
                    input { r#type: "checkbox", checked: entrant.is_present, onchange: tick }
                    bdi { translate: "no", "{entrant.name}" }
                }
                {icon_button(Icon::Edit, &lang.sheet_edit(&entrant.name), mend)}
            }
        }
    };
    let (id, repeats) = &*REPEATS.read();
    let here = lang.sheet_here(
        arg::Names(sheet.entrants.len()),
        arg::Present(sheet.present().len()),
    );
    rsx! {
        details { class: "house-rules register", open: sheet.tournament.rounds().is_empty(),
            summary {
                span { {lang.sheet_players()} }
                small { {here} }
            }
            {names_form(lang, Some(Rc::clone(sheet)))}
            p { class: "callout", role: "status", {(*id == sheet.id).then(|| words::repeats(lang, repeats))} }
            p { class: "fine", {lang.sheet_untick()} }
            ul { class: "ticks", {sheet.entrants.iter().enumerate().map(row)} }
        }
    }
}

/// Opens a dialog for the name at `place` or, with none, for the title.
pub fn mend(seen: &Rc<Sheet>, place: Option<usize>) {
    let (heading, current): (Phrase, _) = match place {
        Some(place) => (Lang::sheet_edit_name, &seen.entrants[place].name),
        None => (Lang::sheet_edit_title, &seen.title),
    };
    *MENDING.write() = Typing {
        names: current.clone(),
        ..Typing::default()
    };
    REPEATS.write().0.clear();
    let seen = Rc::clone(seen);
    dialog::open(heading, move || mending_form(&seen, place, heading));
}

fn mending_form(seen: &Rc<Sheet>, place: Option<usize>, heading: Phrase) -> Element {
    let (lang, typing) = (lang(), MENDING.read());
    let (saved, removed) = (Rc::clone(seen), Rc::clone(seen));
    let save = move |event: FormEvent| {
        event.prevent_default();
        let (mut sheet, typed) = (Sheet::clone(&saved), MENDING.peek().names.clone());
        let outcome = match place {
            Some(place) => sheet.rename(place, &typed),
            None => sheet.set_title(&typed),
        };
        if outcome.is_ok() {
            dialog::close();
            keeping::replace(&saved, sheet);
        }
        MENDING.write().refusal = outcome.err();
    };
    let removal = place.filter(|&place| seen.can_remove(place)).map(|place| {
        button(lang.sheet_remove()).on(move || {
            dialog::close();
            keeping::change(&removed, &|sheet| sheet.remove(place));
        })
    });
    rsx! {
        form { class: "sheet-form", onsubmit: save,
            input {
                dir: "auto",
                autocomplete: "off",
                autofocus: true,
                aria_label: heading(lang),
                value: "{typing.names}",
                oninput: |event| MENDING.write().names = event.value(),
            }
            {alert(lang, &typing)}
            div { class: "buttons",
                {removal}
                button { class: "button primary", {lang.sheet_save()} }
            }
        }
    }
}
