//! The one copy of a table's state on the page, whether or not its socket is open.

use std::rc::Rc;

use super::{Notice, table::Table};
use crate::{
    Millis,
    room::{Request, Snapshot},
    sync::MAX_REQUESTS,
};

#[derive(Default)]
pub(super) struct TableState {
    /// The server's last word, and when it came.
    pub latest: Option<(Snapshot, Millis)>,
    /// What the player has done that no snapshot has settled yet.
    pub pending: Vec<Request>,
    /// `latest`, with `pending` applied.
    pub table: Option<Rc<Table>>,
    /// What the player is to be told.
    pub notices: Vec<Notice>,
}

impl TableState {
    /// Takes in the server's word, and returns whether it was sound and not outdated.
    pub fn adopt(&mut self, mut snapshot: Snapshot, seen_at: Millis, now: Millis) -> bool {
        if let Some((known, _)) = &self.latest {
            if snapshot.revision < known.revision {
                return false;
            }
            // The room forgets a player who leaves, but their friend still knows who it was.
            for seat in (0..2).filter(|&seat| snapshot.left[seat]) {
                snapshot.people[seat] = known.people[seat].clone();
            }
        }
        let Some(table) = Table::new(&snapshot, seen_at) else {
            return false;
        };
        self.latest = Some((snapshot, seen_at));
        self.reconcile(table, now);
        true
    }

    /// Shows a request as made and keeps it, if the table allows it. Returns whether it did.
    pub fn request(&mut self, request: Request, now: Millis) -> bool {
        let is_new = self.pending.last() != Some(&request) && self.pending.len() < MAX_REQUESTS;
        let Some(table) = self.table.as_mut().filter(|_| is_new).map(Rc::make_mut) else {
            return false;
        };
        if !table.anticipate(&request, now) {
            self.notices
                .extend(table.has_overtaken(&request).then_some(Notice::Overtaken));
            return false;
        }
        self.pending.push(request);
        true
    }

    /// Forgets these requests, and shows the table without them.
    pub fn give_up(&mut self, is_meant: impl Fn(&Request) -> bool, now: Millis) {
        let dropped: Vec<_> = self
            .pending
            .extract_if(.., |request| is_meant(request))
            .collect();
        if dropped.iter().any(|request| request.as_move().is_some()) {
            self.notices.push(Notice::MoveRefused);
        }
        if let Some((snapshot, time)) = self.latest.as_ref().filter(|_| !dropped.is_empty())
            && let Some(table) = Table::new(snapshot, *time)
        {
            self.reconcile(table, now);
        }
    }

    /// Shows the server's table with the requests that still make sense, and forgets the others.
    fn reconcile(&mut self, mut table: Table, now: Millis) {
        let (mut is_refused, mut is_overtaken) = (false, false);
        self.pending.retain(|request| match *request {
            _ if is_parting_word(request, &table) => true,
            Request::Sow { sent, .. } => {
                let is_stored = sent.game == table.facts.game
                    && table.side.is_some_and(|me| sent.is_in(&table.game, me));
                let is_kept = !is_stored && !is_refused && table.anticipate(request, now);
                is_refused |= !is_stored && !is_kept;
                is_kept
            }
            _ => {
                let is_kept = table.anticipate(request, now);
                is_overtaken |= !is_kept && table.has_overtaken(request);
                is_kept
            }
        });
        self.table = Some(Rc::new(table));
        self.notices
            .extend(is_refused.then_some(Notice::MoveRefused));
        self.notices
            .extend(is_overtaken.then_some(Notice::Overtaken));
    }
}

/// Whether the request was made on this device before its seat moved to another. The room takes such
/// requests over HTTP, and not from a watcher's socket.
pub(super) fn is_parting_word(request: &Request, table: &Table) -> bool {
    table.facts.is_replaced && !matches!(request, Request::AskSeat { .. })
}
