//! Which way a board lies on the screen. The style sheets turn it, and the words and keys must agree.

use rules::Shape;

/// The screens whose height gives a long board larger pits than their width does, as a media query.
pub const UPRIGHT_SCREENS: &str =
    "(orientation: portrait) and (width < 420px), (aspect-ratio <= 2/3) and (width < 600px)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// The near row is at the bottom.
    Across,
    /// The near row runs down the left.
    Upright,
}

/// Whether a row is too long to lie across the smallest phone with pits that a finger can hit.
pub fn is_long(shape: Shape) -> bool {
    shape.row() > Shape::SIX.row()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_style_sheets_turn_a_board_on_the_same_screens_as_the_words() {
        for styles in [
            include_str!("../../../public/css/upright.css"),
            include_str!("../../../public/css/long-study.css"),
        ] {
            assert!(styles.contains(&format!("\n@media {UPRIGHT_SCREENS} {{")));
        }
    }
}
