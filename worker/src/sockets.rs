//! An object's hibernating sockets, and the state attached to each.

use protocol::{ErrorCode, Millis, PING, PONG, RoomCode, decode, encode};
use referee::{Frame, Output, Peer};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use worker::{
    Request, Result, State, Url, WebSocket, WebSocketIncomingMessage, WebSocketPair, js_sys,
    web_sys, worker_sys::WebSocketRequestResponsePair,
};

use crate::platform;

#[wasm_bindgen]
extern "C" {
    /// An object's state, for the method that `worker` does not wrap.
    type PingLog;

    #[wasm_bindgen(method, catch, js_name = getWebSocketAutoResponseTimestamp)]
    fn last_ping(
        this: &PingLog,
        socket: &web_sys::WebSocket,
    ) -> Result<Option<js_sys::Date>, JsValue>;
}

#[derive(Serialize, Deserialize)]
struct Attachment<Place> {
    peer: Peer<Place>,
    /// For the gate. It is dropped as soon as the socket has said who it is.
    address: Option<String>,
    /// A room knows its own code only from the sockets that asked for it.
    #[serde(default)]
    code: Option<RoomCode>,
    /// The origin that the socket came to, where a club's pushes lead.
    #[serde(default)]
    site: String,
}

/// The sockets of one object at one moment, in the order of their peers.
pub struct Sockets<Place>(Vec<(WebSocket, Attachment<Place>)>);

impl<Place: Clone + PartialEq + Serialize + DeserializeOwned> Sockets<Place> {
    /// Takes the socket that `request` asks for, and returns the client's end.
    pub fn accept(state: &State, request: &Request) -> Result<WebSocket> {
        let WebSocketPair { client, server } = WebSocketPair::new()?;
        state.set_websocket_auto_response(&WebSocketRequestResponsePair::new(PING, PONG)?);
        state.accept_web_socket(&server);
        server.serialize_attachment(encode(&Attachment::<Place> {
            peer: Peer::speaking(version(&request.url()?), platform::now()),
            address: request.headers().get("CF-Connecting-IP")?,
            code: request
                .path()
                .rsplit('/')
                .next()
                .and_then(|code| code.parse().ok()),
            site: request.url()?.origin().ascii_serialization(),
        }))?;
        Ok(client)
    }

    /// All of them. `first` leads the list, even if it has closed and is no longer listed.
    pub fn list(state: &State, first: Option<&WebSocket>) -> Sockets<Place> {
        let others = (state.get_websockets().into_iter()).filter(|socket| Some(socket) != first);
        let pings: &PingLog = state.as_raw().unchecked_ref();
        let read = |socket: WebSocket| {
            let text: Option<String> = socket.deserialize_attachment().unwrap_or_default();
            let mut attachment =
                text.and_then(|text| decode(&text))
                    .unwrap_or_else(|| Attachment {
                        peer: Peer::new(platform::now()),
                        address: None,
                        code: None,
                        site: String::new(),
                    });
            if let Ok(Some(time)) = pings.last_ping(socket.as_ref()) {
                attachment.peer.hear(time.get_time() as Millis);
            }
            (socket, attachment)
        };
        Sockets(first.cloned().into_iter().chain(others).map(read).collect())
    }

    pub fn peers(&self) -> Vec<Peer<Place>> {
        (self.0.iter().map(|(_, attachment)| attachment.peer.clone())).collect()
    }

    pub fn address(&self, peer: usize) -> &str {
        self.0[peer].1.address.as_deref().unwrap_or_default()
    }

    pub fn site(&self, peer: usize) -> &str {
        &self.0[peer].1.site
    }

    pub fn room_code(&self) -> Option<RoomCode> {
        self.0.iter().find_map(|(_, attachment)| attachment.code)
    }

    /// Attaches the peers that have changed.
    pub fn update(&mut self, peers: Vec<Peer<Place>>) {
        for ((socket, attachment), peer) in self.0.iter_mut().zip(peers) {
            if attachment.peer != peer {
                attachment.address.take_if(|_| !peer.is_stranger());
                attachment.peer = peer;
                // It fails only for a socket that is gone.
                let _ = socket.serialize_attachment(encode(attachment));
            }
        }
    }

    pub fn output(&self, peer: usize, what: &Output) {
        output(&self.0[peer].0, what);
    }
}

/// The client's protocol version, or 0 if it gave none.
pub fn version(url: &Url) -> u32 {
    let pair = url.query_pairs().find(|(name, _)| name == "v");
    pair.and_then(|(_, value)| value.parse().ok()).unwrap_or(0)
}

/// Errors are dropped: a socket that is gone must not keep the others from being told.
pub fn output(socket: &WebSocket, what: &Output) {
    let _ = match what {
        Output::Send(text) => socket.send_with_str(text),
        Output::Close => socket.close(Some(1000), Some("")),
    };
}

pub fn dismiss(socket: &WebSocket, code: ErrorCode) {
    output(socket, &Output::error(code));
    output(socket, &Output::Close);
}

pub fn frame(message: &WebSocketIncomingMessage) -> Frame<'_> {
    match message {
        WebSocketIncomingMessage::String(text) => Frame::Text(text),
        WebSocketIncomingMessage::Binary(_) => Frame::Binary,
    }
}
