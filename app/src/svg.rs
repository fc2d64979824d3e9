//! Text in the pictures that players share.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// The page's fonts. Left to choose, Chromium on Linux draws bold Tamil as empty boxes.
pub const FONTS: &str =
    r#"system-ui, Roboto, "Noto Sans", "Noto Sans Devanagari", "Noto Sans Tamil", sans-serif"#;

/// An SVG as the source of an image. The Content-Security-Policy allows images from `data:`, and none from `blob:`.
pub fn address(svg: &str) -> String {
    format!(
        "data:image/svg+xml,{}",
        utf8_percent_encode(svg, NON_ALPHANUMERIC)
    )
}

/// Any text as the content of an SVG element. The characters that XML forbids are left out.
pub fn escape(text: &str) -> String {
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}');
    html_escape::encode_text(&text.replace(is_forbidden, "")).into_owned()
}

/// A line of text with these attributes. It is set smaller than `size` if it would outgrow `width`.
pub fn line(attributes: &str, size: usize, width: usize, text: &str) -> String {
    // Nothing can be measured before it is drawn, so each letter is taken to be a wide one.
    let tenths = |letter: char| match letter {
        'a'..='z' | ' ' | '.' => 6,
        '!'..='\u{97F}' => 8,
        _ => 11,
    };
    let size = size.min(width * 10 / text.chars().map(tenths).sum::<usize>().max(1));
    let text = escape(text);
    format!("<text {attributes} font-size='{size}'>{text}</text>")
}

#[cfg(test)]
mod tests {
    #[test]
    fn pictures_have_the_pages_fonts() {
        assert!(include_str!("../../public/css/base.css").contains(super::FONTS));
    }
}
