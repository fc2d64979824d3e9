//! Whole friendships on a bad network, with the app's own controller and saves. Sockets break or die in
//! silence, phones die, requests are lost, the server restarts, the push service is busy or forgets an
//! address, storage fills up, and players move to other devices. `TABLES=100000` runs more of them.
//!
//! Every turn must be seen or pushed, and both histories must hold the server's results at the end.

use app::online::Event;
use protocol::{
    Ending, ErrorCode, Millis, RoomCode,
    client::{Action, Phase, Table},
    room::Pace,
};
use rand::RngExt;
use referee::room::Delivery;
use rules::{Position, Setup, Side};

use crate::{DAY, SECOND, keeping::assert_mirrored, world::World};

/// Each player has this many devices: the first player the even ones, and the second the odd.
const DEVICES_EACH: usize = 3;
const MINUTE: Millis = 60 * SECOND;

/// How often each thing happened, to show that the simulation reaches it.
#[derive(Debug, Default)]
struct Counts {
    turns_seen: u64,
    turns_pushed: u64,
    /// Turns whose player had no working address, or whose push waited on a restart or a busy service.
    turns_late: u64,
    silent_deaths: u64,
    moves_of_device: u64,
    full_storages: u64,
    renewals: u64,
    take_backs: u64,
    removals: u64,
    claims: u64,
    played_out: u64,
}

/// A turn that its player has neither seen nor been told of.
struct OpenTurn {
    side: Side,
    since: Millis,
    /// Whether something has happened for which the push may be over a minute late.
    is_excused: bool,
}

struct Friendship<'a> {
    world: World,
    counts: &'a mut Counts,
    code: RoomCode,
    /// The device that each player uses.
    devices: [usize; 2],
    is_hidden: [bool; 2],
    was_full: bool,
    /// The game and the side to move when the server was last looked at.
    turn: Option<(u32, Side)>,
    open_turn: Option<OpenTurn>,
}

#[test]
fn every_turn_is_seen_or_pushed_and_both_histories_agree() {
    let variable = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, tables, mut counts) = (
        variable("FIRST_TABLE", 0),
        variable("TABLES", 300),
        Counts::default(),
    );
    for seed in first..first + tables {
        let story = std::panic::AssertUnwindSafe(|| Friendship::begin(seed, &mut counts).run());
        std::panic::catch_unwind(story).unwrap_or_else(|_| panic!("FIRST_TABLE={seed} failed"));
    }
    println!("{counts:#?}");
    let Counts {
        turns_seen,
        turns_pushed,
        turns_late,
        silent_deaths,
        moves_of_device,
        full_storages,
        renewals,
        take_backs,
        removals,
        claims,
        played_out,
    } = counts;
    let all = [
        turns_seen,
        turns_pushed,
        silent_deaths,
        moves_of_device,
        full_storages,
        renewals,
        take_backs,
        removals,
        claims,
        played_out,
    ];
    assert!(all.iter().all(|&count| count >= tables / 100));
    assert!(turns_late <= turns_pushed / 4);
}

#[test]
fn a_seat_that_is_handed_on_while_its_first_move_of_device_is_in_flight_arrives() {
    Friendship::begin(32_015, &mut Counts::default()).run();
}

impl<'a> Friendship<'a> {
    fn begin(seed: u64, counts: &'a mut Counts) -> Friendship<'a> {
        let mut world = World::seeded(seed, 2 * DEVICES_EACH);
        (2..2 * DEVICES_EACH).for_each(|tab| world.close(tab));
        (0..2).for_each(|tab| world.introduce(tab, &format!("device {tab}")));
        // With these, the table's news comes through an inbox.
        for _ in 0..if seed.is_multiple_of(5) { 4 } else { 0 } {
            world.add_table("");
        }
        let setup = Setup {
            start: Position::start(3).unwrap(),
            ..Setup::STANDARD
        };
        world.report(
            0,
            Event::Invite(
                setup,
                if seed % 8 < 2 {
                    Pace::Clock
                } else {
                    Pace::Relaxed
                },
            ),
        );
        let code = world.code(0);
        world.visit(1, &code.join_path());
        world.network.latency = world.random.random_range(10..400);
        world.loss = world.random.random_range(0.0..0.2);
        Friendship {
            world,
            counts,
            code,
            devices: [0, 1],
            is_hidden: [false; 2],
            was_full: false,
            turn: None,
            open_turn: None,
        }
    }

    fn run(mut self) {
        for _ in 0..20_000 {
            let pause = self.world.random.random_range(0..4 * SECOND);
            self.pass(pause);
            let record = self.world.server.record(self.code).unwrap();
            if record.number() == 2 && record.ending().is_some() {
                return self.audit();
            }
            let player = self.world.random.random_range(0..2);
            if self.world.random.random_ratio(1, 1500) && self.leave_for_good(player) {
                return self.audit();
            }
            self.meet_fate(player);
            (0..2).for_each(|player| self.look_and_act(player));
        }
        panic!(
            "the games never ended: {:#?}",
            self.devices.map(|tab| self.world.view(tab))
        );
    }

    fn pass(&mut self, duration: Millis) {
        // The friend's move must not be overlooked between two looks at the server.
        self.follow_turn();
        self.world.pass(duration);
        self.follow_turn();
    }

    /// Notes each new turn on the server, and fails if one goes untold.
    fn follow_turn(&mut self) {
        let record = self.world.server.record(self.code).unwrap();
        let turn = (record.game().turn().filter(|_| record.ending().is_none()))
            .map(|side| (record.number(), side));
        let moves = record.game().to_string();
        if std::mem::replace(&mut self.turn, turn) != turn {
            let fresh = |(_, side)| OpenTurn {
                side,
                since: self.world.now,
                is_excused: false,
            };
            self.open_turn = turn.map(fresh);
        }
        let pushes = std::mem::take(&mut self.world.server.pushes);
        let Some(open) = &mut self.open_turn else {
            return;
        };
        let (player, now) = (open.side.index(), self.world.now);
        let (tab, stored) = (self.devices[player], self.world.server.stored(self.code));
        let view = self.world.view(tab);
        let is_in_sight =
            !self.is_hidden[player] && self.world.tabs[tab].address == self.code.join_path();
        let shows = |table: &Table| {
            Some(table.facts.game) == turn.map(|(game, _)| game) && table.facts.moves == moves
        };
        let has_address = stored.contains(&format!(r#""endpoint":"device {tab}"#));
        open.is_excused |= !has_address
            || stored.contains(r#""failures":"#) && !stored.contains(r#""failures":0"#);
        let is_late = u64::from(open.is_excused && now > open.since + MINUTE);
        if is_in_sight && view.table(self.code).is_some_and(shows) {
            self.counts.turns_seen += 1;
        } else if pushes
            .iter()
            .any(|push| push.side == open.side && push.room == Some(self.code))
        {
            self.counts.turns_pushed += 1;
        } else {
            assert!(
                open.is_excused || now <= open.since + MINUTE,
                "a turn was neither seen nor pushed: {stored}"
            );
            return;
        }
        self.counts.turns_late += is_late;
        self.open_turn = None;
    }

    fn meet_fate(&mut self, player: usize) {
        let (tab, world) = (self.devices[player], &mut self.world);
        let storage = world.storages[tab].is_full.clone();
        let luck = world.random.random_range(0..400);
        if !world.is_running(tab) {
            if luck < 60 {
                self.open(player);
            }
            return;
        }
        match luck {
            0..4 => world.break_sockets(tab),
            4..8 => world.network.kill_sockets_of(tab),
            8..14 => {
                self.counts.silent_deaths += 1;
                world.die(tab);
            }
            14..22 => world.close(tab),
            22..30 => {
                self.is_hidden[player] ^= true;
                world.report(tab, Event::Hidden(self.is_hidden[player]));
            }
            30..34 => world.visit(tab, "/online"),
            34..37 => world.set_offline(tab, true),
            37 => {
                world.restart_server();
                // A timer is lost with the server, and the next visitor or alarm makes up for it.
                self.open_turn
                    .iter_mut()
                    .for_each(|open| open.is_excused = true);
            }
            38..40 => world.server.push_refusals.push_back(Delivery::Later(0)),
            40 => {
                self.counts.renewals += 1;
                (world.server.dead_endpoints)
                    .extend(world.view(tab).profile.push.map(|push| push.endpoint));
            }
            41..43 => {
                self.counts.full_storages += 1;
                self.was_full = true;
                storage.set(true);
            }
            43..45 if tab + 2 < 2 * DEVICES_EACH => self.change_device(player),
            45..48 => self.pass_days(),
            100..160 if storage.get() => storage.set(false),
            160..240 if world.tabs[tab].is_offline => world.set_offline(tab, false),
            240..320 if self.is_hidden[player] => {
                self.is_hidden[player] = false;
                world.report(tab, Event::Hidden(false));
            }
            320.. if world.tabs[tab].address != self.code.join_path() => {
                world.visit(tab, &self.code.join_path())
            }
            _ => {}
        }
    }

    fn open(&mut self, player: usize) {
        self.is_hidden[player] = false;
        (self.world).visit(self.devices[player], &self.code.join_path());
    }

    fn pass_days(&mut self) {
        self.devices.iter().for_each(|&tab| self.world.close(tab));
        self.pass(MINUTE);
        let days = self.world.random.random_range(0..DAY * 10 / 3);
        self.pass(days);
    }

    /// The old device is then switched off, though not before it has had the time to say its last.
    fn change_device(&mut self, player: usize) {
        let (old, new) = (self.devices[player], self.devices[player] + 2);
        self.counts.moves_of_device += 1;
        let parcel = self.world.saves(old).pack();
        self.world.visit(new, "/online");
        assert!(self.world.receive(new, &parcel));
        self.world.visit(old, "/online");
        (self.devices[player], self.is_hidden[player]) = (new, false);
        self.open_turn
            .iter_mut()
            .for_each(|open| open.is_excused = true);
        let mut profile = self.world.view(new).profile;
        profile.push =
            (self.world.view(old).profile.push).map(|push| protocol::sync::Subscription {
                endpoint: format!("device {new}"),
                ..push
            });
        self.world.report(new, Event::Profile(profile));
        self.pass(3 * SECOND);
        self.world.close(old);
    }

    fn leave_for_good(&mut self, player: usize) -> bool {
        let tab = self.devices[player];
        let is_able = self.world.is_running(tab) && !self.world.storages[tab].is_full.get();
        if is_able {
            self.counts.removals += 1;
            self.world.report(tab, Event::Remove(self.code));
        }
        is_able
    }

    fn look_and_act(&mut self, player: usize) {
        let (tab, world) = (self.devices[player], &mut self.world);
        if !world.is_running(tab)
            || self.is_hidden[player]
            || world.tabs[tab].address != self.code.join_path()
        {
            return;
        }
        let seat = world.seat(tab);
        match seat.refusal() {
            // A socket from before a reload can greet the room after the new page's.
            Some(ErrorCode::TakenOver) => return world.report(tab, Event::Retry(self.code)),
            Some(reason) => panic!("turned away: {reason}"),
            None => {}
        }
        let table = seat.table.unwrap();
        assert_eq!(table.side, Some(Side::BOTH[player]));
        let acknowledged = (self.code, table.facts.game, table.facts.moves.clone());
        assert!(
            world.server.lines.contains(&acknowledged),
            "told of moves that were not stored"
        );
        let luck = world.random.random_range(0..1000);
        match table.phase {
            // Nothing can keep a result for a player who lets it go while nothing can be saved.
            Phase::Over(_)
                if table.facts.game == 1
                    && !world.storages[tab].is_full.get()
                    && world.saves(tab).is_reliable() =>
            {
                world.act(tab, Action::Rematch)
            }
            Phase::Over(_) if luck < 100 => world.reload(tab),
            Phase::Over(_) | Phase::Waiting => {}
            _ if table.facts.take_back[1 - player] => {
                self.counts.take_backs += 1;
                world.act(tab, Action::AnswerTakeBack(luck < 500));
            }
            _ if luck < 10 => world.act(tab, Action::AskTakeBack),
            _ if luck < 14 => world.resign(tab),
            _ if table.can_claim(world.now) => world.act(tab, Action::Claim),
            _ if table.can_move() => world.sow_at_random(tab),
            _ => {}
        }
    }

    /// Once the faults have stopped, and each has opened the app.
    fn audit(mut self) {
        self.world.loss = 0.0;
        for _ in 0..2 {
            for tab in self.devices {
                self.world.storages[tab].is_full.set(false);
                self.world.close(tab);
                self.world.tabs[tab].is_offline = false;
                self.world.visit(tab, "/");
            }
            self.world.pass(15 * SECOND);
        }
        let results =
            (1..=2).filter_map(|number| self.world.server.results.get(&(self.code, number)));
        let results: Vec<_> = results
            .filter(|(game, ending)| ending.outcome(game).is_some())
            .collect();
        let [one, other] = self.devices.map(|tab| self.world.history(tab));
        assert_eq!([one.len(), other.len()], [results.len(); 2]);
        for ((one, other), (game, ending)) in one.iter().zip(&other).zip(results) {
            assert_mirrored(one, other);
            assert_eq!(one.score, Side::BOTH.map(|side| game.store(side)));
            assert!(one.line == Some((game.setup(), game.to_string())) || self.was_full);
            self.counts.claims += u64::from(matches!(ending, Ending::Claimed(_)));
            self.counts.played_out += u64::from(*ending == Ending::PlayedOut);
        }
    }
}
