//! `kalah arena`

use std::{
    collections::HashSet,
    io::{self, Write},
};

use anyhow::Result;
use engine::games;
use indicatif::ProgressIterator;
use rules::{Side, games::avalanche::scattered};

use crate::{
    choose,
    flags::SetupFlags,
    player::{self, Player},
};

#[derive(clap::Args)]
pub struct Args {
    /// Two or more of random, beginner and the levels. Each plays the one before it
    /// [default: every level]
    #[arg(num_args = 2..)]
    players: Vec<Player>,
    /// Games for each pair, who take turns to start
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// Start from Avalanche's random boards, each of which both players start from once
    #[arg(long, conflicts_with_all = ["stones", "position"])]
    random_boards: bool,
    #[command(flatten)]
    setup: SetupFlags,
}

pub fn run(mut args: Args) -> Result<()> {
    let variant = args.setup.setup()?.variant();
    if args.players.is_empty() {
        let levels = games::facts(variant).levels;
        args.players = levels.iter().copied().map(Player::Computer).collect();
    }
    let mut service = choose::service_for(
        variant,
        args.players.iter().filter_map(|player| player.level()),
    )?;
    for pair in args.players.windows(2) {
        let (player, opponent) = (pair[1], pair[0]);
        let (mut wins, mut draws, mut losses) = (0, 0, 0);
        let mut distinct = HashSet::new();
        let mut setup = args.setup.setup()?;
        for number in (0..args.games).progress() {
            let seed = u64::from(args.seed) << 32 | u64::from(number);
            if args.random_boards {
                let board = scattered(args.seed.rotate_left(16) ^ (number / 2));
                setup.start = setup.rules.shape().board(&board.counts())?;
            }
            let game = player::play(&mut service, setup, [player, opponent], seed)?;
            match game.seen_by(Side::South).lead() {
                1.. => wins += 1,
                0 => draws += 1,
                ..0 => losses += 1,
            }
            distinct.insert(game.to_string());
            setup = setup.rematch();
        }
        let score = 100.0 * (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(args.games);
        writeln!(
            io::stdout(),
            "{player} scores {score:.1}% against {opponent}: \
             {wins} won, {draws} drawn, {losses} lost, {} different games",
            distinct.len()
        )?;
    }
    Ok(())
}
