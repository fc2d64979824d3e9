//! How a club's screens ask for things.

use protocol::{
    ClubCode,
    client::Connection,
    club::{Member, Request},
};

use crate::{
    lang::Lang,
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

/// The members who pass the test. Anyone else goes by "Former member".
pub fn roster(lang: Lang, view: &ClubView, is_listed: impl Fn(&Member) -> bool) -> Roster {
    let mut roster = Roster::default();
    for member in view.club.members.iter().filter(|member| is_listed(member)) {
        roster.add(member.id, member.person.name.as_str(), member.person.face);
    }
    (roster.me, roster.unlisted) = (view.club.own_id(), Some(lang.club_former()));
    roster
}
