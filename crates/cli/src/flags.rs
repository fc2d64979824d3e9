//! The rule options that subcommands share. Use them with `#[command(flatten)]`.

use rules::{CaptureRule, Position, Setup};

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

#[derive(clap::Args, Clone, Copy)]
pub struct SetupFlags {
    #[command(flatten)]
    rules: RuleFlags,
    /// Start with this many stones in every pit [default: 4]
    #[arg(long, value_name = "N", value_parser = even_board, conflicts_with = "position")]
    stones: Option<Position>,
    /// Start from this position
    #[arg(long, value_name = "P")]
    position: Option<Position>,
}

impl SetupFlags {
    pub fn setup(self) -> Setup {
        Setup {
            start: self.position.or(self.stones).unwrap_or(Position::STANDARD),
            capture: self.rules.capture(),
            ..Setup::STANDARD
        }
    }
}

fn even_board(stones: &str) -> Result<Position, rules::PositionError> {
    Position::start(stones.parse().unwrap_or(0))
}
