//! What a club does with each event and request.

use protocol::{
    ErrorCode, Millis, Token,
    club::{MemberId, Reply, Request},
    encode, version,
};
use rand::Rng;

use super::{
    handling::Handling,
    sockets::{Club, Event, Orders},
};
use crate::{Frame, Output, peer::surplus_stranger};

impl Club {
    /// `random` must be secret and fresh. It draws codes and lots.
    #[must_use]
    pub fn handle(&mut self, event: Event<'_>, now: Millis, random: [u8; 32]) -> Orders {
        self.alarm.take_if(|_| matches!(event, Event::Alarm));
        let mut handling = Handling::begin(self, now, random);
        handling.run(event);
        handling.conclude()
    }
}

impl Handling<'_> {
    fn run(&mut self, event: Event<'_>) {
        match event {
            Event::Opened => {
                if let Some(peer) = surplus_stranger(&self.club.peers) {
                    self.dismiss(peer, ErrorCode::HelloFirst);
                }
            }
            Event::Frame { from, .. } if self.club.peers[from].is_closed => {}
            Event::Frame {
                from,
                frame,
                is_admitted,
                site,
            } => {
                if let Err(code) = self.receive(from, frame, is_admitted, site) {
                    self.dismiss(from, code);
                }
            }
            Event::Closed(peer) => self.club.peers[peer].close(),
            Event::Alarm => {}
            Event::Report(report) => {
                if let Some(record) = &mut self.club.record {
                    record.hear_report(report, self.now);
                }
            }
            Event::Booked(answers) => {
                for (booking, answer) in answers {
                    self.club
                        .calling
                        .retain(|&number| number != booking.table.number);
                    match self.club.record.as_mut().zip(answer) {
                        Some((record, answer)) => {
                            record.hear_answer(&booking, answer, &mut self.random)
                        }
                        None => self.has_failed_call = true,
                    }
                }
            }
        }
    }

    /// An error closes the socket.
    fn receive(
        &mut self,
        from: usize,
        frame: Frame<'_>,
        is_admitted: bool,
        site: &str,
    ) -> Result<(), ErrorCode> {
        let peer = &mut self.club.peers[from];
        let request: Request = match peer.read(frame, version::ROOM, &self.club.limits, self.now) {
            // It may be a deed of a later version, whose sender waits for an answer.
            Err(code) if peer.survives(code) => {
                self.output(from, Output::error(code));
                self.owed_reply = Some((from, true));
                return Ok(());
            }
            read => read?,
        };
        self.owed_reply = Some((from, request.is_deed()));
        match (request, &mut peer.place) {
            (Request::Enter { ticket, stance }, None) => {
                self.enter(from, &ticket, stance, is_admitted)?
            }
            (_, None) => return Err(ErrorCode::HelloFirst),
            (Request::Look(stance), Some(visitor)) if stance != visitor.stance => {
                (visitor.stance, visitor.since) = (stance, self.now)
            }
            (request, Some(visitor)) if request.is_deed() => {
                let token = visitor.token.clone();
                if let Err(code) = self.obey(from, token, request, site) {
                    self.output(from, Output::error(code));
                }
            }
            (_, Some(_)) => {}
        }
        Ok(())
    }

    fn obey(
        &mut self,
        from: usize,
        token: Token,
        request: Request,
        site: &str,
    ) -> Result<(), ErrorCode> {
        if let Request::Join(person) = request {
            return self.join(token, person);
        }
        let (now, random) = (self.now, self.random.next_u64());
        let record = self.record()?;
        let member = (record
            .members
            .iter_mut()
            .find(|member| member.token == token))
        .ok_or(ErrorCode::NotAllowed)?;
        let (id, is_organiser) = (member.id, member.is_organiser);
        match request {
            Request::Reach { mut push, stamp } => {
                push.iter_mut().for_each(|push| push.site = site.into());
                (member.push, member.push_stamp) = (push, stamp);
            }
            Request::SitOut { sits_out } => member.sits_out = sits_out,
            Request::Offer { to } => record.offer(id, to, now, random)?,
            Request::Recall { place } => {
                let game = record.games.iter().rfind(|game| game.place == Some(place));
                let reply = Reply::Game(game.ok_or(ErrorCode::UnknownGame)?.clone());
                self.output(from, Output::Send(encode(&reply)));
            }
            request if is_organiser => self.obey_organiser(id, request, random)?,
            _ => return Err(ErrorCode::NotAllowed),
        }
        Ok(())
    }

    fn obey_organiser(
        &mut self,
        organiser: MemberId,
        request: Request,
        random: u64,
    ) -> Result<(), ErrorCode> {
        let (now, limits) = (self.now, self.club.limits);
        let here = self.club.members_who(now, |stance| stance.focus.is_here());
        let record = self.record()?;
        match request {
            Request::StartRound { after, with_absent } => {
                let is_paired = |id: &MemberId| with_absent || here.contains(id);
                let playing = record.members.iter().filter(|member| !member.sits_out);
                let players: Vec<_> = playing.map(|member| member.id).filter(is_paired).collect();
                record.start_round(after, &players, now, random)?
            }
            Request::EndRound { round } => record.end_round(round, now),
            Request::SetScore { place, score } => record.overrule(place, score, now)?,
            Request::Finish { round } => record.finish(round, now),
            Request::LetIn { knock, place_of } if place_of != Some(organiser) => {
                record.let_in(knock, place_of, now)?
            }
            Request::TurnAway { knock } => record.turn_away(knock),
            Request::Rename { member, name } => record.rename(member, name, now)?,
            Request::Remove { member } if member != organiser => record.expel(member, now),
            Request::Appoint {
                member,
                is_organiser,
            } => record.appoint(member, is_organiser)?,
            Request::OpenDoor { is_open: true } => record.open_door(&limits, now),
            Request::OpenDoor { is_open: false } => record.open_until = 0,
            Request::ChangeLink { from } => {
                if record.change_link(from, random) {
                    self.dismiss_outsiders();
                }
            }
            Request::Close {} => record.close(now),
            _ => return Err(ErrorCode::NotAllowed),
        }
        Ok(())
    }
}
