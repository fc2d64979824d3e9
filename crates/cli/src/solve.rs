//! `kalah solve`

use engine::solver::{Config, MoveValues, Query, SLICE, Solver};
use rules::Position;

use crate::{flags::RuleFlags, lines};

/// The sizes of the solver's tables, shared with `kalah bench`.
#[derive(clap::Args, Clone, Copy)]
pub struct TableFlags {
    /// The most stones in play that the endgame table covers
    #[arg(long, value_name = "STONES", default_value_t = Config::BROWSER.endgame_stones,
        value_parser = clap::value_parser!(u8).range(..=i64::from(Config::MAX_ENDGAME_STONES)))]
    endgame: u8,
    /// The size of the transposition table in MiB
    #[arg(long, value_name = "MIB", default_value_t = (Config::BROWSER.table_bytes >> 20) as u16,
        value_parser = clap::value_parser!(u16).range(2..=4095))]
    table: u16,
}

impl TableFlags {
    pub fn config(self) -> Config {
        Config {
            endgame_stones: self.endgame,
            table_bytes: usize::from(self.table) << 20,
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Print the value after each of pits 1 to 6, with - for a pit that cannot be sown
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    tables: TableFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut solver = crate::memory::solver(args.rules.capture(), args.tables.config())?;
    lines::answer_each(|line| {
        let position: Position = line.parse()?;
        if !args.moves {
            let mut query = Query::position(&position);
            return Ok(finish(&mut solver, |solver| query.step(solver, SLICE)).to_string());
        }
        let mut query = MoveValues::new(&position, solver.rule());
        let values = finish(&mut solver, |solver| query.step(solver, SLICE));
        let fields = values.map(|value| value.map_or("-".to_owned(), |value| value.to_string()));
        Ok(fields.join(","))
    })
}

/// Builds the endgame table between the steps of a query, so that an easy one never waits for it.
fn finish<T>(solver: &mut Solver, mut step: impl FnMut(&mut Solver) -> Option<T>) -> T {
    loop {
        if let Some(answer) = step(solver) {
            return answer;
        }
        solver.grow_endgame(16 * SLICE);
    }
}
