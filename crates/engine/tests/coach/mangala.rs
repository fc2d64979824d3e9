use std::collections::HashMap;

use engine::{
    games, puzzle,
    solver::{Config, Solver},
};
use rules::{Game, Position, Ruleset, Side, Variant};

const RULES: Ruleset = Variant::Mangala.rules();

fn solver(endgame_stones: u8) -> Solver {
    let tools = games::tools(Variant::Mangala);
    let mut solver = tools.solver(
        tools.packing(RULES).unwrap(),
        Config {
            endgame_stones,
            table_bytes: 0,
        },
    );
    solver.grow_endgame(u64::MAX);
    solver
}

/// Plain minimax over `rules`.
fn value(position: Position, known: &mut HashMap<Position, i16>) -> i16 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let sowings = position
        .legal_pits()
        .map(|pit| position.sow(pit, RULES).unwrap());
    let best = sowings
        .map(|sowing| sowing.for_mover(value(sowing.next_position(), known)))
        .max();
    *known
        .entry(position)
        .or_insert(best.unwrap_or(position.lead()))
}

#[test]
fn the_solver_agrees_with_minimax_with_any_endgame_table() {
    let (mut solvers, mut known, mut checked) = ([0, 5, 12].map(solver), HashMap::new(), 0);
    for line in include_str!("../../../../tests/vectors/mangala-games.txt")
        .lines()
        .take(60)
    {
        let game = Game::replay(RULES.setup(), line.split(' ').next().unwrap()).unwrap();
        for ply in game.plies().iter().filter(|ply| ply.before.in_play() <= 10) {
            let expected = value(ply.before, &mut known);
            assert_eq!(
                solvers.each_mut().map(|solver| solver.value(&ply.before)),
                [expected; 3],
                "{}",
                ply.before
            );
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn in_each_puzzle_only_the_players_move_wins_and_each_answer_is_best() {
    let mut solver = solver(12);
    for puzzle in puzzle::parse(include_str!("../../data/puzzles-mangala.txt")) {
        for ply in puzzle.solution.plies() {
            let values = solver.move_values(&ply.before);
            assert_eq!(
                Some(&values[ply.sowing.pit.index()]),
                values.iter().max(),
                "{puzzle}"
            );
            let wins = values.iter().filter(|&&value| value > Some(0)).count();
            assert_eq!(wins, usize::from(ply.side == Side::South), "{puzzle}");
        }
    }
}
