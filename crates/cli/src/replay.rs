//! `kalah replay`

use rules::Game;

use crate::{flags::SetupFlags, lines};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let setup = args.setup.setup()?;
    lines::answer_each(lines::Kind::Games, |moves| {
        let game = Game::replay(setup, moves)?;
        Ok(if game.is_over() {
            let [first, second] = [setup.opener, setup.opener.other()].map(|side| game.store(side));
            format!("{first} {second}")
        } else {
            game.position().to_string()
        })
    })
}
