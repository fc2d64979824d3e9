//! Keeps text live under the browser's page translation.
//!
//! Chrome swaps each text node for a `<font>` element, and Dioxus goes on changing the node that is
//! no longer shown. So a node that changes is put back, and the browser translates it anew.

use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Element, MutationObserver, MutationObserverInit, MutationRecord, Node};

use super::{document, property};

/// The property of a text node that holds the element in its place.
const TRANSLATION: &str = "translation";

pub fn keep_text_live() -> Result<(), JsValue> {
    let on_change = Closure::<dyn Fn(Array, MutationObserver)>::new(|records: Array, observer| {
        for record in records.iter() {
            let _ = follow(record.unchecked_ref(), &observer);
        }
    });
    let options = MutationObserverInit::new();
    options.set_child_list(true);
    options.set_subtree(true);
    MutationObserver::new(on_change.into_js_value().unchecked_ref())?
        .observe_with_options(&document(), &options)
}

fn follow(record: &MutationRecord, observer: &MutationObserver) -> Option<()> {
    if record.type_() == "characterData" {
        let text = record.target()?;
        let translation: Element = property(&text, TRANSLATION)?.unchecked_into();
        return translation.replace_with_with_node_1(&text).ok();
    }
    let text =
        (record.removed_nodes().item(0)).filter(|node| node.node_type() == Node::TEXT_NODE)?;
    let around = [
        record.added_nodes().item(0),
        record.previous_sibling(),
        record.next_sibling(),
    ];
    let translation = around
        .into_iter()
        .flatten()
        .find(|node| node.node_name() == "FONT")?;
    Reflect::set(&text, &TRANSLATION.into(), &translation).ok()?;
    let options = MutationObserverInit::new();
    options.set_character_data(true);
    observer.observe_with_options(&text, &options).ok()
}
