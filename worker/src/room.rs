//! The object behind one room code.

use std::{cell::Cell, rc::Rc, time::Duration};

use protocol::{
    Millis, RoomCode, Token, decode, encode, quota,
    sync::{Answer, Profile, SeatQuery},
};
use referee::{
    Frame, Limits, Output,
    room::{Effect, Event, Outcome, Push, Visitor},
};
use worker::{
    DurableObject, Env, Error, Method, Request, Response, Result, State, Stub, WebSocket,
    WebSocketIncomingMessage, console_log, durable_object,
};

use crate::{
    faults::{self, failure},
    gate::{self, Attempt},
    http, platform, pushing,
    record::StoredRecord,
    sockets::{self, Sockets},
};

/// Only our own code can reach these paths, since the Worker forwards none but those under `/api/`.
const PAIR_PATH: &str = "/pair";
const SYNC_PATH: &str = "/sync";

/// A failed alarm is tried this often within a table's life, which by default is daily. A record
/// that nothing could read in all that time is deleted.
const RETRIES: u32 = 60;

#[durable_object]
pub struct Room {
    state: State,
    env: Env,
    limits: Limits,
    record: Rc<StoredRecord>,
    /// Whether the alarm has been checked since the object was built.
    has_caught_up: Cell<bool>,
}

type Loaded = (referee::room::Room, Sockets<Visitor>);

pub fn stub(env: &Env, code: RoomCode) -> Result<Stub> {
    env.durable_object("ROOM")?.get_by_name(code.as_str())
}

/// Makes a quick match's room under a free code.
pub async fn pair(env: &Env, tokens: &[Token; 2]) -> Result<RoomCode> {
    for _ in 0..8 {
        let code = RoomCode::generate(platform::random()?);
        let request = http::call(Method::Post, PAIR_PATH, encode(tokens))?;
        let response = stub(env, code)?.fetch_with_request(request).await?;
        if response.status_code() == 201 {
            return Ok(code);
        }
    }
    Err(failure("found no free room code"))
}

pub async fn sync(env: &Env, seat: &SeatQuery, profile: &Profile) -> Result<Answer> {
    let request = http::call(Method::Post, SYNC_PATH, encode(&(seat, profile)))?;
    let text = stub(env, seat.code)?
        .fetch_with_request(request)
        .await?
        .text()
        .await?;
    decode(&text).ok_or(failure("its answer cannot be read"))
}

impl DurableObject for Room {
    fn new(state: State, env: Env) -> Room {
        if env.var("LOG_WAKING").is_ok() {
            console_log!("woke room {}", state.id());
        }
        let limits = platform::limits(&env);
        let record = Rc::new(StoredRecord::new(state.storage()));
        Room {
            state,
            env,
            limits,
            record,
            has_caught_up: Cell::new(false),
        }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        self.catch_up().await?;
        if request.path() == PAIR_PATH {
            let tokens = decode(&request.text().await?).ok_or("the lobby sent no tokens")?;
            let loaded = self.load(None).await?;
            let status = if loaded.0.record.is_none() { 201 } else { 409 };
            self.apply(loaded, Event::Pair(tokens)).await?;
            return Ok(Response::empty()?.with_status(status));
        }
        if request.path() == SYNC_PATH {
            let (seat, profile): (SeatQuery, Profile) =
                decode(&request.text().await?).ok_or("no seat was sent")?;
            let (mut room, sockets) = self.load(None).await?;
            let (answer, outcome) = room.sync(&seat, &profile, platform::now());
            self.carry_out((room, sockets), outcome, Some(seat.code))
                .await?;
            return Response::ok(encode(&answer));
        }
        let client = Sockets::<Visitor>::accept(&self.state, &request)?;
        self.apply(self.load(None).await?, Event::Opened).await?;
        Response::from_websocket(client)
    }

    async fn websocket_message(
        &self,
        socket: WebSocket,
        message: WebSocketIncomingMessage,
    ) -> Result<()> {
        if let Err(error) = self.receive(&socket, sockets::frame(&message)).await {
            sockets::dismiss(&socket, faults::report("a message failed", &error));
        }
        Ok(())
    }

    async fn websocket_close(&self, socket: WebSocket, _: usize, _: String, _: bool) -> Result<()> {
        self.part(&socket).await
    }

    async fn websocket_error(&self, socket: WebSocket, _: Error) -> Result<()> {
        self.part(&socket).await
    }

    /// The platform gives up on an alarm that has failed six times, so a failure sets a new one.
    async fn alarm(&self) -> Result<Response> {
        if let Err(error) = self.mind_expiry().await {
            faults::report("an alarm failed", &error);
            let record = &self.record;
            if record.read().await.is_err() && record.count_failed_read().await? > RETRIES {
                record.erase().await?;
            } else {
                let wait = self.limits.table_life / Millis::from(RETRIES);
                self.set_alarm(platform::now() + wait).await?;
            }
        }
        Response::empty()
    }
}

impl Room {
    async fn mind_expiry(&self) -> Result<()> {
        self.apply(self.load(None).await?, Event::Alarm).await
    }

    /// Does the work of an alarm that is lost or has yet to ring, before a visit can renew the room.
    async fn catch_up(&self) -> Result<()> {
        if !self.has_caught_up.get() {
            let (room, _) = self.load(None).await?;
            let is_lost =
                room.record.is_some() && self.state.storage().get_alarm().await?.is_none();
            if is_lost || room.has_expired(platform::now()) {
                self.mind_expiry().await?;
            }
            self.has_caught_up.set(true);
        }
        Ok(())
    }

    async fn set_alarm(&self, due: Millis) -> Result<()> {
        let now = platform::now();
        let wait = quota::alarm_time(due, now).saturating_sub(now);
        (self.state.storage())
            .set_alarm(Duration::from_millis(wait))
            .await
    }

    async fn receive(&self, socket: &WebSocket, frame: Frame<'_>) -> Result<()> {
        let mut loaded = self.load(Some(socket)).await?;
        let mut is_admitted = false;
        if loaded.0.needs_gate(0, frame) {
            let attempt = if loaded.0.is_wrong_code(frame) {
                Attempt::WrongCode
            } else {
                Attempt::Room
            };
            is_admitted = gate::admits(&self.env, loaded.1.address(0), attempt).await;
            // Other events ran while the gate was asked.
            loaded = self.load(Some(socket)).await?;
        }
        let event = Event::Frame {
            from: 0,
            frame,
            is_admitted,
        };
        self.apply(loaded, event).await
    }

    async fn part(&self, socket: &WebSocket) -> Result<()> {
        let loaded = self.load(Some(socket)).await;
        let applied = async { self.apply(loaded?, Event::Closed(0)).await }.await;
        // The platform does not answer a hibernating socket's close frame by itself.
        sockets::output(socket, &Output::Close);
        applied
    }

    /// The room, with `first` as peer 0.
    async fn load(&self, first: Option<&WebSocket>) -> Result<Loaded> {
        let record = self.record.read().await?;
        let sockets = Sockets::list(&self.state, first);
        let room = referee::room::Room {
            record,
            peers: sockets.peers(),
            limits: self.limits,
        };
        Ok((room, sockets))
    }

    /// It awaits nothing but storage, so no other event comes between loading and sending.
    async fn apply(&self, (mut room, sockets): Loaded, event: Event<'_>) -> Result<()> {
        // Only a new room needs entropy, and asking for it would slow every move.
        let random = room
            .record
            .as_ref()
            .map_or_else(platform::random, |_| Ok(0))?;
        let outcome = room.react_to(event, platform::now(), random);
        let code = sockets.room_code();
        self.carry_out((room, sockets), outcome, code).await
    }

    async fn carry_out(
        &self,
        (room, mut sockets): Loaded,
        outcome: Outcome,
        code: Option<RoomCode>,
    ) -> Result<()> {
        sockets.update(room.peers);
        let mut record = room.record;
        for effect in outcome.effects {
            match effect {
                Effect::Store(text) => self.record.write(text, record.take()).await?,
                Effect::Erase => self.record.erase().await?,
                Effect::SetAlarm(time) => self.set_alarm(time).await?,
                Effect::Socket(peer, output) => sockets.output(peer, &output),
            }
        }
        if outcome.has_begun {
            console_log!("game begun");
        }
        for (push, code) in outcome
            .pushes
            .into_iter()
            .filter_map(|push| Some((push, code?)))
        {
            let (env, stored) = (self.env.clone(), self.record.clone());
            // The event ends without it, so a slow push service holds up no later move.
            self.state.wait_until(async move {
                if let Err(error) = deliver(&env, &stored, &push, code).await {
                    faults::report("a push failed", &error);
                }
            });
        }
        Ok(())
    }
}

/// Forgets an address that is gone.
async fn deliver(env: &Env, stored: &StoredRecord, push: &Push, code: RoomCode) -> Result<()> {
    if !pushing::send(env, push, code).await?
        && let Some(mut record) = stored.read().await?
    {
        record.unsubscribe(&push.to);
        stored.write(record.to_text(), Some(record)).await?;
    }
    Ok(())
}
