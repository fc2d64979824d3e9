//! `kalah move`

use anyhow::{Result, bail};
use engine::{
    Level, Situation,
    message::{Answer, Job},
    service::Service,
    solver::Config,
};
use rules::Pit;

use crate::{flags::RuleFlags, lines, memory};

#[derive(clap::Args)]
pub struct Args {
    /// easy, casual, medium, skilled, hard or perfect
    #[arg(long)]
    level: Level,
    /// Picks among moves that the level likes equally
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> Result<()> {
    let mut service = service_for([args.level])?;
    // The browser's seeds have 32 bits, and those stay as they are.
    let seed = (args.seed ^ (args.seed >> 32)) as u32;
    lines::answer_each(|line| {
        let situation = Situation {
            position: line.parse()?,
            capture: args.rules.capture(),
        };
        ask(&mut service, situation, args.level, seed)
    })
}

/// An engine with the memory to play these levels.
pub fn service_for(levels: impl IntoIterator<Item = Level>) -> Result<Service> {
    if levels.into_iter().any(|level| level == Level::Perfect) {
        memory::ensure_room(Config::BROWSER)?;
    }
    Ok(Service::new())
}

/// The move that the browser would get.
pub fn ask(service: &mut Service, situation: Situation, level: Level, seed: u32) -> Result<Pit> {
    let job = Job::Move {
        situation,
        level,
        seed,
    };
    match service.run(job).pop() {
        Some(Answer::Move(pit)) => Ok(pit),
        Some(Answer::Refused(cause)) => bail!(cause),
        other => bail!("the engine answered {other:?}"),
    }
}
