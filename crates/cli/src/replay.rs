//! `kalah replay`

use anyhow::Context;
use rules::{Game, written};

use crate::{
    flags::{BadFlag, SetupFlags},
    input, lines,
};

#[derive(clap::Args)]
pub struct Args {
    /// Print each game in its players' own notation instead
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let setup = args.setup.setup()?;
    let lacks_notation = || {
        BadFlag(format!(
            "{} has no notation of its own",
            setup.variant().name()
        ))
    };
    if args.record {
        written::write(&Game::new(setup)).with_context(lacks_notation)?;
    }
    lines::answer_each(lines::Kind::Games, |moves| {
        let game = input::game(moves, setup)?;
        if args.record {
            // A blank line ends a record that has tags.
            let end = |record: String| {
                if written::is_tag(&record) {
                    record + "\n"
                } else {
                    record
                }
            };
            return written::write(&game).map(end).with_context(lacks_notation);
        }
        let opener = game.setup().opener;
        Ok(if game.is_over() {
            let [first, second] = [opener, opener.other()].map(|side| game.store(side));
            format!("{first} {second}")
        } else {
            game.position().to_string()
        })
    })
}
