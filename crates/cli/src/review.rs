//! `kalah review`

use anyhow::{Result, bail};
use engine::{
    coach::review::Review,
    games,
    message::{Answer, Job, Request},
    service::Service,
    solver::Config,
};
use indicatif::ProgressBar;
use rules::Game;

use crate::{flags::SetupFlags, input, lines, memory};

#[derive(clap::Args)]
pub struct Args {
    /// Do without the atlas of early positions, as the app does until it has fetched it
    #[arg(long)]
    no_atlas: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> Result<()> {
    let setup = args.setup.setup()?;
    memory::ensure_room(Config::BROWSER)?;
    let mut service = Service::with_shelf(if args.no_atlas {
        games::shipped
    } else {
        games::shipped_or_optional
    });
    lines::answer_each(lines::Kind::Games, |moves| {
        let mut costs = Vec::new();
        for round in input::game(moves, setup)?.rounds() {
            let review = review(&mut service, round)?;
            let verdicts =
                (0..review.game().plies().len()).filter_map(|index| review.verdict(index));
            costs.extend(verdicts.map(|verdict| {
                format!("{}{}", if verdict.exact { "" } else { "~" }, verdict.cost())
            }));
        }
        Ok(costs.join(","))
    })
}

fn review(service: &mut Service, game: Game) -> Result<Review> {
    let progress = ProgressBar::new(game.plies().len() as u64);
    service.receive(Request {
        id: 0,
        job: Job::review(&game),
    });
    let mut review = Review::new(game);
    loop {
        service.step();
        while let Some(reply) = service.take_reply() {
            match reply.answer {
                Answer::Ply { index, values, .. } => review.record(index, values),
                Answer::Refused(cause) => bail!(cause),
                _ => {
                    progress.finish_and_clear();
                    return Ok(review);
                }
            }
            progress.set_position(review.exact_moves() as u64);
        }
    }
}
