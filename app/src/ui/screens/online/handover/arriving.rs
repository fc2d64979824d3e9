//! The new device's part. It stores the parcel, and then any later one, until the old device is done.

use dioxus::{
    core::{Task, spawn_forever},
    prelude::*,
};
use protocol::{
    Token,
    handover::{Denial, MOST_PARTS, MoveCode, Reply, Request, TakerStep},
};
use serde::{Deserialize, Serialize};

use super::account::show_account;
use crate::{
    browser::{
        courier,
        crypto::{self, KeyPair},
        history, storage, system,
        timer::sleep,
    },
    lang::Lang,
    moving::{Link, Problem, Secret, parcel},
    save::{Imported, Share, keys::ARRIVING_KEY},
    ui::services::{
        language,
        navigation::ROUTE,
        notices,
        state::{self, with_saves},
    },
    words,
};

/// The pause between two questions to the server grows by a tenth each time, up to the longest.
const FIRST_PAUSE_MS: u32 = 700;
const LONGEST_PAUSE_MS: u32 = 5_000;

#[derive(Clone, PartialEq)]
pub enum Arriving {
    /// A link waits for a tap, since a chat app's own browser may be the first to open it.
    Invited(Link),
    /// The old device has yet to agree. The check number comes once it has seen the code.
    Waiting(Option<String>),
    Fetching,
    Failed(Problem),
}

/// It is kept for the tab, so that it outlives a reload.
#[derive(Clone, Serialize, Deserialize)]
struct Taker {
    code: MoveCode,
    token: Token,
    /// From the link, or from the old device once it has confirmed the code.
    secret: Option<Secret>,
    /// The old device's promise, and the keys that were made after it was known.
    meeting: Option<(String, KeyPair)>,
    /// The revision of the last parcel that was stored.
    have: u32,
    is_lean: bool,
}

pub static ARRIVING: GlobalSignal<Option<Arriving>> = Signal::global(|| None);
static TAKER: GlobalSignal<Option<Taker>> = Signal::global(|| None);
static TASK: GlobalSignal<Option<Task>> = Signal::global(|| None);

/// Starts on a link, which has a `secret`, or on a code. One that was begun here goes on.
pub fn begin(code: MoveCode, secret: Option<Secret>) {
    let begun = TAKER.peek().clone().filter(|taker| taker.code == code);
    let mut taker = begun.unwrap_or_else(|| Taker {
        code,
        token: Token::new(system::random_bytes()),
        secret: None,
        meeting: None,
        have: 0,
        is_lean: false,
    });
    taker.secret = secret.or(taker.secret);
    run(taker);
}

pub fn resume() {
    if let Some(Some(taker)) = storage::tab_value(ARRIVING_KEY) {
        run(taker);
    }
}

pub fn is_taking(code: MoveCode) -> bool {
    (TAKER.peek().as_ref()).is_some_and(|taker| taker.code == code)
}

/// Whether the move under way began with a typed code.
pub fn is_by_code() -> bool {
    (TAKER.peek().as_ref()).is_some_and(|taker| taker.secret.is_none() || taker.meeting.is_some())
}

pub fn retry(share: Share) {
    let taker = TAKER.peek().clone();
    if let Some(taker) = taker {
        run(Taker {
            is_lean: share == Share::Lean,
            ..taker
        });
    }
}

/// Stops whatever is under way, and shows this in its place.
pub fn replace(arriving: Option<Arriving>) {
    stop();
    keep(None);
    *ARRIVING.write() = arriving;
}

/// Takes the link's secret out of the address bar, and so out of the browser's history.
pub fn forget_link() {
    history::replace(&ROUTE.peek().address());
}

fn stop() {
    TASK.write().take().inspect(|task| task.cancel());
}

fn keep(taker: Option<&Taker>) {
    *TAKER.write() = taker.cloned();
    storage::set_tab_value(ARRIVING_KEY, &taker);
}

fn run(mut taker: Taker) {
    stop();
    keep(Some(&taker));
    *ARRIVING.write() = match taker.secret {
        None => Some(Arriving::Waiting(None)),
        Some(_) => (taker.have == 0).then_some(Arriving::Fetching),
    };
    *TASK.write() = Some(spawn_forever(async move {
        let problem = taker.take().await;
        if !problem.may_be_retried() {
            storage::set_tab_value(ARRIVING_KEY, &());
        }
        // The old device closes its offer once this one has everything.
        if taker.have > 0 && problem == Problem::Denied(Denial::Gone) {
            return keep(None);
        }
        if taker.have > 0 {
            notices::show(notices::Topic::Passing, |lang| {
                lang.handover_rest_failed().into()
            });
        }
        *ARRIVING.write() = Some(Arriving::Failed(problem));
    }));
}

impl Taker {
    /// Goes on until something stops it.
    async fn take(&mut self) -> Problem {
        let mut pause = FIRST_PAUSE_MS;
        loop {
            let outcome = match self.secret {
                None => self.knock().await,
                Some(secret) => self.collect(&secret).await,
            };
            // Nobody is looking once the first parcel is in, and a knock spans a switch of apps.
            let is_patient = self.have > 0 || (self.secret.is_none() && self.meeting.is_some());
            match outcome {
                Ok(true) => keep(Some(self)),
                Err(problem) if !(is_patient && problem.is_passing()) => return problem,
                Ok(false) | Err(_) => {
                    sleep(pause).await;
                    pause = LONGEST_PAUSE_MS.min(pause + pause / 10);
                }
            }
        }
    }

    async fn ask(&self, step: TakerStep) -> Result<Reply, Problem> {
        let (code, taker) = (self.code, self.token.clone());
        courier::ask(&Request::Taker { code, taker, step }).await
    }

    /// Takes a step towards the secret behind a typed code. Returns whether it got any further.
    async fn knock(&mut self) -> Result<bool, Problem> {
        let Some((promise, keys)) = &self.meeting else {
            let keys = KeyPair::generate().await.ok_or(Problem::CannotSeal)?;
            let Reply::Promise(promise) = self.ask(TakerStep::Find).await? else {
                return Err(Problem::Unreachable);
            };
            self.meeting = Some((promise, keys));
            return Ok(true);
        };
        let key = parcel::to_text(&keys.public);
        let Reply::Answer(answer) = self.ask(TakerStep::Knock { key }).await? else {
            return Ok(false);
        };
        let theirs = parcel::from_text(&answer.key).ok_or(Problem::Garbled)?;
        if courier::promise(&theirs).await? != *promise {
            return Err(Problem::Garbled);
        }
        let shared = keys.agree(&theirs).await.ok_or(Problem::Garbled)?;
        let Some(sealed) = answer.secret else {
            let check = courier::check_number(&shared).await?;
            *ARRIVING.write() = Some(Arriving::Waiting(Some(check)));
            return Ok(false);
        };
        let secret = unseal(&shared, &sealed).await?;
        self.secret = Some(secret.try_into().map_err(|_| Problem::Garbled)?);
        *ARRIVING.write() = Some(Arriving::Fetching);
        Ok(true)
    }

    /// Stores the next parcel, and returns whether there was one. Asking tells the server what is here.
    async fn collect(&mut self, secret: &Secret) -> Result<bool, Problem> {
        let Some((revision, sealed)) = self.download(secret).await? else {
            return Ok(false);
        };
        let text = parcel::expand(&unseal(secret, &sealed).await?).ok_or(Problem::Garbled)?;
        let share = if self.is_lean {
            Share::Lean
        } else {
            Share::All
        };
        let fresh = || Token::new(system::random_bytes());
        let came =
            with_saves(|saves| saves.receive(&text, share, fresh)).map_err(Problem::NotStored)?;
        state::load();
        state::ask_to_persist();
        if self.have == 0 {
            *ARRIVING.write() = None;
            forget_link();
            show_account(Lang::handover_done, came);
        } else {
            tell_of_more(&came);
        }
        self.have = revision;
        Ok(true)
    }

    /// `None` if there is no later parcel, or a newer one has overtaken it.
    async fn download(&self, secret: &Secret) -> Result<Option<(u32, String)>, Problem> {
        let (pass, have) = (courier::pass(secret).await?, self.have);
        let (mut first, mut sealed) = (None, String::new());
        for index in 0..MOST_PARTS {
            let step = TakerStep::Fetch {
                pass: pass.clone(),
                have,
                index,
            };
            match self.ask(step).await {
                Ok(Reply::Part {
                    revision,
                    count,
                    text,
                }) if *first.get_or_insert(revision) == revision => {
                    sealed += &text;
                    if index + 1 == count {
                        return Ok(Some((revision, sealed)));
                    }
                }
                Ok(_) | Err(Problem::Denied(Denial::BadPart)) => break,
                Err(problem) => return Err(problem),
            }
        }
        Ok(None)
    }
}

async fn unseal(secret: &[u8], text: &str) -> Result<Vec<u8>, Problem> {
    let sealed = parcel::from_text(text).ok_or(Problem::Garbled)?;
    crypto::unseal(secret, &sealed)
        .await
        .ok_or(Problem::Garbled)
}

fn tell_of_more(came: &Imported) {
    if let Some(added) = words::data::added(language::peek(), came) {
        notices::flash(|lang| lang.handover_more(&added));
    }
}
