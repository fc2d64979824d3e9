//! The one object that holds the quick-match queue.

use protocol::{encode, lobby::Reply};
use referee::{
    Limits, Output,
    lobby::{Effect, Event, Waiter},
};
use worker::{
    DurableObject, Env, Error, Request, Response, Result, State, Stub, WebSocket,
    WebSocketIncomingMessage, durable_object,
};

use crate::{
    faults, gate, platform, room,
    sockets::{self, Sockets},
};

#[durable_object(websocket)]
pub struct Lobby {
    state: State,
    env: Env,
    limits: Limits,
}

type Loaded = (referee::lobby::Lobby, Sockets<Waiter>);

pub fn stub(env: &Env) -> Result<Stub> {
    env.durable_object("LOBBY")?.get_by_name("lobby")
}

impl DurableObject for Lobby {
    fn new(state: State, env: Env) -> Lobby {
        let limits = platform::limits(&env);
        Lobby { state, env, limits }
    }

    async fn fetch(&self, request: Request) -> Result<Response> {
        let client = Sockets::<Waiter>::accept(&self.state, &request)?;
        self.apply(self.load(None), Event::Opened).await;
        Response::from_websocket(client)
    }

    async fn websocket_message(
        &self,
        socket: WebSocket,
        message: WebSocketIncomingMessage,
    ) -> Result<()> {
        let frame = sockets::frame(&message);
        let mut loaded = self.load(Some(&socket));
        let mut is_admitted = false;
        if loaded.0.needs_gate(0, frame) {
            is_admitted = gate::admits(&self.env, loaded.1.address(0), gate::Attempt::Queue).await;
            // Other events ran while the gate was asked.
            loaded = self.load(Some(&socket));
        }
        let event = Event::Frame {
            from: 0,
            frame,
            is_admitted,
        };
        self.apply(loaded, event).await;
        Ok(())
    }

    async fn websocket_close(&self, socket: WebSocket, _: usize, _: String, _: bool) -> Result<()> {
        self.part(&socket).await
    }

    async fn websocket_error(&self, socket: WebSocket, _: Error) -> Result<()> {
        self.part(&socket).await
    }
}

impl Lobby {
    async fn part(&self, socket: &WebSocket) -> Result<()> {
        self.apply(self.load(Some(socket)), Event::Closed(0)).await;
        sockets::output(socket, &Output::Close);
        Ok(())
    }

    /// The lobby, with `first` as peer 0.
    fn load(&self, first: Option<&WebSocket>) -> Loaded {
        let sockets = Sockets::list(&self.state, first);
        let (peers, limits) = (sockets.peers(), self.limits);
        (referee::lobby::Lobby { peers, limits }, sockets)
    }

    async fn apply(&self, (mut lobby, mut sockets): Loaded, event: Event<'_>) {
        let effects = lobby.handle(event, platform::now());
        // A pair leaves the queue before its room is awaited, during which other events run.
        sockets.update(lobby.peers);
        for effect in effects {
            match effect {
                Effect::Socket(peer, output) => sockets.output(peer, &output),
                Effect::Pair(peers, tokens) => {
                    let news = match room::pair(&self.env, &tokens).await {
                        Ok(code) => Output::Send(encode(&Reply::Matched { code })),
                        Err(error) => {
                            Output::error(faults::report("no room was made for a match", &error))
                        }
                    };
                    for peer in peers {
                        sockets.output(peer, &news);
                        sockets.output(peer, &Output::Close);
                    }
                }
            }
        }
    }
}
