//! The object behind one player's inbox.

use protocol::{
    decode, encode,
    inbox::{Change, InboxId},
};
use referee::{
    Limits, Output,
    inbox::{Effect, Event, Listener},
};
use worker::{
    DurableObject, Env, Error, Method, Request, Response, Result, State, Stub, WebSocket,
    WebSocketIncomingMessage, durable_object,
};

use crate::{
    faults, http, platform,
    sockets::{self, Sockets},
};

const KEY: &str = "inbox";
/// Only our own code can reach this path, since the Worker forwards none but those under `/api/`.
const CHANGED_PATH: &str = "/changed";
const TRIES: u32 = 3;

#[durable_object]
pub struct Inbox {
    state: State,
    limits: Limits,
}

pub fn stub(env: &Env, id: &InboxId) -> Result<Stub> {
    env.durable_object("INBOX")?.get_by_name(id.as_str())
}

/// If every try fails, the player's page learns of the change from a push, or within a day by asking.
pub async fn tell(env: &Env, id: &InboxId, change: &Change) {
    let call = || async {
        let request = http::call(Method::Post, CHANGED_PATH, encode(change))?;
        stub(env, id)?.fetch_with_request(request).await
    };
    for _ in 0..TRIES {
        match call().await {
            Ok(_) => return,
            Err(error) => _ = faults::report("an inbox did not answer", &error),
        }
    }
}

impl DurableObject for Inbox {
    fn new(state: State, env: Env) -> Inbox {
        let limits = platform::limits(&env);
        Inbox { state, limits }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        if request.path() == CHANGED_PATH {
            let change = decode(&request.text().await?).ok_or("the room sent no change")?;
            self.apply(None, Event::Changed(change)).await?;
            return Response::empty();
        }
        let client = Sockets::<Listener>::accept(&self.state, &request)?;
        self.apply(None, Event::Opened).await?;
        Response::from_websocket(client)
    }

    async fn websocket_message(
        &self,
        socket: WebSocket,
        message: WebSocketIncomingMessage,
    ) -> Result<()> {
        let frame = sockets::frame(&message);
        if let Err(error) = self
            .apply(Some(&socket), Event::Frame { from: 0, frame })
            .await
        {
            sockets::dismiss(&socket, faults::report("a message failed", &error));
        }
        Ok(())
    }

    async fn websocket_close(&self, socket: WebSocket, _: usize, _: String, _: bool) -> Result<()> {
        sockets::output(&socket, &Output::Close);
        Ok(())
    }

    async fn websocket_error(&self, socket: WebSocket, _: Error) -> Result<()> {
        sockets::output(&socket, &Output::Close);
        Ok(())
    }

    async fn alarm(&self) -> Result<Response> {
        self.apply(None, Event::Alarm).await?;
        Response::empty()
    }
}

impl Inbox {
    /// `first` is peer 0.
    async fn apply(&self, first: Option<&WebSocket>, event: Event<'_>) -> Result<()> {
        let storage = self.state.storage();
        let text: Option<String> = storage.get(KEY).await?;
        let mut sockets = Sockets::list(&self.state, first);
        let mut inbox = referee::inbox::Inbox {
            record: text.and_then(|text| decode(&text)).unwrap_or_default(),
            peers: sockets.peers(),
            limits: self.limits,
        };
        let effects = inbox.handle(event, platform::now());
        sockets.update(inbox.peers);
        for effect in effects {
            match effect {
                Effect::Store(text) => storage.put(KEY, text).await?,
                Effect::Erase => storage.delete_all().await?,
                Effect::SetAlarm(time) => platform::set_alarm(&storage, time).await?,
                Effect::Socket(peer, output) => sockets.output(peer, &output),
            }
        }
        Ok(())
    }
}
