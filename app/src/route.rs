//! The app's addresses, and what each page is called.

use rules::Variant;

use crate::{
    games,
    lang::Lang,
    part::Part,
    play::link::{self, Query},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub page: Page,
    /// All of the query but `lang`.
    pub query: Query,
    /// A language that the address asks for. It lasts for this visit, and is not saved.
    pub lang: Option<Lang>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Play,
    About,
    Online,
    /// With the code as the link has it.
    Join(String),
    /// On wooden boards.
    Tournament,
    /// Likewise. With none, it is the page that creates a club.
    Club(String),
    Learn,
    Lesson,
    Puzzles,
    Games,
    Review,
    Analysis,
    Openings,
    Homework,
    Missing,
}

impl Page {
    pub const PRERENDERED: [Page; 14] = [
        Page::Play,
        Page::About,
        Page::Online,
        Page::Join(String::new()),
        Page::Tournament,
        Page::Club(String::new()),
        Page::Learn,
        Page::Lesson,
        Page::Puzzles,
        Page::Games,
        Page::Review,
        Page::Analysis,
        Page::Openings,
        Page::Homework,
    ];

    pub fn path(&self) -> &'static str {
        match self {
            Page::Play | Page::Missing => "/",
            Page::About => "/about",
            Page::Online => "/online",
            Page::Join(_) => "/join",
            Page::Tournament => "/tournament",
            Page::Club(_) => "/club",
            Page::Learn => "/learn",
            Page::Lesson => "/lesson",
            Page::Puzzles => "/puzzles",
            Page::Games => "/games",
            Page::Review => "/review",
            Page::Analysis => "/analysis",
            Page::Openings => "/openings",
            Page::Homework => "/homework",
        }
    }

    /// The download that has its screen.
    pub fn part(&self) -> Part {
        match self {
            Page::Play => Part::First,
            Page::Join(_) => Part::Table,
            Page::Club(_) => Part::Club,
            _ => Part::Later,
        }
    }

    /// The tab that is lit while this page shows.
    pub fn tab(&self) -> Page {
        match self {
            Page::Join(_) | Page::Club(_) | Page::Tournament => Page::Online,
            Page::Lesson | Page::Puzzles | Page::Analysis | Page::Openings | Page::Homework => {
                Page::Learn
            }
            Page::Review => Page::Games,
            other => other.clone(),
        }
    }

    pub fn name(&self, lang: Lang) -> &'static str {
        match self {
            Page::About => lang.page_about_us(),
            Page::Play => lang.page_play(),
            Page::Join(_) => lang.page_join(),
            Page::Club(_) => lang.page_club(),
            Page::Online => lang.page_online(),
            Page::Tournament => lang.sheet_title(),
            Page::Learn => lang.page_learn(),
            Page::Lesson => lang.lesson_title(),
            Page::Puzzles => lang.puzzle_title(),
            Page::Games => lang.games_title(),
            Page::Review => lang.review_title(),
            Page::Analysis => lang.page_analysis(),
            Page::Openings => lang.page_openings(),
            Page::Homework => lang.page_homework(),
            Page::Missing => lang.page_missing(),
        }
    }

    /// `game` is the one that the page is about. Only Learn names it.
    pub fn title(&self, lang: Lang, game: Variant) -> String {
        match self {
            Page::Learn if !game.is_default() => {
                let name = (games::words(game).name)(lang).title;
                format!("{name}: {} · {}", lang.learn_title(), lang.app_name())
            }
            // These have the app's name in them.
            Page::Play | Page::About | Page::Join(_) => self.name(lang).into(),
            _ => format!("{} · {}", self.name(lang), lang.app_name()),
        }
    }

    /// For chat previews. One page answers for every `game=` in a link, so only an invite's can name its game.
    pub fn preview_title(&self, lang: Lang, game: Variant) -> String {
        match self {
            Page::Join(_) if !game.is_default() => {
                lang.page_preview_join((games::words(game).name)(lang).title)
            }
            Page::Play => lang.page_preview_play().into(),
            Page::Learn => format!("{} · {}", lang.learn_title(), lang.app_name()),
            _ => self.title(lang, game),
        }
    }

    /// For search results and chat previews.
    pub fn description(&self, lang: Lang, game: Variant) -> &'static str {
        match self {
            Page::Join(_) => lang.page_about_join(),
            Page::Club(_) => lang.page_about_club(),
            Page::Learn if !game.is_default() => (games::words(game).name)(lang).text,
            Page::Learn => lang.page_about_learn(),
            Page::Review => lang.page_about_review(),
            Page::Analysis => lang.page_about_analysis(),
            Page::Openings => lang.openings_about(),
            Page::Homework => lang.homework_about(),
            _ => lang.page_about(),
        }
    }
}

impl Route {
    pub fn parse(address: &str) -> Route {
        let address = link::without_punctuation(address);
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let query = Query(query.to_owned());
        let path = path.trim_end_matches(".html").trim_end_matches("/index");
        let mut parts = path.split('/').filter(|part| !part.is_empty()).peekable();
        // An invite's game is there only for its chat preview.
        parts.next_if(|part| {
            Variant::ALL.iter().any(|game| game.name() == *part) && path.contains("/join/")
        });
        let folder_lang = parts.peek().and_then(|part| Lang::from_tag(part));
        let page = match parts.nth(usize::from(folder_lang.is_some())) {
            None => Page::Play,
            Some("join") => parts
                .next()
                .map_or(Page::Online, |code| Page::Join(code.into())),
            Some("club") => Page::Club(parts.next().unwrap_or_default().into()),
            Some(name) => {
                let mut pages = Page::PRERENDERED.into_iter();
                pages
                    .find(|page| page.path()[1..] == *name)
                    .unwrap_or(Page::Missing)
            }
        };
        Route {
            page,
            lang: query
                .get("lang")
                .and_then(|tag| Lang::from_tag(&tag))
                .or(folder_lang),
            query: query.without("lang"),
        }
    }

    /// The language that an address asks for, if we have no such language.
    pub fn unknown_language(address: &str) -> Option<String> {
        let (_, query) = link::without_punctuation(address).split_once('?')?;
        Query(query.into())
            .get("lang")
            .filter(|tag| Lang::from_tag(tag).is_none())
    }

    pub fn address(&self) -> String {
        let mut address = self.page.path().to_owned();
        if let Page::Join(code) | Page::Club(code) = &self.page
            && !code.is_empty()
        {
            address += &format!("/{code}");
        }
        let lang = self.lang.map(|lang| format!("lang={}", lang.code()));
        let query = Some(&self.query.0).filter(|query| !query.is_empty());
        for (part, separator) in query.into_iter().chain(&lang).zip(['?', '&']) {
            address.push(separator);
            address += part;
        }
        address
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learn_is_named_after_its_game() {
        let titles =
            [Variant::Kalah, Variant::Oware].map(|game| Page::Learn.title(Lang::default(), game));
        assert_eq!(
            titles,
            [
                "How to play Kalah: rules and tips · Mancala",
                "Oware: How to play · Mancala"
            ]
        );
    }

    #[test]
    fn every_spelling_of_an_address_finds_its_page() {
        for (given, tidy) in [
            ("/index.html", "/"),
            ("/learn/", "/learn"),
            ("/hi/learn", "/learn?lang=hi"),
            ("/ta/learn", "/learn?lang=ta"),
            ("/review.html?lang=hi&moves=36", "/review?moves=36&lang=hi"),
            ("/join/BCDFGH?lang=xx", "/join/BCDFGH"),
            ("/oware/join/BCDFGH?in=hi", "/join/BCDFGH?in=hi"),
            ("/join", "/online"),
            ("/club/", "/club"),
            ("/club/BDFHJKMNP.", "/club/BDFHJKMNP"),
            ("/learn).", "/learn"),
            ("/review?moves=36&first=far.", "/review?moves=36&first=far"),
            ("/?lang=hi%e0%a5%a4%22", "/?lang=hi"),
            ("/puzzles?id=daily!”", "/puzzles?id=daily"),
        ] {
            assert_eq!(Route::parse(given).address(), tidy);
        }
        assert_eq!(Route::parse("/nowhere").page, Page::Missing);
    }
}
