//! Set-ups and games in the query of a link.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use protocol::{
    Name,
    club::{PlayedGame, View},
};
use rules::{Game, PositionError, ReplayError, Rounds, Ruleset, Setup, Side, Variant};

use super::{Conclusion, LocalGame, Names, Opponent, Who, with_player_south};
use crate::named::Named;

pub const DAILY_PUZZLE: &str = "/puzzles?id=daily";

/// The part of an address after `?`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(pub String);

/// Why a link's set-up cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkError {
    Board(PositionError),
    /// The game would be over before its first move.
    AlreadyOver,
    Capture,
    /// A parameter has a value that it cannot have.
    Unknown {
        parameter: &'static str,
        value: String,
    },
}

/// The address of the review of a club's game, from the side of the member who asks if they played it.
pub fn club_review_path(club: &View, played: &PlayedGame) -> Option<String> {
    let about = club.about?;
    let own_side =
        (Side::BOTH.into_iter()).find(|side| Some(played.players[side.index()]) == club.own_id());
    let viewer = own_side.unwrap_or(Side::South);
    let game = with_player_south(&played.replay(about.setup.0)?, viewer);
    let opponent = club.name(played.players[viewer.other().index()]);
    let query = Query::of_game(
        &game.setup(),
        &game.to_string(),
        own_side.map(|_| Opponent::Online),
    )
    .concluded(Conclusion::of_ending(played.ending, about.pace, viewer)?)
    .with_friend(own_side.map(|_| opponent.as_str()));
    Some(query.review_path())
}

impl Query {
    /// A link to review a game. `vs` names the sides for the player who played it.
    pub fn of_game(setup: &Setup, moves: &str, vs: Option<Opponent>) -> Query {
        let board = match setup.stones_per_pit() {
            _ if setup.has_usual_start() => String::new(),
            Some(stones) => format!("&stones={stones}"),
            None => format!("&position={}", setup.start),
        };
        Query::with_rules(format!("moves={moves}{board}"), setup, vs)
    }

    /// A link to review a game of this device.
    pub fn of_local(local: &LocalGame) -> Query {
        let query = Query::of_game(
            &local.game.setup(),
            &local.game.to_string(),
            Some(local.opponent()),
        );
        (query.concluded(local.conclusion().unwrap_or(Conclusion::Played))).with_names(&local.names)
    }

    /// As [`Query::with_friend`], for two who played on one device.
    pub fn with_names(self, names: &Names) -> Query {
        self.with_friend((!names.is_empty()).then(|| names.as_str()))
    }

    /// The same link, naming the friend that its game was with. It is for this device, and never shared.
    pub fn with_friend(self, name: Option<&str>) -> Query {
        let Some(name) = name else { return self };
        // The name goes first, where no punctuation is taken off it.
        Query(format!(
            "with={}&{}",
            percent_encode(name.as_bytes(), NON_ALPHANUMERIC),
            self.0
        ))
    }

    /// South and North, as the link names them.
    pub fn players(&self) -> [Who; 2] {
        match self.get("with") {
            Some(text) if self.opponent() == Some(Opponent::SameDevice) => {
                Names::new(Names::read(&text).unwrap_or_default().each()).given_to(Who::pair(None))
            }
            Some(name) => [Who::You, Who::friend(Name::new(&name).in_text().as_deref())],
            None => Who::pair(self.opponent()),
        }
    }

    /// The same link for a game that ended this way.
    pub fn concluded(self, conclusion: Conclusion) -> Query {
        match conclusion {
            Conclusion::Played => self,
            early => Query(format!("{}&end={}", self.0, early.name())),
        }
    }

    /// The address of the review that this query describes.
    pub fn review_path(&self) -> String {
        format!("/review?{}", self.0)
    }

    /// A link to practise from a position.
    pub fn of_position(setup: &Setup, vs: Opponent) -> Query {
        Query::with_rules(format!("position={}", setup.start), setup, Some(vs))
    }

    fn with_rules(mut query: String, setup: &Setup, vs: Option<Opponent>) -> Query {
        if !setup.variant().is_default() {
            query += &format!("&game={}", setup.variant().name());
        }
        if !setup.rules.is_usual() {
            query += &format!("&capture={}", setup.rules.with_rounds(Rounds::One));
        }
        if setup.rules.rounds() != Rounds::One {
            query += &format!("&rounds={}", setup.rules.rounds().name());
        }
        if setup.opener == Side::North {
            query += "&first=far";
        }
        if let Some(opponent) = vs {
            query += &format!("&vs={}", opponent.name());
        }
        Query(query)
    }

    /// A parameter's decoded value.
    pub fn get(&self, name: &str) -> Option<String> {
        form_urlencoded::parse(self.0.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into_owned())
    }

    pub fn without(&self, name: &str) -> Query {
        let other = |pair: &&str| !pair.is_empty() && pair.split('=').next() != Some(name);
        Query(
            self.0
                .split('&')
                .filter(other)
                .collect::<Vec<_>>()
                .join("&"),
        )
    }

    pub fn has_setup(&self) -> bool {
        ["position", "stones", "capture", "first", "vs", "game"]
            .iter()
            .any(|name| self.get(name).is_some())
    }

    pub fn opponent(&self) -> Option<Opponent> {
        self.choice("vs").ok()?
    }

    /// The game that the link names. It need not name the default one.
    pub fn variant(&self) -> Result<Variant, LinkError> {
        Ok(self
            .read("game", |name| name.parse().ok())?
            .unwrap_or_default())
    }

    /// The game that the link names, if it names one of ours.
    pub fn named_variant(&self) -> Option<Variant> {
        self.get("game").and(self.variant().ok())
    }

    /// How the link says that its game ended.
    pub fn conclusion(&self) -> Option<Conclusion> {
        self.choice("end").ok()?
    }

    fn choice<T: Named>(&self, parameter: &'static str) -> Result<Option<T>, LinkError> {
        self.read(parameter, T::named)
    }

    fn read<T>(
        &self,
        parameter: &'static str,
        named: fn(&str) -> Option<T>,
    ) -> Result<Option<T>, LinkError> {
        let known = |value: String| {
            named(&value.trim().to_ascii_lowercase()).ok_or(LinkError::Unknown { parameter, value })
        };
        self.get(parameter).map(known).transpose()
    }

    /// The set-up, with the near side as South. What the query leaves out is standard.
    pub fn setup(&self) -> Result<Setup, LinkError> {
        let setup = self.draft_setup()?;
        (!setup.is_over())
            .then_some(setup)
            .ok_or(LinkError::AlreadyOver)
    }

    /// The set-up of a game to be played. Unless the link has a board of its own or says otherwise,
    /// a game that has rounds is the usual match.
    pub fn new_setup(&self) -> Result<Setup, LinkError> {
        let mut setup = self.setup()?;
        if self.get("rounds").or(self.get("position")).is_none() {
            setup.rules = setup.rules.with_rounds(Rounds::OFFERED);
        }
        Ok(setup)
    }

    /// The same as [`Query::setup`], but a row may be empty.
    pub fn draft_setup(&self) -> Result<Setup, LinkError> {
        let variant = self.variant()?;
        let shape = variant.description().shape;
        let start = match (self.get("position"), self.get("stones")) {
            (Some(position), _) => shape.read(&position),
            (None, Some(stones)) => shape.even(stones.parse().unwrap_or(0)),
            (None, None) => Ok(variant.setup().start),
        };
        let start = start.map_err(LinkError::Board)?;
        let rules = match self.read("capture", |name| name.parse::<Ruleset>().ok()) {
            Ok(Some(rules)) if rules.variant() == variant && !rules.is_usual() => rules,
            // `standard` means the usual rules of any game.
            Ok(rules) if rules.unwrap_or_default() == Ruleset::default() => variant.rules(),
            _ if variant.is_default() => return Err(LinkError::Capture),
            _ => {
                let value = self.get("capture").unwrap_or_default();
                return Err(LinkError::Unknown {
                    parameter: "capture",
                    value,
                });
            }
        };
        let rules = rules.with_rounds(self.read("rounds", Rounds::named)?.unwrap_or_default());
        let far_first = self.choice("first")? == Some(First::Far);
        self.choice::<Opponent>("vs")?;
        self.choice::<Conclusion>("end")?;
        Ok(Setup {
            start,
            rules,
            opener: if far_first { Side::North } else { Side::South },
        })
    }

    /// The game as far as it is legal, and the move that stopped it.
    pub fn game(&self) -> Result<(Game, Option<ReplayError>), LinkError> {
        let mut game = Game::new(self.setup()?);
        let fault = game.play_all(&self.get("moves").unwrap_or_default()).err();
        Ok((game, fault))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum First {
    Near,
    Far,
}

impl Named for First {
    const NAMES: &[(Self, &'static str)] = &[(First::Near, "near"), (First::Far, "far")];
}

/// An address without the punctuation of the sentence that it was taken from. No link of ours ends in any.
pub fn without_punctuation(address: &str) -> &str {
    const MARKS: &str = ".,;:!?)]}>\"'*_~…।॥”’» ";
    let mut rest = address;
    loop {
        let shorter = MARKS.chars().find_map(|mark| {
            let escaped: String =
                percent_encode(mark.to_string().as_bytes(), NON_ALPHANUMERIC).collect();
            let (start, end) = rest
                .split_at_checked(rest.len().saturating_sub(escaped.len()))
                .unwrap_or_default();
            rest.strip_suffix(mark)
                .or(end.eq_ignore_ascii_case(&escaped).then_some(start))
        });
        match shorter {
            Some(shorter) => rest = shorter,
            None => return rest,
        }
    }
}

/// A link about this game, to a page that takes an address with no game to mean the default one.
pub fn for_game(path: &str, variant: Variant) -> String {
    match variant.is_default() {
        true => path.into(),
        false => with_game(path, variant),
    }
}

/// A link that names this game.
pub fn with_game(path: &str, variant: Variant) -> String {
    let joint = if path.contains('?') { '&' } else { '?' };
    format!("{path}{joint}game={}", variant.name())
}

/// Undoes percent-encoding. A broken escape stays as it is.
pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use rules::Position;

    use super::*;

    fn query(text: &str) -> Query {
        Query(text.to_owned())
    }

    #[test]
    fn a_game_survives_its_link() {
        for text in [
            "moves=3621",
            "moves=21&stones=5&capture=empty&first=far",
            "moves=6&position=0,0,0,3,2,1,19,1,0,0,0,0,0,22&vs=hard",
            "moves=66&game=oware",
            "moves=63&game=avalanche&first=far",
        ] {
            let (game, fault) = query(text).game().unwrap();
            let again = Query::of_game(&game.setup(), &game.to_string(), query(text).opponent());
            assert_eq!((again, fault), (query(text), None));
        }
    }

    #[test]
    fn fault_30_each_parameter_works_alone_and_an_unknown_value_is_named() {
        assert!(
            ["vs=hard", "first=far"]
                .map(query)
                .iter()
                .all(Query::has_setup)
        );
        assert_eq!(query("first=FAR").setup().unwrap().opener, Side::North);
        for (parameter, value) in [("vs", "harder"), ("first", "me"), ("end", "soon")] {
            let unknown = LinkError::Unknown {
                parameter,
                value: value.into(),
            };
            assert_eq!(query(&format!("{parameter}={value}")).setup(), Err(unknown));
        }
        let resigned = Conclusion::Resigned(Side::North);
        assert_eq!(
            query("moves=3").concluded(resigned).conclusion(),
            Some(resigned)
        );
    }

    #[test]
    fn encoded_commas_are_commas() {
        let encoded = format!("position={}", Position::STANDARD).replace(',', "%2C");
        assert_eq!(query(&encoded).setup(), Ok(Setup::STANDARD));
        assert_eq!(decode("100%%4%é%E0%A4%95"), "100%%4%éक");
    }

    #[test]
    fn a_bad_link_names_its_fault_and_keeps_the_good_moves() {
        let (game, fault) = query("moves=36x1").game().unwrap();
        assert_eq!(
            (game.to_string().as_str(), fault.unwrap().number),
            ("36", 3)
        );
        assert_eq!(query("capture=all").setup(), Err(LinkError::Capture));
        let over = query("position=0,0,0,0,0,0,1,1,1,1,1,1,1,1");
        assert_eq!(over.setup(), Err(LinkError::AlreadyOver));
        let stones = LinkError::Board(PositionError::StonesPerPit { most: 10 });
        assert_eq!(query("stones=999").setup(), Err(stones));
    }
}
