//! Making sure that a player learns of whatever needs their eye: their page shows it, or a push tells them.

use protocol::{
    Millis, Name,
    room::{Attention, Pace},
};
use rules::Side;

use super::{
    sockets::{Delivery, Orders, Push, Room},
    state::{Alert, OwedAlert, RoomState},
};
use crate::Limits;

/// By default the last of these comes about two and a half days after the first.
const MOST_RETRIES: u32 = 8;
/// When a push is due whose address has died. A new address brings that forward.
const FOR_NEW_ADDRESS: Millis = Millis::MAX;

impl Room {
    /// Decides what `side` is to hear of the change from `before`, and of alerts that are still owed.
    /// `shown_before` is what their pages had shown before this event.
    pub(super) fn alert(
        &mut self,
        side: Side,
        before: &RoomState,
        shown_before: u32,
        now: Millis,
        orders: &mut Orders,
    ) {
        let is_looking = self
            .attention_of(side, now)
            .any(|attention| attention == Attention::Looking);
        let (shown, limits) = (self.shown_to(side), self.limits);
        let Some(record) = &mut self.record else {
            return;
        };
        let is_looking = is_looking
            || (record.club.as_ref()).is_some_and(|tie| now < tie.expected_until[side.index()]);
        let mut news = record.alert_for(side, before);
        if record.mover() == Some(side)
            && record
                .reminder_time(&limits)
                .is_some_and(|time| now >= time)
        {
            record.is_reminded = true;
            news = news.or(Some(Alert::LastDay));
        }
        let (is_stored_anyway, revision) = (record != before, record.revision + 1);
        let occupant = &record.occupants[side.index()];
        // A device that has taken over a seat gives its address some time later.
        let awaits_address =
            occupant.is_push_gone || (occupant.push.is_none() && !record.replaced.is_empty());
        let is_reachable = occupant.push.is_some() || awaits_address || occupant.inbox.is_some();
        let fresh = |alert| OwedAlert {
            alert,
            revision,
            due: now + limits.confirmation,
            failures: 0,
        };
        // A request that is withdrawn may have taken the place of a turn that is still untold.
        let still_owed = |owed: OwedAlert| {
            let mut alerts = [owed.alert, Alert::YourTurn, Alert::Ended].into_iter();
            let alert = alerts.find(|&alert| is_reachable && record.still_needs(side, alert))?;
            Some(OwedAlert { alert, ..owed })
        };
        let mut owed = news.map(fresh).or(occupant.owed).and_then(still_owed);
        // An open socket remembers for nothing what its page has shown, so that alone is not stored.
        owed.take_if(|owed| {
            shown.max(shown_before) >= owed.revision
                && (is_stored_anyway || shown < owed.revision || owed.failures > 0)
        });
        let due = owed.take_if(|owed| {
            shown < owed.revision && (now >= owed.due || (owed.failures == 0 && !is_looking))
        });
        let occupant = &mut record.occupants[side.index()];
        let kept = due.filter(|_| awaits_address).map(|due| OwedAlert {
            due: FOR_NEW_ADDRESS,
            failures: 1,
            ..due
        });
        occupant.owed = owed.or(kept);
        orders
            .pushes
            .extend(due.and_then(|due| record.push(side, due, before)));

        let is_waiting = owed.filter(|owed| owed.failures == 0 && shown < owed.revision);
        orders.timer = (orders.timer.into_iter())
            .chain(is_waiting.map(|owed| owed.due))
            .min();
        let has_lost_seat = record.seats[side.index()] != before.seats[side.index()];
        // A page that has shown something may have had no room to store it.
        let may_be_unsaved =
            shown < shown_before || matches!(news, Some(Alert::Ended | Alert::Left));
        let inbox = if has_lost_seat {
            &before.occupants[side.index()].inbox
        } else if due.is_some()
            || may_be_unsaved
            || (!is_looking && record.is_listed_otherwise(side, before))
        {
            &record.occupants[side.index()].inbox
        } else {
            &None
        };
        let revision = record.revision + u32::from(record != before);
        orders.inboxes.extend(
            inbox
                .clone()
                .map(|inbox| (inbox, (record.id.clone(), revision))),
        );
    }
}

impl RoomState {
    /// Forgets an address that is gone, or has the push tried again.
    pub(super) fn note_undelivered(
        &mut self,
        push: &Push,
        delivery: Delivery,
        limits: &Limits,
        now: Millis,
    ) {
        let occupant = &mut self.occupants[push.side.index()];
        let is_current =
            (occupant.push.as_ref()).is_some_and(|own| own.endpoint == push.to.endpoint);
        let wait = match delivery {
            Delivery::Gone if is_current => {
                (occupant.push, occupant.is_push_gone) = (None, true);
                FOR_NEW_ADDRESS
            }
            // The player has a new address by now.
            Delivery::Gone => 0,
            Delivery::Later(asked) => {
                asked.max(limits.push_retry << (2 * push.failures.min(MOST_RETRIES)))
            }
        };
        if push.failures < MOST_RETRIES {
            let (alert, failures) = (push.alert, push.failures + 1);
            occupant.owed.get_or_insert(OwedAlert {
                alert,
                revision: self.revision + 1,
                due: now.saturating_add(wait),
                failures,
            });
        }
    }

    /// When a push that failed is next to be tried.
    pub(super) fn retry_time(&self) -> Option<Millis> {
        let owed = self.occupants.iter().filter_map(|occupant| occupant.owed);
        owed.filter(|owed| owed.failures > 0)
            .map(|owed| owed.due)
            .min()
    }

    /// What `side` should hear of the change from `before`.
    fn alert_for(&self, side: Side, before: &RoomState) -> Option<Alert> {
        let is_new =
            |&alert: &Alert| self.still_needs(side, alert) && !before.still_needs(side, alert);
        if self.club.is_some() && before.club.is_none() {
            return Some(Alert::Booked);
        }
        if self.guests > before.guests && side == Side::South {
            return Some(Alert::Joined);
        }
        // A take-back can hand the turn to the one who had it.
        let is_turn_anew =
            self.mover() == Some(side) && self.take_backs.count != before.take_backs.count;
        [
            Alert::Left,
            Alert::Ended,
            Alert::WantsAnother,
            Alert::YourTurn,
            Alert::Asks,
        ]
        .into_iter()
        .find(is_new)
        .or(is_turn_anew.then_some(Alert::YourTurn))
    }

    fn still_needs(&self, side: Side, alert: Alert) -> bool {
        let other = side.other();
        match alert {
            Alert::Booked => self.ending.is_none(),
            Alert::Joined => self.has_guest(),
            Alert::YourTurn | Alert::LastDay => self.mover() == Some(side),
            Alert::Ended => self.ending.is_some(),
            Alert::WantsAnother => self.rematch[other.index()],
            Alert::Asks => {
                let is_for_friends_seat =
                    (self.seat_requests.open.as_ref()).is_some_and(|(_, wanted)| *wanted == other);
                self.take_backs.asker == Some(other) || is_for_friends_seat
            }
            Alert::Left => self.left[other.index()],
        }
    }

    /// Whether the table's row in this player's list has changed.
    fn is_listed_otherwise(&self, side: Side, before: &RoomState) -> bool {
        let row = |room: &RoomState| {
            let requests = (
                room.rematch,
                room.take_backs.asker,
                room.seat_requests.open.is_some(),
            );
            let game = (
                room.number,
                room.mover(),
                room.ending,
                room.clocks.is_some(),
            );
            (
                game,
                requests,
                room.left,
                room.has_guest(),
                room.occupants[side.index()].is_push_gone,
            )
        };
        let friend = side.other().index();
        row(self) != row(before) || self.occupants[friend].person != before.occupants[friend].person
    }

    fn push(&self, side: Side, owed: OwedAlert, before: &RoomState) -> Option<Push> {
        // A friend who has just left is no longer in the room.
        let name = |room: &RoomState| room.occupants[side.other().index()].person.name.clone();
        let friend = Some(name(self)).filter(|name| *name != Name::default());
        Some(Push {
            to: self.occupants[side.index()].push.clone()?,
            alert: owed.alert,
            friend: (self.pace != Pace::Quick).then(|| friend.unwrap_or_else(|| name(before))),
            room: self.code,
            side,
            ending: self.ending,
            failures: owed.failures,
        })
    }
}
