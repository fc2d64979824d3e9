//! How a club's screens ask for things.

use protocol::{ClubCode, client::Connection, club::Request};

use crate::{
    online::{ClubAction, ClubView, Event},
    tournament::Roster,
    ui::screens::online::driver::report,
};

pub fn act(code: ClubCode, action: ClubAction) {
    report(Event::InClub(code.id(), action));
}

/// A handler that sends this request.
pub fn asking(code: ClubCode, request: Request) -> impl Fn() + Clone {
    move || act(code, ClubAction::Ask(request.clone()))
}

/// Whether a request would be sent. A connection that has just broken usually mends in time.
pub fn is_reachable(view: &ClubView) -> bool {
    matches!(
        view.connection,
        Connection::Connected | Connection::Reconnecting
    )
}

pub fn roster(view: &ClubView) -> Roster {
    let mut roster = Roster::default();
    for member in &view.club.members {
        roster.add(member.id, member.person.name.as_str(), member.person.face);
    }
    roster.me = view.club.own_id();
    roster
}
