//! The `kalah` command.

mod arena;
mod atlas;
mod bench;
mod book;
mod bracket;
mod choose;
mod fair;
mod flags;
mod input;
mod journal;
mod lines;
mod memory;
mod openings;
mod perft;
mod player;
mod puzzles;
mod rate;
mod replay;
mod review;
mod solve;
mod tables;
mod train;

use std::{io, process::ExitCode};

use clap::Parser;

/// Plays, solves and studies Kalah and the other mancala games.
///
/// A game is one digit per sowing, such as 3621. A position is its counts from the mover's side,
/// such as 4,4,4,4,4,4,0,4,4,4,4,4,4,0. Spaces, brackets and move numbers are read too, and so are
/// the notations of Oware and Toguz Kumalak.
#[derive(Parser)]
#[command(name = "kalah", version)]
enum Command {
    /// Read games; print the totals of a finished one, else its position
    Replay(replay::Args),
    /// Read positions; print the pit that a level sows
    Move(choose::Args),
    /// Read positions; print their exact values
    Solve(solve::Args),
    /// Read games; print what each move cost its mover
    Review(review::Args),
    /// Count the move sequences of each length
    Perft(perft::Args),
    /// Play levels against each other
    Arena(arena::Args),
    /// Time the solver
    Bench(bench::Args),
    /// Generate or verify Perfect's opening book
    Book(book::Args),
    /// Print exact values for the first turns, for hints and reviews
    Openings(openings::Args),
    /// Generate the atlas of early positions, which speeds up reviews
    Atlas(atlas::Args),
    /// Print puzzles mined from played games
    Puzzles(puzzles::Args),
    /// Read puzzles; print each with the rating that the levels' tries give it
    Rate(rate::Args),
    /// Train a game's evaluation
    Train(train::Args),
    /// Generate fair starting boards
    Fair(fair::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Replay(args) => replay::run(args),
        Command::Move(args) => choose::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Review(args) => review::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Book(args) => book::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Atlas(args) => atlas::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Train(args) => train::run(args),
        Command::Fair(args) => fair::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            lines::complain(format_args!("{error:#}"));
            ExitCode::from(if error.is::<flags::BadFlag>() { 2 } else { 1 })
        }
    }
}

/// Whether the output was closed, as `head` does once it has read enough.
fn reader_left(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
