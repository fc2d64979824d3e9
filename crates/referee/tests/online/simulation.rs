//! Ten thousand games and their rematches, on a network that drops, repeats and delays messages,
//! with sockets that break or die, phones that go offline or reload, and a server that restarts.

use std::{collections::HashSet, rc::Rc};

use protocol::{
    Ending, ErrorCode, RoomCode,
    client::{Action, Connection, Event, Phase, Table},
    encode,
    room::Pace,
};
use rand::RngExt;
use rules::{CaptureRule, Pit, Position, Setup, Side};

use crate::{SECOND, world::World};

const ROOMS: u64 = 10_000;

struct Match {
    world: World,
    /// Every move that a player made: room, game, ply, side and pit.
    made: HashSet<(RoomCode, u32, usize, Side, Pit)>,
    /// Every ending that each player has been shown: room, game, moves and how.
    endings: [HashSet<(RoomCode, u32, String, String)>; 2],
    /// Each player's table when it was last looked at.
    seen: [Option<Rc<Table>>; 2],
}

#[test]
fn both_players_end_with_the_servers_games() {
    let (mut endings, mut quick) = ([0; 4], 0);
    for seed in 0..ROOMS {
        let outcome = std::panic::catch_unwind(|| Match::play(seed));
        let (pace, results) = outcome.unwrap_or_else(|_| panic!("seed {seed} failed"));
        quick += u64::from(pace == Pace::Quick);
        for ending in results {
            endings[match ending {
                Ending::PlayedOut => 0,
                Ending::Resigned(_) => 1,
                Ending::Claimed(_) => 2,
                Ending::CalledOff(_) => 3,
            }] += 1;
        }
    }
    println!("played out, resigned, claimed, called off: {endings:?}; quick matches: {quick}");
    assert!(endings[0] > ROOMS && endings.iter().all(|&count| count > 20));
    assert_eq!(quick, ROOMS / 4);
}

impl Match {
    fn play(seed: u64) -> (Pace, [Ending; 2]) {
        let mut this = Match {
            world: World::new(seed, 2),
            made: HashSet::new(),
            endings: Default::default(),
            seen: [None, None],
        };
        let world = &mut this.world;
        world.mishap = world.random.random_range(0.0..0.05);
        world.latency = world.random.random_range(10..400);
        if seed.is_multiple_of(4) {
            (0..2).for_each(|device| world.queue(device));
        } else {
            let setup = Setup {
                start: Position::start(world.random.random_range(3..=6)).unwrap(),
                rules: [CaptureRule::Standard, CaptureRule::Empty][seed as usize % 2].rules(),
                opener: Side::South,
            };
            world.invite(0, setup);
        }
        let is_done = |seen: &Option<Rc<Table>>| {
            (seen.as_ref())
                .is_some_and(|table| table.facts.game == 2 && table.phase != Phase::Playing)
        };
        for _ in 0..5000 {
            this.world.pass_some(0..2 * SECOND);
            (0..2).for_each(|device| this.look_and_act(device));
            if this.seen.iter().all(is_done) {
                return this.audit();
            }
            let device = this.world.random.random_range(0..2);
            if this.world.misfortune(device) {
                this.seen[device] = None;
            }
        }
        panic!("the games never ended: {:#?}", this.seen);
    }

    fn look_and_act(&mut self, device: usize) {
        match self.world.connection(device) {
            None if self.seen[0].is_some() => self.world.join(device, self.world.code(0)),
            // A hello from before a reload can arrive after the new page's.
            Some(Connection::Stopped(ErrorCode::TakenOver)) => {
                self.world.report(device, Event::Retry)
            }
            Some(Connection::Stopped(code)) => panic!("stopped: {code}"),
            _ => {}
        }
        let Some(table) = self.world.table(device) else {
            return;
        };
        self.check_acknowledged(device, &table);
        let world = &mut self.world;
        if let Some(ending) = table.facts.ending {
            self.endings[device].insert((
                world.code(device),
                table.facts.game,
                table.game.to_string(),
                encode(&ending),
            ));
        }
        match table.phase {
            Phase::Over(Ending::CalledOff(_))
                if table.is_with_stranger() && table.facts.game == 1 =>
            {
                self.seen[device] = None;
                return world.queue(device);
            }
            Phase::Over(_) if table.facts.game == 1 => world.act(device, Action::Rematch),
            Phase::Playing if table.can_claim(world.now) => world.act(device, Action::Claim),
            Phase::Playing if world.random.random_ratio(1, 1000) => world.resign(device),
            Phase::Playing if table.can_move() => {
                let (pit, ply) = (world.random_move(&table), table.game.plies().len());
                let side = table.side.unwrap();
                (self.made).insert((world.code(device), table.facts.game, ply, side, pit));
                world.act(device, Action::Move(pit));
            }
            _ => {}
        }
        self.seen[device] = Some(table);
    }

    /// What a player has been told is in the server's game, and is never taken back.
    fn check_acknowledged(&self, device: usize, table: &Table) {
        let (server, code) = (&self.world.server, self.world.code(device));
        let stored = match server.results.get(&(code, table.facts.game)) {
            Some((game, _)) => game,
            None => server.record(code).unwrap().game(),
        };
        assert!((stored.plies()).starts_with(&table.game.plies()[..table.confirmed]));
        if let Some(earlier) = &self.seen[device] {
            assert!((table.facts.game, table.confirmed) >= (earlier.facts.game, earlier.confirmed));
        }
    }

    fn audit(mut self) -> (Pace, [Ending; 2]) {
        let code = self.world.code(0);
        assert_eq!(self.world.code(1), code);
        self.world.restart_server();
        let [first, second] = [1, 2].map(|number| &self.world.server.results[&(code, number)]);
        assert_eq!(self.world.server.record(code).unwrap().game(), &second.0);
        assert_eq!(second.0.setup(), first.0.setup().rematch());
        for (number, (game, _)) in [(1, first), (2, second)] {
            for (index, ply) in game.plies().iter().enumerate() {
                assert!((self.made).contains(&(code, number, index, ply.side, ply.sowing.pit)));
            }
        }
        let [one, other] = self.seen.map(Option::unwrap);
        assert_eq!(one.side.map(Side::other), other.side);
        assert_eq!((one.id(), one.facts.score), (other.id(), other.facts.score));
        for (endings, table) in self.endings.iter().zip([&one, &other]) {
            assert_eq!(
                (&table.game, table.phase),
                (&second.0, Phase::Over(second.1))
            );
            for (number, (game, ending)) in [(1, first), (2, second)] {
                assert!(
                    endings.contains(&(code, number, game.to_string(), encode(ending))),
                    "game {number} was not shown"
                );
            }
        }
        (one.facts.pace, [first.1, second.1])
    }
}
