//! `kalah review`

use anyhow::{Result, bail};
use engine::{
    message::{Answer, Job, Request},
    review::Review,
    service::Service,
    solver::Config,
};
use indicatif::ProgressBar;
use rules::{CaptureRule, Game};

use crate::{flags::SetupFlags, lines, memory};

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
    let mut service = Service::new();
    if let Some(atlas) = atlas(setup.capture).filter(|_| !args.no_atlas) {
        service.supply_atlas(setup.capture, atlas)?;
    }
    lines::answer_each(|line| {
        let review = review(&mut service, Game::replay(setup, lines::moves(line))?)?;
        let verdicts = (0..review.game().plies().len()).filter_map(|index| review.verdict(index));
        let costs: Vec<_> = verdicts
            .map(|verdict| format!("{}{}", if verdict.exact { "" } else { "~" }, verdict.cost()))
            .collect();
        Ok(costs.join(","))
    })
}

fn atlas(rule: CaptureRule) -> Option<&'static str> {
    match rule {
        CaptureRule::Standard => Some(include_str!("../../engine/data/atlas.txt")),
        CaptureRule::Empty => Some(include_str!("../../engine/data/atlas-empty-capture.txt")),
        CaptureRule::Avalanche | CaptureRule::Oware => None,
    }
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
