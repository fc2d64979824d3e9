//! The object behind one club.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures_util::future::{FutureExt, join_all};
use protocol::{decode, encode};
use push::Notification;
use referee::{
    Frame, Limits, Output,
    calls::Booking,
    club::{ClubState, Event, Visitor},
};
use worker::{
    DurableObject, Env, Error, Request, Response, Result, State, WebSocket,
    WebSocketIncomingMessage, durable_object,
};

use crate::{
    calls::{self, REPORT_PATH},
    faults,
    gate::{self, Attempt},
    platform, pushing,
    record::StoredRecord,
    sockets::{self, Sockets},
};

#[durable_object]
pub struct Club {
    host: Rc<ClubHost>,
}

/// Shared with the work that outlasts an event: bookings and pushes.
struct ClubHost {
    state: State,
    env: Env,
    limits: Limits,
    record: StoredRecord<ClubState>,
    has_read_alarm: Cell<bool>,
    calling: RefCell<Vec<u32>>,
}

type Loaded = (referee::club::Club, Sockets<Visitor>);

impl DurableObject for Club {
    fn new(state: State, env: Env) -> Club {
        let host = Rc::new(ClubHost {
            limits: platform::limits(&env),
            record: StoredRecord::new(state.storage(), "club", ClubState::parse),
            state,
            env,
            has_read_alarm: Cell::default(),
            calling: RefCell::default(),
        });
        Club { host }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        if request.path() == REPORT_PATH {
            let report = decode(&request.text().await?).ok_or("the room sent no report")?;
            self.host.handle(None, Event::Report(report)).await?;
            return Response::ok(encode(&()));
        }
        let client = Sockets::<Visitor>::accept(&self.host.state, &request)?;
        self.host.handle(None, Event::Opened).await?;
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
        if let Err(error) = self.host.handle(None, Event::Alarm).await {
            faults::report("an alarm failed", &error);
            self.host
                .record
                .retry_alarm(self.host.limits.table_life)
                .await?;
        }
        Response::empty()
    }
}

impl ClubHost {
    async fn receive(self: &Rc<Self>, socket: &WebSocket, frame: Frame<'_>) -> Result<()> {
        let mut loaded = self.load(Some(socket)).await?;
        let mut is_admitted = false;
        if loaded.0.needs_gate(0, frame) {
            let attempt = Attempt::at_code(loaded.0.is_wrong_code(frame));
            is_admitted = gate::admits(&self.env, loaded.1.address(0), attempt).await;
            // Other events ran while the gate was asked.
            loaded = self.load(Some(socket)).await?;
        }
        let site = &loaded.1.site(0).to_owned();
        self.apply(
            loaded,
            Event::Frame {
                from: 0,
                frame,
                is_admitted,
                site,
            },
        )
        .await
    }

    async fn part(self: &Rc<Self>, socket: &WebSocket) -> Result<()> {
        let handled = self.handle(Some(socket), Event::Closed(0)).await;
        // The platform does not answer a hibernating socket's close frame by itself.
        sockets::output(socket, &Output::Close);
        handled
    }

    async fn handle(self: &Rc<Self>, first: Option<&WebSocket>, event: Event<'_>) -> Result<()> {
        self.apply(self.load(first).await?, event).await
    }

    /// The club, with `first` as peer 0.
    async fn load(&self, first: Option<&WebSocket>) -> Result<Loaded> {
        if !self.has_read_alarm.get() {
            self.record.read_alarm().await?;
            self.has_read_alarm.set(true);
        }
        let record = self.record.read().await?;
        let sockets = Sockets::list(&self.state, first);
        let club = referee::club::Club {
            record,
            alarm: self.record.alarm(),
            calling: self.calling.borrow().clone(),
            peers: sockets.peers(),
            limits: self.limits,
        };
        Ok((club, sockets))
    }

    /// It awaits nothing but storage, so no other event comes between loading and sending.
    async fn apply(
        self: &Rc<Self>,
        (mut club, mut sockets): Loaded,
        event: Event<'_>,
    ) -> Result<()> {
        let orders = club.handle(event, platform::now(), platform::random_bytes()?);
        sockets.update(club.peers);
        let output = |peer, what: &Output| sockets.output(peer, what);
        self.record
            .carry_out(orders.effects, club.record, output)
            .await?;
        self.calling.replace(club.calling);
        if !orders.bookings.is_empty() {
            self.state
                .wait_until(self.clone().book(orders.bookings).boxed_local());
        }
        for push in orders.pushes {
            let env = self.env.clone();
            self.state.wait_until(async move {
                _ = pushing::send(&env, &Notification::of_knock(&push)).await
            });
        }
        Ok(())
    }

    async fn book(self: Rc<Self>, bookings: Vec<Booking>) {
        let answers = join_all(
            bookings
                .iter()
                .map(|booking| calls::book(&self.env, booking)),
        )
        .await;
        let heard = |answer: Result<_>| {
            answer
                .inspect_err(|error| _ = faults::report("a room did not answer", error))
                .ok()
        };
        let numbers: Vec<_> = bookings
            .iter()
            .map(|booking| booking.table.number)
            .collect();
        let answers = bookings
            .into_iter()
            .zip(answers.into_iter().map(heard))
            .collect();
        if let Err(error) = self.handle(None, Event::Booked(answers)).await {
            faults::report("a club's bookings failed", &error);
            self.calling
                .borrow_mut()
                .retain(|number| !numbers.contains(number));
        }
    }
}
