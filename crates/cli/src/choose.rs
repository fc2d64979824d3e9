//! `kalah move`

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use engine::{
    Level, Situation,
    message::{Answer, Job},
    oware::{Effort, Search},
    service::Service,
    solver::Config,
};
use rules::{CaptureRule, Game, MoveError, Pit, Position};

use crate::{flags::GameFlags, lines, memory, solve::seconds};

#[derive(clap::Args)]
pub struct Args {
    /// easy, casual, medium, skilled, hard or perfect
    #[arg(long)]
    level: Level,
    /// Picks among moves that the level likes equally
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Read games from the usual start instead of positions, so that Oware's repetitions are known
    #[arg(long)]
    games: bool,
    /// In Oware, let Master think for this long instead of for a number of nodes
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    rules: GameFlags,
}

/// The nodes between two looks at the clock.
const TIMED_SLICE: u64 = 2_000;

pub fn run(args: Args) -> Result<()> {
    let capture = args.rules.capture()?;
    ensure!(
        args.seconds.is_none() || (capture, args.level) == (CaptureRule::Oware, Level::Master),
        "--seconds needs --game oware --level master"
    );
    let mut service = service_for([args.level])?;
    // The browser's seeds have 32 bits, and those stay as they are.
    let seed = (args.seed ^ (args.seed >> 32)) as u32;
    lines::answer_each(|line| {
        let (position, moves) = if args.games {
            (Position::STANDARD, lines::moves(line))
        } else {
            (line.parse()?, "")
        };
        let game = Game::replay(Situation { position, capture }.game().setup(), moves)?;
        match args.seconds {
            Some(time) => think(&game, time),
            None => ask(&mut service, &game, args.level, seed),
        }
    })
}

fn think(game: &Game, time: Duration) -> Result<Pit> {
    let started = Instant::now();
    let mut search = Search::new(game, Effort::nodes(u64::MAX));
    while !search.step(TIMED_SLICE) && started.elapsed() < time {}
    search.pit().context(MoveError::GameOver)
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
