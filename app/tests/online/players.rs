//! What the people in the stories do, and what they see.

use std::rc::Rc;

use app::{
    online::{Event, SeatView, Standing},
    play::Finished,
};
use protocol::{
    ErrorCode, Name, RoomCode,
    client::{Action, Phase, Table},
    room::Pace,
    sync::Subscription,
};
use rand::RngExt;
use referee::room::Alert;
use rules::{Pit, Setup};

use crate::{SECOND, world::World};

impl World {
    /// Tabs 0 and 1 at the start of a game, which tab 0 has invited to and opens.
    pub fn friends(browsers: usize) -> (World, RoomCode) {
        World::at_pace(browsers, Pace::Relaxed)
    }

    pub fn at_pace(browsers: usize, pace: Pace) -> (World, RoomCode) {
        let mut world = World::new(browsers);
        world.report(0, Event::Invite(Setup::STANDARD, pace));
        let code = world.code(0);
        world.visit(1, &code.join_path());
        (world, code)
    }

    pub fn invite(&mut self, tab: usize) -> RoomCode {
        self.report(tab, Event::Invite(Setup::STANDARD, Pace::Relaxed));
        self.code(tab)
    }

    /// A new table at which tab 0 is to open against tab 1, with these moves made.
    pub fn add_table(&mut self, moves: &str) -> RoomCode {
        let code = self.invite(0);
        self.pass(4 * self.network.latency);
        self.visit(1, &code.join_path());
        self.pass(4 * self.network.latency);
        self.play([0, 1], moves);
        code
    }

    pub fn search(&mut self, tab: usize) {
        self.report(tab, self.search_event(tab));
    }

    /// Each move is sown by whichever of the tabs is to move.
    pub fn play(&mut self, tabs: [usize; 2], moves: &str) {
        for pit in moves.chars().filter_map(Pit::from_digit) {
            let mover = tabs.into_iter().find(|&tab| self.table(tab).can_move());
            self.act(mover.unwrap(), Action::Move(pit));
            self.pass(2 * self.network.latency);
        }
    }

    pub fn sow_at_random(&mut self, tab: usize) {
        let pits: Vec<_> = (self.table(tab).game.sowings().map(|sowing| sowing.pit)).collect();
        let pit = pits[self.random.random_range(0..pits.len())];
        self.act(tab, Action::Move(pit));
    }

    pub fn act(&mut self, tab: usize, action: Action) {
        self.report(tab, Event::Act(self.code(tab), action));
    }

    pub fn resign(&mut self, tab: usize) {
        let calls_off = !self.table(tab).game.have_both_moved();
        self.act(tab, Action::Concede { calls_off });
    }

    /// Gives the player a name, and a push address that is that name.
    pub fn introduce(&mut self, tab: usize, name: &str) {
        let mut profile = self.view(tab).profile;
        profile.person.name = Name::new(name);
        let [p256dh, auth, language, site] = Default::default();
        profile.push = Some(Subscription {
            endpoint: name.into(),
            p256dh,
            auth,
            language,
            site,
        });
        self.report(tab, Event::Profile(profile));
        self.pass(SECOND);
    }

    /// To whom each push since the last look went, and what it told.
    pub fn pushes(&mut self) -> Vec<(String, Alert)> {
        let sent = self.server.pushes.drain(..);
        sent.map(|push| (push.to.endpoint, push.alert)).collect()
    }

    /// How each listed table stands, in the list's order.
    pub fn standings(&self, tab: usize) -> Vec<Standing> {
        self.view(tab)
            .tables()
            .filter_map(|seat| seat.standing)
            .collect()
    }

    /// The tab's history as a page that starts now would find it.
    pub fn history(&self, tab: usize) -> Vec<Finished> {
        self.storages[self.tabs[tab].browser].open().history()
    }

    pub fn stored_seats(&self, tab: usize) -> Vec<RoomCode> {
        let seats = self.storages[self.tabs[tab].browser].open().seats(self.now);
        seats.iter().map(|seat| seat.ticket.code()).collect()
    }

    /// The code in the tab's address.
    pub fn code(&self, tab: usize) -> RoomCode {
        RoomCode::find(&self.tabs[tab].address).unwrap()
    }

    /// The seat that the tab's address names.
    pub fn seat(&self, tab: usize) -> SeatView {
        self.view(tab).seat(self.code(tab)).unwrap().clone()
    }

    pub fn table(&self, tab: usize) -> Rc<Table> {
        self.seat(tab).table.unwrap()
    }

    /// How the table on screen stands, or why the tab has no place at it.
    pub fn phase(&self, tab: usize) -> Result<Phase, ErrorCode> {
        self.seat(tab)
            .refusal()
            .map_or_else(|| Ok(self.table(tab).phase), Err)
    }
}
