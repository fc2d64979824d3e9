//! The quick-match queue. It lives wholly in its sockets' state, and stores nothing.
//!
//! Whenever two browsers are waiting, the lobby calls the roll. It pairs two players only when each
//! has answered just now, and after the other came.

use protocol::{
    ErrorCode, Millis, Token, encode,
    lobby::{Reply, Request},
    version,
};
use serde::{Deserialize, Serialize};

use crate::{Frame, Limits, Output, Peer, peer::surplus_stranger};

pub struct Lobby {
    pub peers: Vec<Peer<Waiter>>,
    pub limits: Limits,
}

/// A socket's place in the queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiter {
    token: Token,
    browser: Token,
    entered: Millis,
    /// When it was sent a roll call that it has yet to answer.
    called: Option<Millis>,
    answered: Option<Millis>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A new peer has joined the list.
    Opened,
    /// `is_admitted` is the gate's answer if [`Lobby::needs_gate`], and otherwise ignored.
    Frame {
        from: usize,
        frame: Frame<'a>,
        is_admitted: bool,
    },
    Closed(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Socket(usize, Output),
    /// These two have left the queue. Make a room for their tokens, send each [`Reply::Matched`],
    /// and close their sockets.
    Pair([usize; 2], [Token; 2]),
}

impl Lobby {
    /// Whether the [`Gate`](crate::Gate) must be asked before this frame is handled.
    pub fn needs_gate(&self, from: usize, frame: Frame<'_>) -> bool {
        self.peers[from].is_stranger() && matches!(frame.parse(), Ok(Request::Enter { .. }))
    }

    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis) -> Vec<Effect> {
        let mut effects = Vec::new();
        match event {
            Event::Opened => {
                if let Some(peer) = surplus_stranger(&self.peers) {
                    self.dismiss(peer, ErrorCode::HelloFirst, &mut effects);
                }
            }
            Event::Closed(peer) => self.peers[peer].close(),
            Event::Frame { from, .. } if self.peers[from].is_closed => {}
            Event::Frame {
                from,
                frame,
                is_admitted,
            } => match self.receive(from, frame, is_admitted, now, &mut effects) {
                Ok(()) => self.seek_opponent(from, now, &mut effects),
                Err(code) if self.peers[from].survives(code) => {
                    effects.push(Effect::Socket(from, Output::error(code)));
                }
                Err(code) => self.dismiss(from, code, &mut effects),
            },
        }
        effects
    }

    fn receive(
        &mut self,
        from: usize,
        frame: Frame<'_>,
        is_admitted: bool,
        now: Millis,
        effects: &mut Vec<Effect>,
    ) -> Result<(), ErrorCode> {
        let peer = &mut self.peers[from];
        match (
            peer.read(frame, version::LOBBY, &self.limits, now)?,
            &mut peer.place,
        ) {
            (Request::Here {}, None) => return Err(ErrorCode::HelloFirst),
            (Request::Here {}, Some(waiter)) => {
                (waiter.called, waiter.answered) = (None, Some(now))
            }
            (Request::Enter { .. }, None) if !is_admitted => return Err(ErrorCode::RateLimited),
            (Request::Enter { token, browser }, place) => {
                *place = Some(Waiter {
                    token,
                    browser,
                    entered: place.as_ref().map_or(now, |waiter| waiter.entered),
                    called: None,
                    answered: None,
                });
                effects.push(send(from, &Reply::Queued {}));
            }
        }
        Ok(())
    }

    /// Pairs `seeker` with whoever has waited longest, or calls the roll so that it can.
    fn seek_opponent(&mut self, seeker: usize, now: Millis, effects: &mut Vec<Effect>) {
        let window = self.limits.roll_call;
        let is_overdue = |waiter: &Waiter| waiter.called.is_some_and(|time| now > time + window);
        for peer in 0..self.peers.len() {
            if self.peers[peer].place.as_ref().is_some_and(is_overdue) {
                self.dismiss(peer, ErrorCode::Unavailable, effects);
            }
        }
        let Some(me) = self.peers[seeker].place.clone() else {
            return;
        };
        let is_there_for = |waiter: &Waiter, other: &Waiter| {
            let is_fresh = |time| time >= other.entered && now <= time + window;
            waiter.answered.is_some_and(is_fresh)
        };
        let rivals = (self.peers.iter().enumerate())
            .filter_map(|(peer, state)| Some((peer, state.place.as_ref()?)))
            .filter(|(_, rival)| rival.browser != me.browser && rival.token != me.token);
        let opponent = (rivals.clone())
            .filter(|(_, rival)| is_there_for(rival, &me) && is_there_for(&me, rival))
            .min_by_key(|(_, rival)| rival.entered);
        if let Some((peer, rival)) = opponent {
            effects.push(Effect::Pair(
                [peer, seeker],
                [rival.token.clone(), me.token],
            ));
            self.peers[peer].close();
            self.peers[seeker].close();
            return;
        }
        let mut roll: Vec<usize> = rivals.map(|(peer, _)| peer).collect();
        if !roll.is_empty() && me.answered.is_none() {
            roll.push(seeker);
        }
        for peer in roll {
            if let Some(waiter @ Waiter { called: None, .. }) = &mut self.peers[peer].place {
                waiter.called = Some(now);
                effects.push(send(peer, &Reply::RollCall {}));
            }
        }
    }

    fn dismiss(&mut self, peer: usize, code: ErrorCode, effects: &mut Vec<Effect>) {
        self.peers[peer].close();
        effects.push(Effect::Socket(peer, Output::error(code)));
        effects.push(Effect::Socket(peer, Output::Close));
    }
}

fn send(peer: usize, reply: &Reply) -> Effect {
    Effect::Socket(peer, Output::Send(encode(reply)))
}
