//! What the members of a club do in the stories, and what they see.

use std::rc::Rc;

use app::online::{ClubAction, ClubView, Event};
use protocol::{
    ClubCode, ClubName, Name, Person, WireSetup,
    client::Phase,
    club::{Admission, ClubTournament, Founding, MemberId, Request, RoundId, View},
    room::Pace,
};
use rules::Setup;

use crate::{SECOND, world::World};

pub fn person(name: &str) -> Person {
    Person {
        name: Name::new(name),
        face: Some(3.into()),
    }
}

pub fn name_of(tab: usize) -> String {
    format!("Child {tab:02}")
}

impl World {
    /// Tab 0 has made a club, which the first `members` tabs have joined. Tab `n` is member `n + 1`.
    pub fn club(browsers: usize, members: usize, pace: Pace) -> (World, ClubCode) {
        let mut world = World::new(browsers);
        let code = world.found(0, pace);
        (1..members).for_each(|tab| world.join(tab, code, &name_of(tab)));
        (world, code)
    }

    pub fn found(&mut self, tab: usize, pace: Pace) -> ClubCode {
        self.visit(tab, "/online");
        let (name, setup, organiser) = (
            ClubName::new("Class 5B"),
            WireSetup(Setup::STANDARD),
            person(&name_of(tab)),
        );
        self.report(
            tab,
            Event::CreateClub(Founding {
                name,
                setup,
                pace,
                organiser,
            }),
        );
        self.settle();
        ClubCode::find(&self.tabs[tab].address).unwrap()
    }

    pub fn join(&mut self, tab: usize, code: ClubCode, name: &str) {
        self.visit(tab, &code.path());
        self.report(
            tab,
            Event::InClub(code.id(), ClubAction::Join(person(name))),
        );
        self.settle();
    }

    /// Does something in the tab's first club.
    pub fn in_club(&mut self, tab: usize, action: ClubAction) {
        self.report(tab, Event::InClub(self.club_view(tab).code.id(), action));
        self.settle();
    }

    pub fn ask(&mut self, tab: usize, request: Request) {
        self.in_club(tab, ClubAction::Ask(request));
    }

    pub fn club_view(&self, tab: usize) -> ClubView {
        self.view(tab).clubs.remove(0)
    }

    pub fn seen(&self, tab: usize) -> Rc<View> {
        self.club_view(tab).club
    }

    pub fn admission(&self, tab: usize) -> Admission {
        self.seen(tab).admission().unwrap()
    }

    pub fn go_to_club(&mut self, tab: usize) -> Rc<View> {
        self.visit(tab, &self.club_view(tab).code.path());
        self.settle();
        self.seen(tab)
    }

    pub fn names(&mut self, tab: usize) -> Vec<String> {
        let members = &self.go_to_club(tab).members;
        members
            .iter()
            .map(|member| member.person.name.as_str().into())
            .collect()
    }

    pub fn last_round(&mut self) -> Option<RoundId> {
        self.go_to_club(0)
            .tournament
            .as_ref()
            .map(ClubTournament::last_round)
    }

    pub fn start_round(&mut self, with_absent: bool) {
        let after = self.last_round();
        self.ask(0, Request::StartRound { after, with_absent });
    }

    /// Each member's half points in the tournament, by their number.
    pub fn points(&mut self) -> Vec<(MemberId, u32)> {
        let standings = self
            .go_to_club(0)
            .tournament
            .as_ref()
            .unwrap()
            .rounds
            .standings();
        let mut points: Vec<_> = standings
            .iter()
            .map(|row| (row.player, row.half_points))
            .collect();
        points.sort_unstable();
        points
    }

    pub fn is_at_board(&self, tab: usize) -> bool {
        self.tabs[tab].address.starts_with("/join/")
            && self
                .seat(tab)
                .table
                .is_some_and(|table| table.side.is_some() && table.phase == Phase::Playing)
    }

    /// Opens the first of the member's tables, as its card on the club's page does.
    pub fn go_to_board(&mut self, tab: usize) {
        self.visit(tab, &self.seen(tab).own_tables()[0].code.join_path());
        self.settle();
    }

    /// Both move, and then the second resigns.
    pub fn beat(&mut self, [winner, loser]: [usize; 2]) {
        self.play([winner, loser], "12");
        self.resign(loser);
        self.settle();
        self.pass(SECOND);
    }

    fn settle(&mut self) {
        self.pass(8 * self.network.latency + 4 * self.server.call_time);
    }
}
