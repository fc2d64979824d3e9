//! A room that a club has made: it follows the club's bookings, and owes it each result.

use protocol::{Ending, ErrorCode, Millis};
use rules::Side;

use super::{
    handling::Handling,
    sockets::{Orders, Room},
    state::{ClubTie, RoomState},
};
use crate::calls::{self, Booking, BookingAnswer, Progress, Report};

impl Room {
    /// `random` names a room that this makes.
    #[must_use]
    pub fn book(&mut self, booking: &Booking, now: Millis, random: u64) -> (BookingAnswer, Orders) {
        let mut handling = Handling::begin(self, now);
        handling.look_at_clocks();
        let answer = handling.book(booking, random);
        (answer, handling.conclude(false))
    }
}

impl Handling<'_> {
    fn book(&mut self, booking: &Booking, random: u64) -> BookingAnswer {
        let tie = self.room.record.as_ref().map(|record| record.club.as_ref());
        match (tie, &booking.seats) {
            (Some(Some(tie)), _) if tie.table == booking.table => {
                if booking.revision > tie.booking {
                    self.follow(booking);
                }
                BookingAnswer::Done
            }
            _ if booking.is_made || booking.stopped_game > 0 => BookingAnswer::Gone,
            (Some(_), _) => BookingAnswer::CodeTaken,
            (None, [Some(south), Some(north)]) => {
                let (now, limits) = (self.now, self.room.limits);
                let host = south.token.clone();
                let mut record = RoomState::new(booking.pace, booking.setup.0, host, random, now);
                // Both are then alerted as for any other change.
                self.before = Some(record.clone());
                (record.seats[1], record.guests) = (Some(north.token.clone()), 1);
                record.code = Some(booking.code);
                for (occupant, seat) in record.occupants.iter_mut().zip([south, north]) {
                    (occupant.person, occupant.push) = (seat.person.clone(), seat.push.clone());
                }
                record.club = Some(ClubTie {
                    table: booking.table,
                    booking: booking.revision,
                    is_tournament: booking.is_tournament,
                    is_stopped: false,
                    expected_until: [south, north].map(|seat| {
                        if seat.is_expected {
                            now + limits.confirmation
                        } else {
                            0
                        }
                    }),
                    reported: Progress::START,
                    unreported: Vec::new(),
                });
                self.room.record = Some(record);
                BookingAnswer::Done
            }
            (None, _) => BookingAnswer::Gone,
        }
    }

    fn follow(&mut self, booking: &Booking) {
        let now = self.now;
        let Ok(record) = self.record() else { return };
        let stopped = record
            .mover()
            .filter(|_| record.number <= booking.stopped_game);
        if let Some(tie) = &mut record.club {
            tie.booking = booking.revision;
            tie.is_stopped |= stopped.is_some();
        }
        if let Some(mover) = stopped {
            record.end(Ending::CalledOff(mover), now);
        }
        for (side, seat) in Side::BOTH.into_iter().zip(&booking.seats) {
            let Ok(record) = self.record() else { return };
            match seat {
                _ if record.left[side.index()] => {}
                None => {
                    record.leave(side, now);
                    self.dismiss_all(side.into(), ErrorCode::UnknownCode);
                }
                Some(seat) => {
                    // A seat that has moved to another device before its club has heard must not move back.
                    let is_new_holder = record.seat_of(&seat.token).is_none()
                        && !record.replaced.contains(&seat.token);
                    if is_new_holder {
                        record.pass_seat(side, seat.token.clone());
                    }
                    record.occupants[side.index()].person = seat.person.clone();
                    if is_new_holder {
                        self.move_sockets(side, &seat.token);
                    }
                }
            }
        }
    }
}

impl RoomState {
    fn progress(&self) -> Progress {
        Progress {
            game: self.number,
            is_over: self.ending.is_some(),
        }
    }

    /// What its club has yet to hear.
    pub(super) fn report(&self) -> Option<Report> {
        let tie = self
            .club
            .as_ref()
            .filter(|tie| tie.reported < self.progress())?;
        Some(Report {
            table: tie.table,
            progress: self.progress(),
            results: tie.unreported.clone(),
        })
    }

    pub(super) fn report_time(&self, now: Millis) -> Option<Millis> {
        self.report()
            .map(|_| calls::retry_time(self.turn_since, now))
    }

    pub(super) fn note_reported(&mut self, progress: Progress) {
        if let Some(tie) = &mut self.club {
            tie.reported = tie.reported.max(progress);
            (tie.unreported).retain(|result| {
                Progress {
                    game: result.game,
                    is_over: true,
                } > progress
            });
        }
    }
}
