//! `kalah move`

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use engine::{
    Level, Situation, games,
    message::{Answer, Job},
    service::Service,
    solver::Config,
};
use rules::{Game, MoveError, Pit, Rounds, Variant};

use crate::{
    flags::{BadFlag, SetupFlags},
    input, lines, memory,
    solve::seconds,
};

#[derive(clap::Args)]
pub struct Args {
    /// easy, casual, medium, skilled, hard, master or perfect
    #[arg(long)]
    level: Level,
    /// Picks among moves that the level likes equally
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Read games instead of positions, so that Oware's repetitions are known
    #[arg(long)]
    games: bool,
    /// Let Master think for this long instead of for a number of nodes
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> Result<()> {
    let setup = args.setup.setup()?;
    let variant = setup.variant();
    ensure!(
        args.games || setup == setup.rules.with_rounds(Rounds::One).setup(),
        BadFlag("--stones, --position and --rounds need --games".into())
    );
    let mut service = service_for(variant, [args.level])?;
    let is_top = games::facts(variant).levels.last() == Some(&args.level);
    let thinker = games::tools(variant).thinker.filter(|_| is_top);
    let untimed = || {
        let (title, level) = (variant.description().title, args.level);
        BadFlag(format!(
            "the {level} level of {title} cannot be given --seconds"
        ))
    };
    let timed = (args.seconds)
        .map(|time| thinker.zip(Some(time)).with_context(untimed))
        .transpose()?;
    // The browser's seeds have 32 bits, and those stay as they are.
    let seed = (args.seed ^ (args.seed >> 32)) as u32;
    let kind = if args.games {
        lines::Kind::Games
    } else {
        lines::Kind::Positions
    };
    lines::answer_each(kind, |line| {
        let game = match args.games {
            true => input::game(line, setup)?,
            false => Game::new(input::board(line, setup)?),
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

/// An engine with the memory to play these levels, if the game has them.
pub fn service_for(variant: Variant, levels: impl IntoIterator<Item = Level>) -> Result<Service> {
    for level in levels {
        ensure!(
            games::facts(variant).levels.contains(&level),
            BadFlag(format!(
                "{} has no {level} level",
                variant.description().title
            ))
        );
        if level == Level::Perfect {
            memory::ensure_room(Config::BROWSER)?;
        }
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
