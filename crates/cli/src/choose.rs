//! `kalah move`

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use engine::{
    Level, Situation, games,
    message::{Answer, Job},
    service::Service,
    solver::Config,
};
use rules::{Game, MoveError, Pit};

use crate::{flags::GameFlags, input, lines, memory, solve::seconds};

#[derive(clap::Args)]
pub struct Args {
    /// easy, casual, medium, skilled, hard, master or perfect
    #[arg(long)]
    level: Level,
    /// Picks among moves that the level likes equally
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Read games from the usual start instead of positions, so that Oware's repetitions are known
    #[arg(long)]
    games: bool,
    /// Let Master think for this long instead of for a number of nodes
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    rules: GameFlags,
}

pub fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules()?;
    let is_top = games::facts(rules.variant()).levels.last() == Some(&args.level);
    let thinker = games::tools(rules.variant()).thinker.filter(|_| is_top);
    let timed = args
        .seconds
        .map(|time| {
            thinker
                .zip(Some(time))
                .context("--seconds needs --level master, in a game that has it")
        })
        .transpose()?;
    let mut service = service_for([args.level])?;
    // The browser's seeds have 32 bits, and those stay as they are.
    let seed = (args.seed ^ (args.seed >> 32)) as u32;
    let kind = if args.games {
        lines::Kind::Games
    } else {
        lines::Kind::Positions
    };
    lines::answer_each(kind, |line| {
        let game = match args.games {
            true => input::game(line, rules.setup())?,
            false => Game::new(input::board(line, rules.setup())?),
        };
        let started = Instant::now();
        match timed {
            Some((think, time)) => {
                think(&game, &|| started.elapsed() >= time).context(MoveError::GameOver)
            }
            None => ask(&mut service, &game, args.level, seed),
        }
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
pub fn ask(service: &mut Service, game: &Game, level: Level, seed: u32) -> Result<Pit> {
    let job = Job::Move {
        situation: Situation::of(game),
        level,
        seed,
    };
    match service.run(job.within(game)).pop() {
        Some(Answer::Move(pit)) => Ok(pit),
        Some(Answer::Refused(cause)) => bail!(cause),
        other => bail!("the engine answered {other:?}"),
    }
}
