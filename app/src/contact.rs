//! How to reach whoever hosts the site. They write it in a file, which needs no new build.

pub const PATH: &str = "/contact.txt";
const MOST_LINES: usize = 10;
const MOST_CHARACTERS: usize = 200;

/// The lines to show, each with its link if it is nothing but a web or email address.
pub fn lines(file: &str) -> Vec<(String, Option<String>)> {
    // A host answers for a missing file with the front page, and so does a captive portal.
    if file.trim_ascii_start().starts_with('<') {
        return Vec::new();
    }
    let lines = file.lines().map(str::trim_ascii);
    let shown = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let cut = shown.take(MOST_LINES).map(|line| {
        let kept: String = line.chars().take(MOST_CHARACTERS).collect();
        let link = link(line).filter(|_| kept == line);
        (kept, link)
    });
    cut.collect()
}

fn link(line: &str) -> Option<String> {
    match line {
        _ if line.contains(' ') => None,
        _ if line.starts_with("https://") || line.starts_with("mailto:") => Some(line.into()),
        _ if line.contains('@') && !line.contains(':') => Some(format!("mailto:{line}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_email_addresses_become_links() {
        let file = "# A note\r\nThe school office\r\n\r\n office@school.example \nhttps://school.example/@games\njavascript:alert('@')";
        let (shown, links): (Vec<_>, Vec<_>) = lines(file).into_iter().unzip();
        assert_eq!(shown[..2], ["The school office", "office@school.example"]);
        assert_eq!(
            links.iter().map(Option::as_deref).collect::<Vec<_>>(),
            [
                None,
                Some("mailto:office@school.example"),
                Some("https://school.example/@games"),
                None
            ]
        );
    }

    #[test]
    fn the_shipped_file_and_a_page_show_nothing_and_a_long_file_is_cut() {
        assert_eq!(lines(include_str!("../../public/contact.txt")), []);
        assert_eq!(lines("<!doctype html>\nhttps://portal.example"), []);
        let long = format!("a@{}\n", "த".repeat(300)).repeat(20);
        let cut = (format!("a@{}", "த".repeat(198)), None);
        assert_eq!(lines(&long), vec![cut; 10]);
    }
}
