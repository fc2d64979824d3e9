//! Gives a `protocol` client its socket, its timer and the time.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use dioxus::core::{Runtime, ScopeId};
use gloo_timers::callback::Timeout;
use protocol::{
    Millis,
    client::{Action, Effect, Event, LobbyClient, Notice, RoomClient, Ticket},
};

use crate::browser::{
    Listener,
    network::{self, Socket, SocketEvent},
    system,
};
use crate::ui::hooks::in_scope;

pub enum Client {
    Room(Box<RoomClient>),
    Lobby(Box<LobbyClient>),
}

/// What a driver has to tell its screen.
pub enum News {
    Save(Ticket),
    Notice(Notice),
    /// The client's view may have changed.
    View(View),
}

pub enum View {
    Room(Box<protocol::client::RoomView>),
    Lobby(protocol::client::LobbyView),
}

/// The connection lasts until the last copy of this is dropped.
#[derive(Clone)]
pub struct Driver(Rc<Parts>);

struct Parts {
    client: RefCell<Client>,
    socket: RefCell<Option<Socket>>,
    timer: RefCell<Option<Timeout>>,
    tell: RefCell<Box<dyn FnMut(News)>>,
    _network: [Listener; 3],
}

impl Driver {
    /// `tell` is first called from a timer. It runs in the root's scope, which outlives any screen.
    pub fn start(client: Client, tell: fn(News)) -> Driver {
        let tell = Box::new(Runtime::current().in_scope(ScopeId::ROOT, || in_scope(tell)));
        Driver(Rc::new_cyclic(|parts: &Weak<Parts>| {
            let (resumed, first) = (Weak::clone(parts), Weak::clone(parts));
            Parts {
                client: RefCell::new(client),
                socket: RefCell::default(),
                timer: RefCell::new(Some(Timeout::new(0, move || report(&first, Event::Tick)))),
                tell: RefCell::new(tell),
                _network: network::on_change(move |()| report(&resumed, Event::Resumed)),
            }
        }))
    }

    pub fn act(&self, action: Action) {
        self.step(&|client, now| match client {
            Client::Room(room) => room.act(action, now),
            Client::Lobby(_) => Vec::new(),
        });
    }

    pub fn handle(&self, event: Event<'_>) {
        self.step(&|client, now| match client {
            Client::Room(room) => room.handle(event, now),
            Client::Lobby(lobby) => lobby.handle(event, now),
        });
    }

    fn step(&self, step: &dyn Fn(&mut Client, Millis) -> Vec<Effect>) {
        let effects = step(&mut self.0.client.borrow_mut(), system::now());
        self.tell(News::View(match &*self.0.client.borrow() {
            Client::Room(room) => View::Room(Box::new(room.view())),
            Client::Lobby(lobby) => View::Lobby(lobby.view()),
        }));
        effects
            .into_iter()
            .for_each(|effect| self.carry_out(effect));
    }

    fn carry_out(&self, effect: Effect) {
        let parts = Rc::downgrade(&self.0);
        match effect {
            Effect::Save(ticket) => self.tell(News::Save(ticket)),
            Effect::Notice(notice) => self.tell(News::Notice(notice)),
            // A socket that cannot even be made is never answered, and the client tries again.
            Effect::Open(path) => {
                drop(
                    self.0
                        .socket
                        .replace(Socket::open(&path, move |event| match event {
                            SocketEvent::Opened => report(&parts, Event::Opened),
                            SocketEvent::Received(text) => report(&parts, Event::Received(&text)),
                            SocketEvent::Closed => report(&parts, Event::Closed),
                        })),
                )
            }
            Effect::Send(text) => self
                .0
                .socket
                .borrow()
                .iter()
                .for_each(|socket| socket.send(&text)),
            Effect::Close => drop(self.0.socket.take()),
            Effect::WakeAt(time) => {
                let wait = time.saturating_sub(system::now()).min(i32::MAX as u64) as u32;
                self.0.timer.replace(Some(Timeout::new(wait, move || {
                    report(&parts, Event::Tick)
                })));
            }
        }
    }

    fn tell(&self, news: News) {
        self.0.tell.borrow_mut()(news);
    }
}

fn report(parts: &Weak<Parts>, event: Event<'_>) {
    if let Some(parts) = parts.upgrade() {
        Driver(parts).handle(event);
    }
}
