//! What each socket may know of a club, and which of that is news to it.

use std::hash::{DefaultHasher, Hash, Hasher};

use protocol::{
    Millis, Token,
    club::{
        About, Focus, GamePlace, Knock, Member, MemberId, OpenTable, Own, OwnTable, Part, Presence,
        Reply,
    },
    encode,
};

use super::{
    handling::Handling,
    sockets::Club,
    state::{ClubState, MemberRecord, Purpose, TableRecord},
};
use crate::Output;

/// How many finished games come unasked.
const LATEST_GAMES: usize = 12;

/// A part with its hash.
struct Marked(Part, u32);

impl Handling<'_> {
    pub fn tell(&mut self) {
        let Some(record) = self.club.record.as_ref() else {
            return;
        };
        let about = [marked(record.about(self.now))];
        let is_looked_at = !self
            .club
            .members_who(self.now, |stance| stance.focus == Focus::Club)
            .is_empty();
        let shared = if is_looked_at {
            self.club.shared_parts(record, self.now)
        } else {
            Vec::new()
        };
        let mut replies = Vec::new();
        for (peer, state) in self.club.peers.iter_mut().enumerate() {
            let Some(visitor) = &mut state.place else {
                continue;
            };
            let own = [marked(Part::Own(record.own(&visitor.token)))];
            let is_member = record.holder(&visitor.token).is_some();
            let known = match (is_member, visitor.stance.focus) {
                (false, _) => 1,
                (true, Focus::Club) => usize::MAX,
                (true, _) => 2,
            };
            let mut parts = Vec::new();
            for (index, Marked(part, mark)) in own
                .iter()
                .chain(&about)
                .chain(&shared)
                .take(known)
                .enumerate()
            {
                if visitor.told.get(index) != Some(mark) {
                    visitor.told.resize(visitor.told.len().max(index + 1), 0);
                    visitor.told[index] = *mark;
                    parts.push(part.clone());
                }
            }
            let owed = self.owed_reply.filter(|&(to, _)| to == peer);
            if owed.is_some() || !parts.is_empty() {
                let is_answer = owed.is_some_and(|(_, is_answer)| is_answer);
                replies.push((peer, encode(&Reply::Club { parts, is_answer })));
            }
        }
        for (peer, text) in replies {
            self.output(peer, Output::Send(text));
        }
    }
}

fn marked(part: Part) -> Marked {
    let mut hasher = DefaultHasher::new();
    encode(&part).hash(&mut hasher);
    Marked(part, hasher.finish() as u32)
}

impl Club {
    fn shared_parts(&self, record: &ClubState, now: Millis) -> Vec<Marked> {
        let member = |member: &MemberRecord| Member {
            id: member.id,
            person: member.person.clone(),
            is_organiser: member.is_organiser,
            sits_out: member.sits_out,
            half_points: member.half_points,
        };
        let table = |table: &TableRecord| OpenTable {
            code: table.code,
            players: table.players,
            place: table.place(),
        };
        let presence = Presence {
            here: self.members_who(now, |stance| stance.focus.is_here()),
            seeking: self.seekers(now).into_iter().map(|(_, id)| id).collect(),
        };
        let parts = [
            Part::Members(record.members.iter().map(member).collect()),
            Part::Presence(presence),
            Part::Tournament(record.tournament.clone()),
            Part::Tables(record.open_tables().map(table).collect()),
            Part::Games(record.games[record.games.len().saturating_sub(LATEST_GAMES)..].to_vec()),
            Part::Past(record.past.clone()),
        ];
        parts.map(marked).into()
    }
}

impl ClubState {
    fn open_tables(&self) -> impl Iterator<Item = &TableRecord> {
        self.tables.iter().filter(|table| table.is_open())
    }

    fn about(&self, now: Millis) -> Part {
        Part::About(About {
            code: self.code,
            setup: self.setup,
            pace: self.pace,
            is_open: now < self.open_until,
        })
    }

    fn own(&self, token: &Token) -> Own {
        let outside = Own {
            club: self.name.clone(),
            admission: self.admission(token),
            ..Own::default()
        };
        let Some(member) = self.holder(token) else {
            return outside;
        };
        let knocks = self
            .knocks
            .iter()
            .filter(|_| member.is_organiser)
            .map(|knock| Knock {
                number: knock.number,
                person: knock.person.clone(),
                namesake: self.namesake(&knock.person.name),
            });
        Own {
            tables: self
                .open_tables()
                .filter_map(|table| own_table(table, member.id))
                .collect(),
            last_table: member.last_table,
            free_round: self.free_round(member.id),
            is_tournament_running: self.running_tournament().is_some(),
            knocks: knocks.collect(),
            push_stamp: member.push_stamp,
            ..outside
        }
    }
}

fn own_table(table: &TableRecord, id: MemberId) -> Option<OwnTable> {
    let seat = table
        .seat_of(id)
        .filter(|&seat| table.booked >= table.seated[seat])?;
    let summons = match table.purpose {
        Purpose::Offer => seat == 0,
        Purpose::PlayNow => true,
        // The second game waits until the player has seen how the first ended.
        Purpose::Tournament(GamePlace(_, _, game)) => game == 0,
    };
    Some(OwnTable {
        code: table.code,
        opponent: table.players[1 - seat],
        place: table.place(),
        summons: summons && table.progress.game == 1,
    })
}
