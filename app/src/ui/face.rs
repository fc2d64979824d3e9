//! The computer's faces, one for each level. faces.css gives each its way of moving.

use dioxus::prelude::*;
use engine::Level;

use crate::stage::Mood;

/// Shapes on a grid of 48 by 48, each with its colour, from back to front.
struct Animal {
    name: &'static str,
    ears: &'static str,
    fur: &'static str,
    patches: &'static [(&'static str, &'static str)],
}

const HEAD: &str = "M6 28a18 17 0 1036 0 18 17 0 10-36 0";
const MUZZLE: &str = "M15 36a9 7 0 1018 0 9 7 0 10-18 0";
const NOSE: &str = "M21.5 31h5L24 34z";
const BEAK: &str = "M20.5 30h7L24 35z";
const CREAM: &str = "#fff6e6";
const DARK: &str = "#3a2412";

fn animal(level: Level) -> Animal {
    let (name, fur, ears, patches): (_, _, _, &[_]) = match level {
        Level::Easy => (
            "chick",
            "#f5c93f",
            "M22 13c-5-3-5-7-3-8 2 1 3 3 4 4 0-3 1-5 3-6 1 2 1 4 0 6 2-2 4-2 5-1 0 2-2 4-5 5z",
            &[(BEAK, "#e8742c")],
        ),
        Level::Casual => (
            "rabbit",
            "#bdb3a6",
            "M14 17C9 6 11 1 14.5 1S21 7 21 14zM34 17c5-11 3-16-.5-16S27 7 27 14z",
            &[(MUZZLE, CREAM), (NOSE, "#e0788a")],
        ),
        Level::Medium => (
            "monkey",
            "#9a6238",
            "M.5 27a5.5 6 0 1011 0 5.5 6 0 10-11 0M36.5 27a5.5 6 0 1011 0 5.5 6 0 10-11 0",
            &[
                (
                    "M24 22c-4-7-15-4-13 5 0 2 1 4 2 5-2 15 24 15 22 0 1-1 2-3 2-5 2-9-9-12-13-5z",
                    "#f3d2a4",
                ),
                ("M22 31.5h4l-2 2z", DARK),
            ],
        ),
        Level::Skilled => (
            "fox",
            "#e2692f",
            "M7 24 6 3l16 10zM41 24l1-21-16 10z",
            &[
                (
                    "M6.2 30c8-2 14 0 17.8 4 3.8-4 9.8-6 17.8-4C41 39 33 45 24 45S7 39 6.2 30z",
                    CREAM,
                ),
                (NOSE, DARK),
            ],
        ),
        Level::Hard => (
            "tiger",
            "#f09d2b",
            "M5 13a6 6 0 1012 0 6 6 0 10-12 0M31 13a6 6 0 1012 0 6 6 0 10-12 0",
            &[
                (MUZZLE, CREAM),
                (
                    "M21.5 31h5L24 34zM22 11h4l-2 9zM16 13l3-1 0 6zM32 13l-3-1 0 6zM6 26l6 3-5.7 2zM42 26l-6 3 5.7 2zM7.5 34l5.5 0-3.5 4zM40.5 34l-5.5 0 3.5 4z",
                    DARK,
                ),
            ],
        ),
        Level::Perfect => (
            "owl",
            "#7d6bb0",
            "M8 22 5 7l15 6zM40 22l3-15-15 6z",
            &[
                (
                    "M9.5 26a7.5 7.5 0 1015 0 7.5 7.5 0 10-15 0M23.5 26a7.5 7.5 0 1015 0 7.5 7.5 0 10-15 0",
                    CREAM,
                ),
                (BEAK, "#f2b931"),
            ],
        ),
    };
    Animal {
        name,
        ears,
        fur,
        patches,
    }
}

/// It only decorates: the words beside it say the same.
pub fn face(level: Level, mood: Mood) -> Element {
    let Animal {
        name,
        ears,
        fur,
        patches,
    } = animal(level);
    let (class, pupils, lines) = match mood {
        Mood::Calm => ("calm", "M17 26v.5M31 26v.5", "M21 37.5q3 2 6 0"),
        Mood::Thinking => ("thinking", "M18.5 24v.5M32.5 24v.5", "M22 38h4"),
        Mood::Pleased => (
            "pleased",
            "",
            "M14 27q3-4 6 0M28 27q3-4 6 0M19.5 36.5q4.5 5 9 0",
        ),
        Mood::Dismayed => (
            "dismayed",
            "M17 27v.5M31 27v.5",
            "M13.5 23l5.5-2M34.5 23l-5.5-2M21 39.5q3-3 6 0",
        ),
    };
    rsx! {
        svg { class: "face {name} {class}", view_box: "0 0 48 48", "aria-hidden": "true",
            path { class: "ears", d: ears, fill: fur }
            path { d: HEAD, fill: fur }
            for (shape, colour) in patches {
                path { d: *shape, fill: *colour }
            }
            path { class: "pupils", d: pupils }
            path { class: "lines", d: lines }
        }
    }
}
