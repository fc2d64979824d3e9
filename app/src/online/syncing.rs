//! Asking rooms over HTTP: for news that an inbox has told of, and to tell them what no socket does.

use protocol::{
    ErrorCode, Millis, Name, Person, decode, encode,
    room::Pace,
    sync::{self, Answer, MAX_BODY_BYTES, MAX_SEATS, Profile, SeatQuery},
};

use super::{events::Effect, seat::HeldSeat, socket::Context};
use crate::order;

/// For a name to be typed to its end.
const TYPING: Millis = 800;
const TIMEOUT: Millis = 20_000;
/// The first wait after a failure. It doubles with each further one, up to 16 times this.
const RETRY: Millis = 15_000;
/// A room with no socket is asked this often in any case, so that nothing is missed for good. Nothing
/// can be lost at one whose game is over, so that is asked less often.
const RECHECK_GAME: Millis = 24 * 60 * 60 * 1000;
const RECHECK_RESULT: Millis = 7 * RECHECK_GAME;
/// How many devices a seat can pass through while none of them reaches its room.
const MOST_EARLIER: usize = 8;

#[derive(Default)]
pub struct Syncing {
    /// Nothing is asked before this.
    not_before: Millis,
    failures: u32,
    number: u32,
    /// The seats of the request that is under way, and when to give it up.
    awaited: Option<(Vec<SeatQuery>, Millis)>,
    /// Taking a seat over tells the friend this device's name, so that waits until the name is chosen.
    pub holds_takeovers: bool,
    pub wake_at: Option<Millis>,
}

/// The player's profile as rooms are to have it.
#[derive(Default)]
pub struct Profiles {
    /// For a room that has a socket of its own.
    pub direct: Profile,
    pub by_inbox: Profile,
}

impl Profiles {
    pub fn new(profile: &Profile) -> Profiles {
        Profiles {
            direct: Profile {
                inbox: None,
                ..profile.clone()
            }
            .stamped(),
            by_inbox: profile.clone().stamped(),
        }
    }

    pub fn of(&self, seat: &HeldSeat) -> &Profile {
        if seat.uses_inbox {
            &self.by_inbox
        } else {
            &self.direct
        }
    }
}

impl Syncing {
    /// The network may be back, or the page is about to stop running.
    pub fn hurry(&mut self) {
        (self.not_before, self.failures) = (0, 0);
    }

    pub fn wait_for_typing(&mut self, now: Millis) {
        self.not_before = now + TYPING;
    }

    pub fn ask_if_due(
        &mut self,
        seats: &mut [HeldSeat],
        profiles: &Profiles,
        context: &mut Context,
    ) {
        let now = context.now;
        if self
            .awaited
            .take_if(|(_, deadline)| now >= *deadline)
            .is_some()
        {
            self.back_off(now);
        }
        // The clock may have been set back.
        self.not_before = self.not_before.min(now + (RETRY << 4));
        let due = |seat: &HeldSeat| {
            if self.holds_takeovers && !seat.saved.formers.is_empty() {
                return None;
            }
            Some(
                query_time(seat, profiles.of(seat))?
                    .max(seat.query_rests_until)
                    .max(self.not_before),
            )
        };
        if self.awaited.is_none() {
            let mut asked: Vec<_> = (seats.iter_mut())
                .filter(|seat| due(seat).is_some_and(|time| time <= now))
                .collect();
            // What the player has done, and what is known to be news, go first.
            order::sort_by_key(&mut asked, |seat| {
                (
                    !seat.owes_its_room() && seat.saved.pending.is_empty(),
                    !has_news(seat),
                )
            });
            if let Some(first) = asked.first() {
                let profile = profiles.of(first);
                asked.retain(|seat| profiles.of(seat) == profile);
                let request = batch(profile, asked.iter().map(|seat| query(seat)));
                (asked.iter_mut().take(request.seats.len()))
                    .for_each(|seat| seat.query_rests_until = now + RETRY);
                self.number += 1;
                context
                    .effects
                    .push(Effect::Sync(self.number, encode(&request)));
                self.awaited = Some((request.seats, now + TIMEOUT));
            }
        }
        self.wake_at = match &self.awaited {
            Some((_, deadline)) => Some(*deadline),
            None => seats.iter().filter_map(due).min(),
        };
    }

    pub fn hear(
        &mut self,
        number: u32,
        body: Option<&str>,
        seats: &mut [HeldSeat],
        context: &mut Context,
    ) {
        let Some((queries, _)) = self.awaited.take_if(|_| number == self.number) else {
            return;
        };
        let answers: Vec<Answer> = body.and_then(decode).unwrap_or_default();
        match answers
            .iter()
            .all(|answer| *answer == Answer::Error(ErrorCode::Unavailable))
        {
            true => self.back_off(context.now),
            false => self.failures = 0,
        }
        for (query, answer) in queries.iter().zip(answers) {
            if let Some(seat) = seats
                .iter_mut()
                .find(|seat| *seat.saved.ticket.token() == query.token && seat.code() == query.code)
            {
                seat.hear(answer, query, context);
            }
        }
    }

    fn back_off(&mut self, now: Millis) {
        self.not_before = now + (RETRY << self.failures.min(4));
        self.failures += 1;
    }
}

/// The requests that tell every live room the profile and nothing else.
pub fn profile_requests(seats: &[HeldSeat], profiles: &Profiles) -> Vec<sync::Request> {
    let mut requests = Vec::new();
    for (profile, uses_inbox) in [(&profiles.direct, false), (&profiles.by_inbox, true)] {
        let live = seats
            .iter()
            .filter(|seat| seat.is_live() && seat.uses_inbox == uses_inbox);
        let queries: Vec<_> = live
            .map(|seat| SeatQuery {
                requests: Vec::new(),
                ..query(seat)
            })
            .collect();
        requests.extend(
            queries
                .chunks(MAX_SEATS)
                .map(|seats| batch(profile, seats.iter().cloned())),
        );
    }
    requests
}

/// As many of the queries as one request may hold.
fn batch(profile: &Profile, queries: impl Iterator<Item = SeatQuery>) -> sync::Request {
    let mut request = sync::Request {
        profile: profile.clone(),
        seats: Vec::new(),
    };
    let mut bytes = encode(&request).len();
    let fits = |query: &SeatQuery| {
        bytes += encode(query).len() + 1;
        bytes <= MAX_BODY_BYTES
    };
    request.seats = queries.take(MAX_SEATS).take_while(fits).collect();
    request
}

fn query(seat: &HeldSeat) -> SeatQuery {
    let (saved, leaves) = (&seat.saved, seat.saved.removal.is_some());
    let is_on_socket = seat.socket.client.attention().is_some() && saved.closed.is_none();
    let mut formers = saved.formers.iter().rev().cloned();
    SeatQuery {
        code: seat.code(),
        token: saved.ticket.token().clone(),
        batch: protocol::newest_batch(),
        former: formers.next(),
        earlier: formers.take(MOST_EARLIER).collect(),
        leaves,
        wants_result: leaves,
        requests: if is_on_socket {
            Vec::new()
        } else {
            saved.pending.clone()
        },
    }
}

fn has_news(seat: &HeldSeat) -> bool {
    seat.table()
        .is_none_or(|table| seat.announced > table.facts.revision)
}

/// From when the room needs asking, if it ever does.
fn query_time(seat: &HeldSeat, profile: &Profile) -> Option<Millis> {
    let (saved, has_socket) = (&seat.saved, seat.socket.client.attention().is_some());
    let has_last_words = saved.closed == Some(ErrorCode::SeatMoved) && !saved.pending.is_empty();
    match () {
        _ if !seat.is_stored => None,
        _ if seat.owes_its_room() || has_last_words => Some(0),
        _ if !seat.is_live() || !saved.ticket.is_confirmed() => None,
        _ if lacks_profile(seat, profile) => Some(0),
        _ if has_socket => None,
        _ if has_news(seat) || !saved.pending.is_empty() => Some(0),
        _ if seat.is_over() => Some(saved.checked + RECHECK_RESULT),
        _ => Some(saved.checked + RECHECK_GAME),
    }
}

/// Whether the room holds anything else of the player than this.
fn lacks_profile(seat: &HeldSeat, profile: &Profile) -> bool {
    let Some((facts, me)) = seat
        .table()
        .and_then(|table| Some((&table.facts, table.side?.index())))
    else {
        return false;
    };
    let Person { name, face } = &profile.person;
    let lacks_person = match facts.is_person_inherited {
        _ if facts.club_game.is_some() => false,
        true => *name != Name::default(),
        false => {
            facts.people[me].face != *face
                || (facts.pace != Pace::Quick && facts.people[me].name != *name)
        }
    };
    lacks_person
        || facts.profile_stamp != profile.stamp
        || (facts.notified[me] && profile.push.is_none())
}
