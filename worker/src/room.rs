//! The object behind one room code.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use futures_util::future::{AbortHandle, FutureExt, abortable};
use protocol::{
    Millis, RoomCode, Token, decode, encode,
    sync::{Answer, Profile, SeatQuery},
};
use push::Notification;
use referee::{
    Frame, Limits, Output,
    calls::{Booking, Report},
    room::{Event, Orders, RoomState, Visitor},
};
use worker::{
    Delay, DurableObject, Env, Error, Method, Request, Response, Result, State, WebSocket,
    WebSocketIncomingMessage, console_log, durable_object,
};

use crate::{
    calls::{self, BOOKING_PATH},
    faults::{self, failure},
    gate::{self, Attempt},
    http, inbox, platform, pushing,
    record::StoredRecord,
    sockets::{self, Sockets},
};

/// Only our own code can reach these paths, since the Worker forwards none but those under `/api/`.
const PAIR_PATH: &str = "/pair";
const SYNC_PATH: &str = "/sync";

#[durable_object]
pub struct Room {
    host: Rc<RoomHost>,
}

/// Shared with the work that outlasts an event: pushes, and the wait for a page's confirmation.
struct RoomHost {
    state: State,
    env: Env,
    limits: Limits,
    record: StoredRecord<RoomState>,
    /// Whether a report is on its way to the room's club.
    is_reporting: Cell<bool>,
    has_caught_up: Cell<bool>,
    /// The timer that is running, and when it ends.
    timer: RefCell<Option<(Millis, AbortHandle)>>,
}

type Loaded = (referee::room::Room, Sockets<Visitor>);

/// Makes a quick match's room under a free code.
pub async fn pair(env: &Env, tokens: &[Token; 2]) -> Result<RoomCode> {
    for _ in 0..8 {
        let code = RoomCode::generate(platform::random()?);
        let request = http::call(Method::Post, PAIR_PATH, encode(tokens))?;
        let response = calls::room(env, code)?.fetch_with_request(request).await?;
        if response.status_code() == 201 {
            return Ok(code);
        }
    }
    Err(failure("found no free room code"))
}

pub async fn sync(env: &Env, seat: &SeatQuery, profile: &Profile) -> Result<Answer> {
    let request = http::call(Method::Post, SYNC_PATH, encode(&(seat, profile)))?;
    let text = calls::room(env, seat.code)?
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
        let host = Rc::new(RoomHost {
            limits: platform::limits(&env),
            record: StoredRecord::new(state.storage(), "room", RoomState::parse),
            state,
            env,
            is_reporting: Cell::default(),
            has_caught_up: Cell::default(),
            timer: RefCell::default(),
        });
        Room { host }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        let host = &self.host;
        host.catch_up().await?;
        if request.path() == PAIR_PATH {
            let tokens = decode(&request.text().await?).ok_or("the lobby sent no tokens")?;
            let loaded = host.load(None).await?;
            let status = if loaded.0.record.is_none() { 201 } else { 409 };
            host.apply(loaded, Event::Pair(tokens)).await?;
            return Ok(Response::empty()?.with_status(status));
        }
        if request.path() == SYNC_PATH {
            let (seat, profile): (SeatQuery, Profile) =
                decode(&request.text().await?).ok_or("no seat was sent")?;
            let (mut room, sockets) = host.load(None).await?;
            let (answer, orders) = room.sync(&seat, &profile, platform::now());
            host.carry_out((room, sockets), orders, Some(seat.code))
                .await?;
            return Response::ok(encode(&answer));
        }
        if request.path() == BOOKING_PATH {
            let booking: Booking =
                decode(&request.text().await?).ok_or("the club sent no booking")?;
            let (mut room, sockets) = host.load(None).await?;
            let (answer, orders) = room.book(&booking, platform::now(), platform::random()?);
            host.carry_out((room, sockets), orders, None).await?;
            return Response::ok(encode(&answer));
        }
        let client = Sockets::<Visitor>::accept(&host.state, &request)?;
        host.report(Event::Opened).await?;
        Response::from_websocket(client)
    }

    async fn websocket_message(
        &self,
        socket: WebSocket,
        message: WebSocketIncomingMessage,
    ) -> Result<()> {
        if let Err(error) = self.host.receive(&socket, sockets::frame(&message)).await {
            sockets::dismiss(&socket, faults::report("a message failed", &error));
        }
        Ok(())
    }

    async fn websocket_close(&self, socket: WebSocket, _: usize, _: String, _: bool) -> Result<()> {
        self.host.part(&socket).await
    }

    async fn websocket_error(&self, socket: WebSocket, _: Error) -> Result<()> {
        self.host.part(&socket).await
    }

    async fn alarm(&self) -> Result<Response> {
        let host = &self.host;
        host.has_caught_up.set(true);
        if let Err(error) = host.report(Event::Alarm).await {
            faults::report("an alarm failed", &error);
            host.record.retry_alarm(host.limits.table_life).await?;
        }
        Response::empty()
    }
}

impl RoomHost {
    /// For an event that comes from no socket.
    async fn report(self: &Rc<Self>, event: Event<'_>) -> Result<()> {
        self.apply(self.load(None).await?, event).await
    }

    /// Reads the alarm, and ends a room that has expired before a visit can renew it. The next event
    /// sets an alarm that was lost.
    async fn catch_up(self: &Rc<Self>) -> Result<()> {
        if !self.has_caught_up.get() {
            self.record.read_alarm().await?;
            if self.load(None).await?.0.has_expired(platform::now()) {
                self.report(Event::Alarm).await?;
            }
            self.has_caught_up.set(true);
        }
        Ok(())
    }

    async fn receive(self: &Rc<Self>, socket: &WebSocket, frame: Frame<'_>) -> Result<()> {
        self.catch_up().await?;
        let mut loaded = self.load(Some(socket)).await?;
        let mut is_admitted = false;
        if loaded.0.needs_gate(0, frame) {
            let attempt = Attempt::at_code(loaded.0.is_wrong_code(frame));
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

    async fn part(self: &Rc<Self>, socket: &WebSocket) -> Result<()> {
        let applied = async {
            self.catch_up().await?;
            self.apply(self.load(Some(socket)).await?, Event::Closed(0))
                .await
        }
        .await;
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
            alarm: self.record.alarm(),
            peers: sockets.peers(),
            limits: self.limits,
        };
        Ok((room, sockets))
    }

    /// It awaits nothing but storage, so no other event comes between loading and sending.
    async fn apply(self: &Rc<Self>, (mut room, sockets): Loaded, event: Event<'_>) -> Result<()> {
        // Only a new room needs entropy, and asking for it would slow every move.
        let random = room
            .record
            .as_ref()
            .map_or_else(platform::random, |_| Ok(0))?;
        let orders = room.handle(event, platform::now(), random);
        let code = sockets.room_code();
        self.carry_out((room, sockets), orders, code).await
    }

    async fn carry_out(
        self: &Rc<Self>,
        (room, mut sockets): Loaded,
        orders: Orders,
        code: Option<RoomCode>,
    ) -> Result<()> {
        sockets.update(room.peers);
        let output = |peer, what: &Output| sockets.output(peer, what);
        self.record
            .carry_out(orders.effects, room.record, output)
            .await?;
        if orders.has_begun {
            console_log!("game begun");
        }
        self.set_timer(orders.timer);
        // The event ends without these, so a slow push service holds up no later move.
        for push in orders.pushes {
            if let Some(code) = push.room.or(code) {
                self.later(|host| async move {
                    match pushing::send(&host.env, &Notification::of_room(&push, code)).await {
                        Some(delivery) => host.report(Event::Undelivered(push, delivery)).await,
                        None => Ok(()),
                    }
                });
            }
        }
        for (id, change) in orders.inboxes {
            self.later(|host| async move { inbox::tell(&host.env, &id, &change).map(Ok).await });
        }
        if let Some(report) = orders.report.filter(|_| !self.is_reporting.replace(true)) {
            self.later(|host| host.tell_club(report));
        }
        Ok(())
    }

    /// If this fails, the room's alarm or its next event brings the report again.
    async fn tell_club(self: Rc<Self>, report: Report) -> Result<()> {
        let called = calls::report(&self.env, &report).await;
        self.is_reporting.set(false);
        called?;
        self.report(Event::Reported(report.progress)).await
    }

    /// A running timer keeps the object awake, so it is cancelled as soon as it is not needed.
    fn set_timer(self: &Rc<Self>, time: Option<Millis>) {
        let mut timer = self.timer.borrow_mut();
        if let Some((_, needless)) = timer.take_if(|(running, _)| Some(*running) != time) {
            needless.abort();
        }
        if let Some(time) = time.filter(|_| timer.is_none()) {
            let wait = Duration::from_millis(time.saturating_sub(platform::now()));
            let (ringing, handle) = abortable(Delay::from(wait));
            *timer = Some((time, handle));
            self.later(|host| async move {
                if ringing.await.is_err() {
                    return Ok(());
                }
                host.timer.take();
                host.report(Event::Timer).await
            });
        }
    }

    fn later<Work: Future<Output = Result<()>> + 'static>(
        self: &Rc<Self>,
        work: impl FnOnce(Rc<Self>) -> Work,
    ) {
        let work = work(self.clone()).boxed_local();
        self.state.wait_until(async {
            if let Err(error) = work.await {
                faults::report("a room's later work failed", &error);
            }
        });
    }
}
