//! This browser's places in clubs. They hold secrets and other people's names, so they are never exported.

use std::rc::Rc;

use protocol::{
    ClubId, Person, Token,
    club::{Admission, Part, Ticket, View},
    decode, encode,
};
use serde::{Deserialize, Serialize};

use super::{Fault, Saves, format::Saved, keys::CLUB};
use crate::order;

/// What is kept of this browser's place in one club.
#[derive(Clone, Debug, PartialEq)]
pub struct Membership {
    pub ticket: Ticket,
    /// Who has asked to join, until the club has answered.
    pub joins: Option<Person>,
    /// The club as it was last seen.
    pub view: Rc<View>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMembership {
    version: u32,
    ticket: Ticket,
    #[serde(skip_serializing_if = "Option::is_none")]
    joins: Option<Person>,
    /// The text of the club's parts, so that a place is never lost for their sake.
    seen: String,
}

impl Membership {
    pub fn new(ticket: Ticket) -> Membership {
        Membership {
            ticket,
            joins: None,
            view: Rc::default(),
        }
    }

    pub fn id(&self) -> ClubId {
        self.ticket.code.id()
    }

    /// Whether the player is a member, or on the way to being one.
    pub fn has_place(&self) -> bool {
        matches!(
            self.view.admission(),
            Some(Admission::Member(_) | Admission::Waiting)
        ) || self.ticket.create.is_some()
            || self.joins.is_some()
    }

    /// Another device's place as this one is to store it, or `None` if `ours`, in the same club, is another member's.
    /// It gets a token of its own, so that the device that gave it no longer has it.
    pub fn handed_over(&self, ours: Option<&Membership>, fresh: Token) -> Option<Membership> {
        let mut ticket = match ours {
            Some(ours) if ours.has_place() => {
                let is_same_member = ours.view.admission() == self.view.admission();
                Some(ours.ticket.clone())
                    .filter(|ticket| is_same_member && ticket.token != self.ticket.token)?
            }
            Some(ours) => Ticket {
                token: fresh,
                ..ours.ticket.clone()
            },
            None => Ticket::new(self.ticket.code, fresh),
        };
        (ticket.code, ticket.create) = (self.ticket.code, self.ticket.create.clone());
        for former in self.ticket.formers.iter().chain([&self.ticket.token]) {
            list(&mut ticket.formers, former.clone());
        }
        Some(Membership {
            ticket,
            ..self.clone()
        })
    }
}

/// Adds a token to one of a ticket's lists. The oldest gives way.
pub fn list(tokens: &mut Vec<Token>, token: Token) {
    tokens.retain(|other| *other != token);
    tokens.push(token);
    tokens.drain(..tokens.len().saturating_sub(Ticket::MOST_LISTED));
}

impl Saved for Membership {
    type Stored = StoredMembership;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredMembership {
        StoredMembership {
            version: Self::NEWEST,
            ticket: self.ticket.clone(),
            joins: self.joins.clone(),
            seen: encode(&self.view.lasting_parts()),
        }
    }

    fn restore(
        StoredMembership {
            ticket,
            joins,
            seen,
            ..
        }: StoredMembership,
    ) -> Result<Membership, Fault> {
        let mut view = View::default();
        decode::<Vec<Part>>(&seen)
            .into_iter()
            .flatten()
            .for_each(|part| view.apply(part));
        Ok(Membership {
            ticket,
            joins,
            view: view.into(),
        })
    }
}

pub(super) fn club_key(id: ClubId) -> String {
    format!("{CLUB}{id}")
}

impl Saves {
    pub fn memberships(&mut self) -> Vec<Membership> {
        let mut keys = self.keys_under(CLUB);
        order::sort(&mut keys);
        keys.iter().filter_map(|key| self.read(key)).collect()
    }

    pub fn save_membership(&mut self, membership: &Membership) {
        self.write(&club_key(membership.id()), membership);
    }

    pub fn forget_membership(&mut self, id: ClubId) {
        if self.read::<Membership>(&club_key(id)).is_some() {
            self.remove(&club_key(id));
        }
    }
}
