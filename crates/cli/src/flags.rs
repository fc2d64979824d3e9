//! The rule options that subcommands share. Use them with `#[command(flatten)]`.

use std::fmt;

use anyhow::{Context, Result, ensure};
use rules::{CaptureRule, Position, Rounds, Ruleset, Setup, Variant};

use crate::input;

/// A flag that does not suit the others, which the parser of each alone cannot know.
#[derive(Debug)]
pub struct BadFlag(pub String);

impl fmt::Display for BadFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct RuleFlags {
    /// A last stone in an empty pit goes to the store even when the facing pit is empty
    #[arg(long)]
    empty_capture: bool,
}

impl RuleFlags {
    pub fn capture(self) -> CaptureRule {
        if self.empty_capture {
            CaptureRule::Empty
        } else {
            CaptureRule::Standard
        }
    }
}

/// For subcommands that know more games than Kalah.
#[derive(clap::Args, Clone, Copy)]
pub struct GameFlags {
    #[arg(long, default_value = Variant::default().name(), help = Variant::names("or"))]
    game: Variant,
    /// The game's house rules, as links name them, such as sower_facing
    #[arg(long, value_name = "NAMES", value_parser = house_rules, conflicts_with = "empty_capture")]
    house_rules: Option<Ruleset>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl GameFlags {
    pub fn rules(self) -> Result<Ruleset> {
        if let Some(rules) = self.house_rules {
            let owner = rules.variant();
            ensure!(
                owner == self.game,
                BadFlag(format!("these house rules need --game {}", owner.name()))
            );
            return Ok(rules.with_rounds(Rounds::One));
        } else if !self.rules.empty_capture {
            return Ok(self.game.rules());
        }
        let fault = || {
            BadFlag(format!(
                "--empty-capture is a rule of Kalah, not of {}",
                self.game.name()
            ))
        };
        self.game.rules().with("empty").with_context(fault)
    }
}

#[derive(clap::Args)]
pub struct SetupFlags {
    #[command(flatten)]
    rules: GameFlags,
    /// Start with this many stones in every pit [default: the game's own]
    #[arg(long, value_name = "N", value_parser = stones_per_pit, conflicts_with = "position")]
    stones: Option<u8>,
    /// Start from this position
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Play a match of 1 round, 3 or all, in a game that has rounds
    #[arg(long, value_name = "N", value_parser = rounds)]
    rounds: Option<Rounds>,
}

impl SetupFlags {
    pub fn setup(&self) -> Result<Setup> {
        let (rules, rounds) = (self.rules.rules()?, self.rounds.unwrap_or_default());
        let usual = rules.with_rounds(rounds).setup();
        ensure!(
            usual.rules.rounds() == rounds,
            BadFlag(format!("{} has no rounds", rules.variant().name()))
        );
        let start = match (&self.position, self.stones) {
            (Some(position), _) => {
                input::board(position, usual)
                    .context(BadFlag("--position".into()))?
                    .start
            }
            (None, Some(stones)) => usual
                .rules
                .shape()
                .even(stones)
                .context(BadFlag("--stones".into()))?,
            (None, None) => usual.start,
        };
        Ok(Setup { start, ..usual })
    }

    /// The start and the rule, for the generators of Kalah's data.
    pub fn kalah_setup(&self) -> Result<(Position, CaptureRule)> {
        ensure!(
            self.rules.game == Variant::Kalah,
            BadFlag("this subcommand knows only Kalah".into())
        );
        ensure!(
            self.rules.house_rules.is_none(),
            BadFlag("this subcommand takes --empty-capture, not --house-rules".into())
        );
        Ok((self.setup()?.start, self.rules.rules.capture()))
    }
}

fn house_rules(names: &str) -> Result<Ruleset, String> {
    names.parse().map_err(|fault| {
        let known = Variant::ALL.map(|variant| variant.description().house_rules);
        let known = known.concat().join(", ");
        format!("{fault}; the names are {known}, and _ joins two")
    })
}

fn stones_per_pit(stones: &str) -> Result<u8, rules::PositionError> {
    let stones = stones.parse().unwrap_or(0);
    Position::start(stones).map(|_| stones)
}

fn rounds(name: &str) -> Result<Rounds, &'static str> {
    Rounds::named(name).ok_or("it must be 1, 3 or all")
}
