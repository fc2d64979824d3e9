//! Sockets to our own server, and whether it can be reached.

use js_sys::{Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, RequestInit, Response, WebSocket};

use super::{Listener, files, page, window};
use crate::online::SocketEvent;

/// Dropping it closes the socket, and no more is heard from it.
pub struct Socket {
    socket: WebSocket,
    _listeners: [Listener; 3],
}

impl Socket {
    pub fn open(path: &str, callback: impl FnMut(SocketEvent) + Clone + 'static) -> Option<Socket> {
        let socket = WebSocket::new(&(page::origin().replacen("http", "ws", 1) + path)).ok()?;
        // A failure is always followed by a close, so `error` needs no listener.
        let listeners = ["open", "message", "close"].map(|name| {
            let mut callback = callback.clone();
            Listener::new(&socket, name, move |event| {
                let text = || event.dyn_ref::<MessageEvent>()?.data().as_string();
                callback(match name {
                    "open" => SocketEvent::Opened,
                    "message" => SocketEvent::Received(text().unwrap_or_default()),
                    _ => SocketEvent::Closed,
                });
            })
        });
        Some(Socket {
            socket,
            _listeners: listeners,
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
        let _ = self.socket.close();
    }
}

/// False only when the device knows that it has no network.
pub fn is_online() -> bool {
    window().navigator().on_line()
}

/// A host of static files may answer any path with a page, so the text is checked too.
pub async fn server_answers() -> bool {
    is_online()
        && files::text_of(window().fetch_with_str("/api/health"))
            .await
            .as_deref()
            == Some("ok")
}

/// The body of our server's answer. The error is its status, if there was any answer.
pub async fn request(method: &str, path: &str, body: Option<&str>) -> Result<String, Option<u16>> {
    let init = RequestInit::new();
    init.set_method(method);
    init.set_body_opt_str(body);
    // So that it is sent even if the page closes. web-sys has no setter for it.
    let _ = Reflect::set(&init, &"keepalive".into(), &true.into());
    let answer = JsFuture::from(window().fetch_with_str_and_init(path, &init)).await;
    let response: Response = answer.map_err(|_| None)?.unchecked_into();
    let status = Some(response.status());
    files::text_of(Promise::resolve(&JsValue::from(response)))
        .await
        .ok_or(status)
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
