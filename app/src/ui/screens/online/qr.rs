use std::fmt::Write;

use dioxus::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::lang::Lang;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

pub fn qr_code(lang: Lang, link: &str) -> Option<Element> {
    let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Medium).ok()?;
    let mut path = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            let _ = write!(path, "M{x} {y}h1v1h-1z");
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    Some(rsx! {
        svg { class: "qr", role: "img", "aria-label": lang.invite_qr(), view_box: "-{QUIET_ZONE} -{QUIET_ZONE} {side} {side}",
            // Its own white, which a browser that darkens the page leaves as it is.
            rect { x: "-{QUIET_ZONE}", y: "-{QUIET_ZONE}", width: "{side}", height: "{side}", fill: "#fff" }
            path { d: path, fill: "#000" }
        }
    })
}
