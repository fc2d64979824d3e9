//! Faces: one for each level, which faces.css gives its way of moving, and a dozen for players.

use dioxus::prelude::*;
use engine::Level;
use protocol::Face;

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
const POINTED: &str = "M7 24 8 6l13 7zM41 24 40 6l-13 7z";
const ROUND: &str = "M5 13a6 6 0 1012 0 6 6 0 10-12 0M31 13a6 6 0 1012 0 6 6 0 10-12 0";
const LARGE: &str = "M1 13a8 8 0 1016 0 8 8 0 10-16 0M31 13a8 8 0 1016 0 8 8 0 10-16 0";
const EYE_RINGS: &str =
    "M12 26a5 5.5 0 1010 0 5 5.5 0 10-10 0M26 26a5 5.5 0 1010 0 5 5.5 0 10-10 0";
const PINK: &str = "#e0788a";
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
            &[(MUZZLE, CREAM), (NOSE, PINK)],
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
            ROUND,
            &[
                (MUZZLE, CREAM),
                (
                    "M21.5 31h5L24 34zM22 11h4l-2 9zM16 13l3-1 0 6zM32 13l-3-1 0 6zM6 26l6 3-5.7 2zM42 26l-6 3 5.7 2zM7.5 34l5.5 0-3.5 4zM40.5 34l-5.5 0 3.5 4z",
                    DARK,
                ),
            ],
        ),
        Level::Master | Level::Perfect => (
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
    draw(animal(level), mood)
}

/// The face that a player has chosen, or a plain one for an app that has none.
pub fn portrait(face: Option<Face>) -> Element {
    let (fur, ears, patches): (_, _, &[_]) = match face.map(Face::number) {
        Some(0) => (
            "#8f9aa3",
            POINTED,
            &[
                (MUZZLE, CREAM),
                (NOSE, PINK),
                ("M2 31l11 2-11 1zM46 31l-11 2 11 1z", DARK),
            ],
        ),
        Some(1) => (
            "#d9a866",
            "",
            &[
                (
                    "M14 13C4 11 0 26 4 34c6 0 8-12 10-21zM34 13c10-2 14 13 10 21-6 0-8-12-10-21z",
                    "#7a4a24",
                ),
                (MUZZLE, CREAM),
                (NOSE, DARK),
            ],
        ),
        Some(2) => ("#a5703f", ROUND, &[(MUZZLE, "#ecd0a6"), (NOSE, DARK)]),
        Some(3) => (
            "#e4e0d8",
            "",
            &[
                (
                    "M4 13a6 6 0 1012 0 6 6 0 10-12 0M32 13a6 6 0 1012 0 6 6 0 10-12 0",
                    "#55504c",
                ),
                (EYE_RINGS, "#8d8782"),
                (NOSE, DARK),
            ],
        ),
        Some(4) => (
            "#b3a8c2",
            LARGE,
            &[
                (
                    "M4 13a5 5 0 1010 0 5 5 0 10-10 0M34 13a5 5 0 1010 0 5 5 0 10-10 0",
                    PINK,
                ),
                (NOSE, PINK),
            ],
        ),
        Some(5) => (
            "#74bd5a",
            "M9 17a8 8 0 1016 0 8 8 0 10-16 0M23 17a8 8 0 1016 0 8 8 0 10-16 0",
            &[(EYE_RINGS, CREAM)],
        ),
        Some(6) => (
            "#6fb7d9",
            "M24 2c5 3 5 8 3 11h-6c-2-3-1-7 3-11z",
            &[(EYE_RINGS, CREAM), (BEAK, "#f2b931")],
        ),
        Some(7) => (
            "#9fb0b5",
            "M0 19a9 9 0 1018 0 9 9 0 10-18 0M30 19a9 9 0 1018 0 9 9 0 10-18 0",
            &[("M20.5 30a3.5 5 0 107 0 3.5 5 0 10-7 0", DARK)],
        ),
        Some(8) => (
            "#b8642a",
            "M24 3l6 5 8-1 2 8 7 5-3 8 3 8-8 4-3 7-12-1-12 1-3-7-8-4 3-8-3-8 7-5 2-8 8 1z",
            &[
                ("M10 29a14 14 0 1028 0 14 14 0 10-28 0", "#f2c063"),
                (NOSE, DARK),
            ],
        ),
        Some(9) => (
            "#8fa3c4",
            "M0 25a8 12 0 1016 0 8 12 0 10-16 0M32 25a8 12 0 1016 0 8 12 0 10-16 0",
            &[("M21 26h6c0 6 1 8 6 6 1 5-12 6-12-6z", "#64799e")],
        ),
        Some(10) => (
            "#e8d9bd",
            "M13 16C7 12 8 5 10 3c1 5 4 8 9 9zM35 16c6-4 5-11 3-13-1 5-4 8-9 9zM0 21l9-2v8zM48 21l-9-2v8z",
            &[
                ("M26 11c8 1 13 6 15 12-7 0-14-4-15-12z", "#8a5a36"),
                (MUZZLE, "#f0a9ad"),
            ],
        ),
        Some(_) => (
            "#4a5f78",
            "",
            &[
                (
                    "M24 22c-4-7-15-4-13 5-2 22 28 22 26 0 2-9-9-12-13-5z",
                    CREAM,
                ),
                (BEAK, "#e8742c"),
            ],
        ),
        None => ("#c9bfa9", "", &[]),
    };
    draw(
        Animal {
            name: "person",
            ears,
            fur,
            patches,
        },
        Mood::Calm,
    )
}

fn draw(
    Animal {
        name,
        ears,
        fur,
        patches,
    }: Animal,
    mood: Mood,
) -> Element {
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
