//! The rule options that subcommands share. Use them with `#[command(flatten)]`.

use anyhow::{Result, ensure};
use rules::{CaptureRule, Position, Setup, Variant};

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
    /// kalah, avalanche or oware
    #[arg(long, default_value = "kalah")]
    game: Variant,
    #[command(flatten)]
    rules: RuleFlags,
}

impl GameFlags {
    pub fn capture(self) -> Result<CaptureRule> {
        if self.game == Variant::Kalah {
            return Ok(self.rules.capture());
        }
        ensure!(
            !self.rules.empty_capture,
            "--empty-capture is a rule of Kalah, not of {}",
            self.game.name()
        );
        Ok(self.game.setup().capture)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct SetupFlags {
    #[command(flatten)]
    rules: GameFlags,
    /// Start with this many stones in every pit [default: 4]
    #[arg(long, value_name = "N", value_parser = even_board, conflicts_with = "position")]
    stones: Option<Position>,
    /// Start from this position
    #[arg(long, value_name = "P")]
    position: Option<Position>,
}

impl SetupFlags {
    pub fn setup(self) -> Result<Setup> {
        Ok(Setup {
            start: self.position.or(self.stones).unwrap_or(Position::STANDARD),
            capture: self.rules.capture()?,
            ..Setup::STANDARD
        })
    }

    pub fn kalah_setup(self) -> Result<Setup> {
        ensure!(
            self.rules.game == Variant::Kalah,
            "this subcommand knows only Kalah"
        );
        self.setup()
    }
}

fn even_board(stones: &str) -> Result<Position, rules::PositionError> {
    Position::start(stones.parse().unwrap_or(0))
}
