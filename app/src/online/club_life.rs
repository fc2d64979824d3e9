//! How the player's clubs follow the screen, and how their tables become seats.

use protocol::{
    ClubCode, ClubId, ErrorCode, Millis, RoomCode,
    client::{self, Ticket},
    club::{self, Focus, Founding, OwnTable},
};

use super::{
    club::HeldClub,
    controller::Online,
    events::{Channel, ClubAction, Effect, News, Screen, club_path},
    seat::HeldSeat,
    view::MOST_CLUBS,
};
use crate::save::{Membership, seats::Removal};

/// How long a member still counts as here after leaving the club's screens, as for a review between rounds.
const STAY: Millis = 15 * 60 * 1000;

impl Online {
    /// A club that storage no longer has is let go. Another tab's new token takes the place of this tab's.
    pub(super) fn load_clubs(&mut self, stored: Vec<Membership>) {
        let is_gone = |club: &mut HeldClub| {
            club.is_stored && stored.iter().all(|saved| saved.id() != club.id())
        };
        for club in self.clubs.extract_if(.., is_gone) {
            self.context
                .effects
                .push(Effect::Disconnect(club.socket.channel));
        }
        for saved in stored {
            match self.clubs.iter_mut().find(|club| club.id() == saved.id()) {
                Some(club) => {
                    club.is_stored = true;
                    let is_ahead = saved.ticket.token != *club.token() || saved.ticket.has_errand();
                    if is_ahead && saved.ticket != club.saved.ticket {
                        club.replace(saved, &mut self.context);
                    }
                }
                None => self
                    .clubs
                    .push(HeldClub::new(saved, true, &mut self.context)),
            }
        }
    }

    pub(super) fn create_club(&mut self, founding: Founding) {
        // A second tap finds the page gone.
        if !self.has_room_for_club() || matches!(self.screen, Screen::Club { code: Some(_), .. }) {
            return;
        }
        let mut ticket = club::Ticket::new(
            ClubCode::generate(self.context.random()),
            self.context.token(),
        );
        ticket.create = Some(founding);
        self.screen = Screen::Club {
            code: Some(ticket.code),
            is_projected: false,
        };
        self.context
            .effects
            .push(Effect::Redirect(ticket.code.path()));
        let mut club = HeldClub::new(Membership::new(ticket), false, &mut self.context);
        club.store(&mut self.context);
        self.clubs.push(club);
    }

    fn has_room_for_club(&self) -> bool {
        self.clubs
            .iter()
            .filter(|club| club.saved.has_place())
            .count()
            < MOST_CLUBS
    }

    pub(super) fn act_in_club(&mut self, id: ClubId, action: ClubAction) {
        let (now, has_room) = (self.context.now, self.has_room_for_club());
        let Some(club) = self.clubs.iter_mut().find(|club| club.id() == id) else {
            return;
        };
        let (context, token) = (&mut self.context, club.token().clone());
        match action {
            ClubAction::Join(person) if has_room && !club.saved.has_place() => {
                club.saved.joins = Some(person);
                club.store(context);
            }
            ClubAction::Join(_) => {}
            ClubAction::Ask(request) => {
                club.drive(&|client| client.ask(request.clone(), now), context)
            }
            ClubAction::Seek(is_seeking) => club.seek(is_seeking),
            ClubAction::Retry => {
                club.drive(&|client| client.handle(client::Event::Retry, now), context)
            }
            ClubAction::Leave => {
                club.give_up_token(false, context);
                self.remove(Removal::Table, |seat| *seat.saved.ticket.token() == token);
            }
            ClubAction::Lend => {
                club.give_up_token(true, context);
                for mut seat in self
                    .seats
                    .extract_if(.., |seat| *seat.saved.ticket.token() == token)
                {
                    seat.attend(None, &self.profile.person, context);
                    seat.forget(context);
                }
            }
        }
    }

    pub(super) fn leave_all_clubs(&mut self) {
        (self.clubs.iter_mut()).for_each(|club| club.give_up_token(false, &mut self.context));
    }

    /// Passes an event to the client of one channel, or to all.
    pub(super) fn report_to_clubs(&mut self, channel: Option<Channel>, event: client::Event<'_>) {
        let now = self.context.now;
        for club in (self.clubs.iter_mut())
            .filter(|club| club.socket.is_meant_by(channel) && club.is_live())
        {
            let id = club.id();
            club.drive(&|client| client.handle(event, now), &mut self.context);
            // Another club had a new one's code, and the client has drawn another.
            if let Screen::Club {
                code: Some(shown),
                is_projected,
            } = &mut self.screen
                && shown.id() == id
                && club.id() != id
            {
                *shown = club.code();
                self.context
                    .effects
                    .push(Effect::Redirect(club_path(*shown, *is_projected)));
            }
        }
        self.projection.report(channel, event, &mut self.context);
    }

    /// Keeps a socket to each club, and takes the player to the tables that those give them.
    pub(super) fn follow_clubs(&mut self) {
        let (shown, is_projected) = match self.screen {
            Screen::Club { code, is_projected } => (code, is_projected),
            _ => (None, false),
        };
        if let Some(code) = shown {
            self.prepare_club(code, is_projected);
        }
        let is_shown = |club: &HeldClub| shown.is_some_and(|code| code.id() == club.id());
        for club in self
            .clubs
            .extract_if(.., |club| !club.is_stored && !is_shown(club))
        {
            self.context
                .effects
                .push(Effect::Disconnect(club.socket.channel));
        }
        for index in 0..self.clubs.len() {
            let is_at_its_table = matches!(self.screen, Screen::Room(Some(room)) if self.club_of(room).is_some_and(|club| club.id() == self.clubs[index].id()));
            let (club, now) = (&mut self.clubs[index], self.context.now);
            if (is_shown(club) || is_at_its_table) && !self.is_hidden {
                club.here_until = now + STAY;
            }
            let focus = match () {
                _ if now >= club.here_until => Focus::Away,
                _ if self.is_hidden => Focus::Hidden,
                _ if is_shown(club) => Focus::Club,
                _ => Focus::Nearby,
            };
            club.attend(focus, &self.profiles.direct, &mut self.context);
            self.take_seats(index, focus.is_here() && !is_projected);
            if std::mem::take(&mut self.clubs[index].has_new_podium) && is_at_its_table {
                self.lead_to_podium(self.clubs[index].code());
            }
        }
        self.answer_summons();
        let projected = self
            .clubs
            .iter()
            .find(|club| is_projected && is_shown(club) && !self.is_hidden);
        self.projection
            .follow(projected.map(HeldClub::club), &mut self.context);
    }

    /// The club whose table this is, be the player in one of its seats or watching.
    pub(super) fn club_of(&self, room: RoomCode) -> Option<&HeldClub> {
        let seat = self.seats.iter().find(|seat| seat.code() == room);
        self.clubs.iter().find(|club| {
            seat.is_some_and(|seat| seat.saved.ticket.token() == club.token())
                || club
                    .club()
                    .own_tables()
                    .iter()
                    .any(|table| table.code == room)
                || club.club().tables.iter().any(|table| table.code == room)
        })
    }

    /// A member's address follows the club's link. Anyone else tries the link that they have opened.
    fn prepare_club(&mut self, code: ClubCode, is_projected: bool) {
        match self.clubs.iter_mut().find(|club| club.id() == code.id()) {
            Some(club) if club.code() == code => {}
            Some(club) if club.club().own_id().is_some() => {
                self.screen = Screen::Club {
                    code: Some(club.code()),
                    is_projected,
                };
                self.context
                    .effects
                    .push(Effect::Redirect(club_path(club.code(), is_projected)));
            }
            Some(club) => {
                let mut saved = club.saved.clone();
                saved.ticket.code = code;
                club.replace(saved, &mut self.context);
            }
            None => {
                let saved = Membership::new(club::Ticket::new(code, self.context.token()));
                self.clubs
                    .push(HeldClub::new(saved, false, &mut self.context));
            }
        }
    }

    /// Gives the player a seat at each new table, and at one that they have opened before the club told of it.
    fn take_seats(&mut self, index: usize, can_be_summoned: bool) {
        let club = &mut self.clubs[index];
        let (new_tables, token) = (std::mem::take(&mut club.new_tables), club.token().clone());
        let pace = club.club().about.map(|about| about.pace);
        for table @ OwnTable { code, summons, .. } in club.club().own_tables().to_vec() {
            let (is_new, seat) = (
                new_tables.contains(&table),
                self.seats.iter().find(|seat| seat.code() == code),
            );
            let is_usable = |seat: &HeldSeat| {
                *seat.saved.ticket.token() == token
                    && (!is_new || seat.saved.closed != Some(ErrorCode::SeatMoved))
            };
            let is_on_screen = self.screen == Screen::Room(Some(code));
            if !seat.is_some_and(is_usable) && (is_new || is_on_screen) {
                let mut seat =
                    HeldSeat::fresh(Ticket::join(code, token.clone()), pace, &mut self.context);
                seat.store(&mut self.context);
                self.hold(seat);
            }
            if is_new && !is_on_screen {
                match summons && can_be_summoned {
                    true => self.summons = Some(code),
                    false if table.place.is_some_and(|place| place.2 > 0) => continue,
                    false => self.context.effects.push(Effect::Announce(News::ClubTable)),
                }
                self.context.effects.push(Effect::Chime);
            }
        }
    }

    /// Takes the player from the table on show to their club, unless that table is for friendly games.
    fn lead_to_podium(&mut self, club: ClubCode) {
        let is_shown = |seat: &&HeldSeat| self.screen == Screen::Room(Some(seat.code()));
        let table = self.seats.iter().find(is_shown).and_then(HeldSeat::table);
        if table.is_some_and(|table| !table.has_rematch()) {
            self.context.effects.push(Effect::Go(club.path()));
        }
    }

    /// A tab that is out of sight waits, so that it takes no seat from one that is in use.
    fn answer_summons(&mut self) {
        let Some(code) = self.summons.take_if(|_| !self.is_hidden) else {
            return;
        };
        let is_open = |club: &HeldClub| {
            club.club()
                .own_tables()
                .iter()
                .any(|table| table.code == code)
        };
        let Some(token) = self
            .clubs
            .iter()
            .find(|club| is_open(club))
            .map(HeldClub::token)
        else {
            return;
        };
        // The club has stopped its own games against the clock, but no other.
        if self
            .seats
            .iter()
            .any(|seat| seat.is_under_way() && seat.saved.ticket.token() != token)
        {
            return self.context.effects.push(Effect::Announce(News::ClubTable));
        }
        self.leave();
        self.screen = Screen::Room(Some(code));
        self.context.effects.push(Effect::Go(code.join_path()));
    }
}
