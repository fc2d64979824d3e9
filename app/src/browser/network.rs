//! Sockets to our own server, and whether it can be reached.

use std::{cell::Cell, rc::Rc};

use js_sys::{Promise, Reflect};
use protocol::{ErrorCode, encode, room::Reply};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, RequestInit, Response, WebSocket};

use super::{Listener, page, window};
use crate::online::SocketEvent;

/// Dropping it closes the socket, and no more is heard from it.
pub struct Socket {
    socket: WebSocket,
    _listeners: [Listener; 3],
    /// Until it opens or is dropped.
    is_opening: Rc<Cell<bool>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Well,
    Unreachable,
    QuotaSpent,
}

impl Socket {
    pub fn open(path: &str, callback: impl FnMut(SocketEvent) + Clone + 'static) -> Option<Socket> {
        let socket = WebSocket::new(&(page::origin().replacen("http", "ws", 1) + path)).ok()?;
        let is_opening = Rc::new(Cell::new(true));
        // A failure is always followed by a close, so `error` needs no listener.
        let listeners = ["open", "message", "close"].map(|name| {
            let (mut callback, is_opening) = (callback.clone(), is_opening.clone());
            Listener::new(&socket, name, move |event| {
                let text = || event.dyn_ref::<MessageEvent>()?.data().as_string();
                match name {
                    "open" => {
                        is_opening.set(false);
                        callback(SocketEvent::Opened);
                    }
                    "message" => callback(SocketEvent::Received(text().unwrap_or_default())),
                    _ if is_opening.get() => {
                        spawn_local(explain_failure(is_opening.clone(), callback.clone()))
                    }
                    _ => callback(SocketEvent::Closed),
                }
            })
        });
        Some(Socket {
            socket,
            _listeners: listeners,
            is_opening,
        })
    }

    pub fn send(&self, text: &str) {
        if self.socket.ready_state() == WebSocket::OPEN {
            let _ = self.socket.send_with_str(text);
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.is_opening.set(false);
        let _ = self.socket.close();
    }
}

/// A page cannot read why an upgrade failed. If it was for the quota, this says so as the server would.
async fn explain_failure(is_wanted: Rc<Cell<bool>>, mut callback: impl FnMut(SocketEvent)) {
    let event = match health().await {
        Health::QuotaSpent => {
            SocketEvent::Received(encode(&Reply::Error(ErrorCode::QuotaSpent.into())))
        }
        Health::Well | Health::Unreachable => SocketEvent::Closed,
    };
    if is_wanted.get() {
        callback(event);
    }
}

/// False only when the device knows that it has no network.
pub fn is_online() -> bool {
    window().navigator().on_line()
}

pub async fn health() -> Health {
    if !is_online() {
        return Health::Unreachable;
    }
    match request("GET", "/api/health", None).await {
        // A host of static files may answer any path with a page.
        Ok(text) if text == "ok" => Health::Well,
        // Our server never limits this route, so Cloudflare has answered in its place.
        Err(Some(429)) => Health::QuotaSpent,
        _ => Health::Unreachable,
    }
}

/// The body of our server's answer. The error is its status, if there was any answer.
pub async fn request(method: &str, path: &str, body: Option<&str>) -> Result<String, Option<u16>> {
    let init = RequestInit::new();
    init.set_method(method);
    init.set_body_opt_str(body);
    // So that it is sent even if the page closes. web-sys has no setter for it.
    let _ = Reflect::set(&init, &"keepalive".into(), &true.into());
    match fetch(path, &init).await {
        Some((200..300, text)) => Ok(text),
        other => Err(other.map(|(status, _)| status)),
    }
}

/// The status and the body of an answer, if one came.
pub(super) async fn fetch(path: &str, init: &RequestInit) -> Option<(u16, String)> {
    read(window().fetch_with_str_and_init(path, init)).await
}

/// The same, for a download that has begun.
pub(super) async fn read(download: Promise) -> Option<(u16, String)> {
    let response: Response = JsFuture::from(download).await.ok()?.dyn_into().ok()?;
    let text = JsFuture::from(response.text().ok()?).await.ok()?;
    Some((response.status(), text.as_string()?))
}

/// Calls back when the network comes or goes, and when the page becomes visible.
pub fn on_change(callback: impl FnMut(()) + Clone + 'static) -> [Listener; 3] {
    let [online, offline] = ["online", "offline"].map(|name| {
        let mut callback = callback.clone();
        Listener::new(&window(), name, move |_| callback(()))
    });
    let mut callback = callback;
    let shown = page::on_visibility(move |visible| {
        if visible {
            callback(());
        }
    });
    [online, offline, shown]
}
