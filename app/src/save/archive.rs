//! Finished games as a line of text each, which takes half the room of their own records.
//!
//! A line is `ID AT OPPONENT CATEGORY ENDING VERDICT SOUTH NORTH ASSISTED`, with one space between words.
//! `REPLACES START CAPTURE OPENER MOVES` may follow, and then `TABLE NAME`. Any of those can be empty: an
//! empty start is the usual board, and an empty capture rule means that the moves are gone. For two on one
//! device the table is empty, and the name holds both of theirs.

use rules::Game;
use serde::{Deserialize, Serialize};

use super::format::{Fault, Saved, checked_id, checked_time, field, names_of, rules_of, setup_of};
use crate::{
    named::Named,
    play::{Category, Finished, Friend, Names, Opponent},
};

/// The words of a line with a friend. The last is their name, which may hold spaces itself.
const MOST_WORDS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct StoredArchive {
    pub version: u32,
    results: Vec<String>,
}

pub struct Archive(pub Vec<Finished>);

impl Saved for Archive {
    type Stored = StoredArchive;
    const NEWEST: u32 = 3;

    fn store(&self) -> StoredArchive {
        StoredArchive {
            version: Self::NEWEST,
            results: self.0.iter().map(write_line).collect(),
        }
    }

    fn restore(stored: StoredArchive) -> Result<Archive, Fault> {
        let results = stored.results.iter().map(|line| read_line(line));
        results.collect::<Result<_, _>>().map(Archive)
    }
}

fn write_line(game: &Finished) -> String {
    let mut line = format!(
        "{} {} {} {} {} {} {} {} {}",
        game.id,
        game.at,
        game.opponent.name(),
        game.category.name(),
        game.ending.name(),
        game.verdict.name(),
        game.score[0],
        game.score[1],
        u8::from(game.assisted)
    );
    let is_nameless = game.friend.is_none() && game.names.is_empty();
    if game.line.is_none() && game.replaces.is_empty() && is_nameless {
        return line;
    }
    let replaces: Vec<_> = game.replaces.iter().map(u64::to_string).collect();
    line += &format!(" {} ", replaces.join(","));
    line += &match &game.line {
        Some((setup, moves)) => {
            let start = (!setup.has_usual_start()).then(|| setup.start.to_string());
            let (capture, opener) = (setup.rules, setup.opener.name());
            format!("{} {capture} {opener} {moves}", start.unwrap_or_default())
        }
        None => "   ".into(),
    };
    if let Some(Friend { name, table }) = &game.friend {
        line += &format!(" {} {name}", table.replace(' ', ""));
    } else if !is_nameless {
        line += &format!("  {}", game.names.as_str());
    }
    line
}

fn read_line(line: &str) -> Result<Finished, Fault> {
    let mut words = line.splitn(MOST_WORDS, ' ');
    let mut word = || words.next().unwrap_or_default();
    let stones = |text: &str| text.parse().map_err(|_| Fault::Field("score"));
    let mut game = Finished {
        id: checked_id(word())?.into(),
        at: checked_time(word().parse().ok())?,
        opponent: field("opponent", word())?,
        category: Category::named(word()).ok_or(Fault::Field("category"))?,
        ending: field("ending", word())?,
        verdict: field("verdict", word())?,
        score: [stones(word())?, stones(word())?],
        assisted: word() == "1",
        line: None,
        friend: None,
        names: Names::default(),
        replaces: Vec::new(),
    };
    let [replaces, start, capture, opener, moves] = [(); 5].map(|()| word());
    if !capture.is_empty() {
        let start = match start {
            "" => &rules_of(capture)?.setup().start.to_string(),
            _ => start,
        };
        let setup = setup_of(start, capture, opener)?;
        let played = Game::replay(setup, moves).map_err(Fault::Move)?;
        game = Finished::new(&game.id, game.at, game.opponent, &played, game.ending)
            .ok_or(Fault::Field("moves"))?
            .helped(game.assisted, game.category == Category::Practice);
    }
    for time in replaces.split_terminator(',') {
        (game.replaces).push(time.parse().map_err(|_| Fault::Field("replaces"))?);
    }
    match words.next().zip(words.next()) {
        Some((_, names)) if game.opponent == Opponent::SameDevice => {
            game.names = names_of(names, game.opponent)?
        }
        friend => {
            game.friend = friend.map(|(table, name)| Friend {
                name: name.into(),
                table: table.into(),
            })
        }
    }
    Ok(game)
}
