//! The document: its address, title, focus and keys.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use gloo_events::EventListenerOptions;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Element, Event, HtmlDialogElement, HtmlElement, KeyboardEvent, MouseEvent,
    ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::{Listener, call, document, property, window};

/// Keys that follow each other this closely are still being typed, even by a slow hand.
const TYPING_PAUSE_MS: f64 = 3000.0;

/// The name of the game that has been tapped in the prerendered page's picker, if one has.
pub fn picked_game() -> Option<String> {
    find("[data-game]:checked:not([checked])")?.get_attribute("data-game")
}

pub fn clear_prerendered() {
    if let Some(main) = find("#main") {
        main.set_text_content(None);
    }
    if let Some(root) = find("html") {
        root.set_class_name("");
    }
}

/// Whether the page came as an invite's, which holds the styles of a table.
pub fn is_invite() -> bool {
    find("meta[data-part=table]").is_some()
}

/// How many of these elements are on the screen or above it.
pub fn count_reached(selector: &str) -> usize {
    let (Some(root), Ok(found)) = (find("html"), document().query_selector_all(selector)) else {
        return 0;
    };
    let elements = (0..found.length()).filter_map(|index| found.item(index));
    let tops = elements.map(|node| {
        node.unchecked_into::<Element>()
            .get_bounding_client_rect()
            .top()
    });
    tops.filter(|&top| top < root.client_height().into())
        .count()
}

/// The address of a file in this build's own folder.
pub fn asset(name: &str) -> String {
    let folder = find("meta[name=assets]").and_then(|meta| meta.get_attribute("content"));
    format!("{}/{name}", folder.unwrap_or_default())
}

pub fn origin() -> String {
    window().location().origin().unwrap_or_default()
}

/// The path and the query.
pub fn address() -> String {
    let location = window().location();
    location.pathname().unwrap_or_default() + &location.search().unwrap_or_default()
}

pub fn can_scroll() -> bool {
    find("html").is_some_and(|root| root.scroll_height() > root.client_height())
}

pub fn scroll_to(top: f64) {
    window().scroll_to_with_x_and_y(0.0, top);
}

pub fn reload() {
    let _ = window().location().reload();
}

pub fn set_title(title: &str) {
    document().set_title(title);
}

pub fn set_language(code: &str, manifest: &str) {
    for (selector, name, value) in [
        ("html", "lang", code),
        ("link[rel=manifest]", "href", manifest),
    ] {
        // Setting the language restyles the whole page, even if it stays the same.
        if let Some(element) = find(selector)
            && element.get_attribute(name).as_deref() != Some(value)
        {
            let _ = element.set_attribute(name, value);
        }
    }
}

/// Points a `<link>` at one of this build's style sheets, or at none.
pub fn link_style(selector: &str, name: Option<String>) {
    let address = name.as_deref().map(asset);
    if let Some(link) = find(selector).filter(|link| link.get_attribute("href") != address) {
        let _ = match address {
            Some(address) => link.set_attribute("href", &address),
            None => link.remove_attribute("href"),
        };
    }
}

pub fn is_visible() -> bool {
    !document().hidden()
}

pub fn focus(selector: &str) {
    if let Some(element) = find(selector).and_then(|found| found.dyn_into::<HtmlElement>().ok()) {
        let _ = element.focus();
    }
}

thread_local! {
    static FOCUSED: RefCell<Option<Element>> = const { RefCell::new(None) };
    /// Until when keys are meant for a text box, whether or not that is still there.
    static TYPING_UNTIL: Cell<f64> = const { Cell::new(0.0) };
}

/// Notes where the focus is, for [`rescue_focus`].
pub fn follow_focus() -> Listener {
    Listener::new(&document(), "focusin", |event| FOCUSED.set(target(event)))
}

/// Keeps input that was meant for one thing off the next: keys off the board, and taps off new buttons.
pub fn follow_input() -> [Listener; 3] {
    ["focusin", "keydown", "pointerdown"].map(|name| {
        let capturing = EventListenerOptions::run_in_capture_phase();
        Listener::new_with_options(&document(), name, capturing, move |event| {
            let text_box = "textarea, input:not([type=radio], [type=checkbox])";
            let in_box = target(event).is_some_and(|element| element.matches(text_box) == Ok(true));
            let key = event.dyn_ref::<KeyboardEvent>().map(KeyboardEvent::key);
            let goes_on = match key.as_deref() {
                Some("Enter" | "Tab" | "Escape") => false,
                Some(_) => in_box || is_typing(event),
                None if name == "pointerdown" => {
                    prolong_arrivals(target(event));
                    in_box
                }
                // The board takes the focus from a box that vanishes, and that ends no typing.
                None if !in_box => return,
                None => true,
            };
            TYPING_UNTIL.set(event.time_stamp() + if goes_on { TYPING_PAUSE_MS } else { -1.0 });
        })
    })
}

fn is_typing(event: &Event) -> bool {
    event.time_stamp() < TYPING_UNTIL.get()
}

/// Whatever has just appeared, and takes no tap yet, begins its wait again. See `arrive` in controls.css.
/// What has taken this tap is left alone: it would otherwise lose the finger's lift, and with it the click.
fn prolong_arrivals(tapped: Option<Element>) {
    let running = call(&document(), "getAnimations", &JsValue::UNDEFINED);
    for animation in running.map(Array::unchecked_from_js).unwrap_or_default() {
        let name = property(&animation, "animationName").and_then(|name| name.as_string());
        let element = property(&animation, "effect").and_then(|effect| property(&effect, "target"));
        let is_tapped = element.is_some_and(|element| {
            element
                .unchecked_ref::<Element>()
                .contains(tapped.as_deref())
        });
        if name.is_some_and(|name| name.starts_with("arrive")) && !is_tapped {
            let _ = Reflect::set(&animation, &"currentTime".into(), &0.into());
        }
    }
}

/// Moves the focus to the board, or else to the page, if the control that had it has gone or been disabled.
pub fn rescue_focus() {
    let is_lost =
        |control: &mut Element| !control.is_connected() || control.has_attribute("disabled");
    if FOCUSED
        .with_borrow_mut(|focused| focused.take_if(is_lost))
        .is_some()
        && let Some(home) = find("[data-board]").or_else(|| find("main"))
    {
        let options = web_sys::FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = home
            .unchecked_ref::<HtmlElement>()
            .focus_with_options(&options);
    }
}

/// An attribute of the focused element.
pub fn focused_attribute(name: &str) -> Option<String> {
    document().active_element()?.get_attribute(name)
}

/// Scrolls until an element is at the foot of the screen, or as near as the page allows.
pub fn reveal(selector: &str) {
    if let Some(element) = find(selector) {
        element.scroll_into_view_with_bool(false);
    }
}

/// Brings what a tap unfolds into view. It could otherwise open below the screen, or behind a fixed bar.
pub fn follow_folds() -> Listener {
    Listener::new(&document(), "click", |event| {
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<Element>().ok());
        let summary =
            target.and_then(|target| target.closest("details:not([open]) > summary").ok()?);
        if let Some(fold) = summary.and_then(|summary| summary.parent_element()) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            // It opens after the click has been heard.
            Timeout::new(0, move || {
                fold.scroll_into_view_with_scroll_into_view_options(&options)
            })
            .forget();
        }
    })
}

/// Scrolls a list, and nothing around it, until one of its items is in the middle.
pub fn centre_in_list(list: &str, item: &str) {
    if let (Some(list), Some(item)) = (find(list), find(item)) {
        let item: HtmlElement = item.unchecked_into();
        list.set_scroll_top(item.offset_top() - (list.client_height() - item.offset_height()) / 2);
    }
}

/// Opens or closes the page's one `<dialog>`.
pub fn show_dialog(open: bool) {
    let Some(dialog) = find("dialog").and_then(|found| found.dyn_into::<HtmlDialogElement>().ok())
    else {
        return;
    };
    // Opening it afresh moves the focus into new contents.
    dialog.close();
    if open {
        let _ = dialog.show_modal();
    }
}

/// Whether Back has something to close: the dialog, or a detour such as a review's Try again.
pub fn is_covered() -> bool {
    find("dialog[open], [data-detour]").is_some()
}

fn is_modal() -> bool {
    find("dialog[open]").is_some()
}

/// Calls back when the dialog is dismissed by Escape, by Android's Back or by a tap beside it.
pub fn on_dialog_dismissed(callback: impl FnMut(()) + Clone + 'static) -> [Listener; 4] {
    // A drag from inside to outside, or the other way, is a click on the dialog too.
    let is_beside = Rc::new(Cell::new(false));
    ["close", "pointerdown", "pointerup", "click"].map(|name| {
        let (mut callback, is_beside) = (callback.clone(), Rc::clone(&is_beside));
        let capturing = EventListenerOptions::run_in_capture_phase();
        Listener::new_with_options(&document(), name, capturing, move |event| {
            let on_dialog = target(event).is_some_and(|element| element.tag_name() == "DIALOG");
            match name {
                "pointerdown" => is_beside.set(on_dialog),
                "pointerup" => is_beside.set(is_beside.get() && on_dialog),
                "click" if is_beside.take() => callback(()),
                "close" if !is_modal() => callback(()),
                _ => {}
            }
        })
    })
}

/// Calls back with the place of each click on a control that must not act twice in a row.
pub fn on_single_tap(mut callback: impl FnMut((f64, f64)) + 'static) -> Listener {
    let capturing = EventListenerOptions::run_in_capture_phase();
    Listener::new_with_options(&document(), "click", capturing, move |event| {
        let control = target(event)
            .and_then(|element| element.closest("a, button, label, summary, dialog").ok()?);
        let is_single = control.is_some_and(|control| {
            let is_backdrop = target(event).as_ref() == Some(&control);
            (control.tag_name() != "DIALOG" || is_backdrop)
                && !control.has_attribute("data-repeats")
        });
        // A key's click has no count, and no place.
        if let Some(click) =
            (event.dyn_ref::<MouseEvent>()).filter(|click| is_single && click.detail() > 0)
        {
            callback((click.client_x().into(), click.client_y().into()));
        }
    })
}

pub fn on_visibility(mut callback: impl FnMut(bool) + 'static) -> Listener {
    Listener::new(&document(), "visibilitychange", move |_| {
        callback(is_visible())
    })
}

/// Hands over plain clicks on links within the app, in place of loading a page.
pub fn on_link(mut callback: impl FnMut(String) + 'static) -> Listener {
    cancellable("click", move |event| {
        let modified = event.dyn_ref::<MouseEvent>().is_some_and(|click| {
            click.ctrl_key() || click.meta_key() || click.shift_key() || click.alt_key()
        });
        let link = target(event).and_then(|element| element.closest("a[href^='/']").ok()?);
        if let Some(address) = link
            .and_then(|link| link.get_attribute("href"))
            .filter(|_| !modified)
        {
            event.prevent_default();
            callback(address);
        }
    })
}

/// Hands over keys that no dialog, field or shortcut is using. The callback returns whether it
/// took the key.
pub fn on_key(mut callback: impl FnMut(String) -> bool + 'static) -> Listener {
    cancellable("keydown", move |event| {
        let Some(press) = event.dyn_ref::<KeyboardEvent>() else {
            return;
        };
        let typing = is_typing(event)
            || target(event)
                .is_some_and(|element| matches!(&*element.tag_name(), "INPUT" | "TEXTAREA"));
        let shortcut = press.ctrl_key() || press.meta_key() || press.alt_key();
        if !typing && !shortcut && !is_modal() && key_name(press).is_some_and(&mut callback) {
            event.prevent_default();
        }
    })
}

/// A key's name on a Latin layout, whichever is in use. Of keys that are held down, only arrows repeat.
fn key_name(press: &KeyboardEvent) -> Option<String> {
    let (key, code) = (press.key(), press.code());
    let is_plain =
        press.shift_key() && key.is_ascii() || key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let by_place = ["Digit", "Numpad", "Key"]
        .into_iter()
        .find_map(|kind| code.strip_prefix(kind));
    let name = by_place.filter(|_| !is_plain).map_or(key, str::to_owned);
    (!press.repeat() || name.starts_with("Arrow")).then_some(name)
}

/// Cancels the click that follows a touch, whenever `is_spent` says that the touch has done its work.
pub fn on_touch_end(mut is_spent: impl FnMut() -> bool + 'static) -> Listener {
    cancellable("touchend", move |event| {
        if event.cancelable() && is_spent() {
            event.prevent_default();
        }
    })
}

fn cancellable(name: &'static str, callback: impl FnMut(&Event) + 'static) -> Listener {
    let options = EventListenerOptions::enable_prevent_default();
    Listener::new_with_options(&document(), name, options, callback)
}

fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

pub(super) fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}
