//! The old device's part. It keeps the server's parcel up to date until the new device has all of it.

use dioxus::{
    core::{Task, spawn_forever},
    prelude::*,
};
use protocol::{
    Token, decode, encode,
    handover::{Answer, Denial, MoveCode, OwnerStep, Reply, Request, Terms},
};
use serde::{Deserialize, Serialize};

use crate::{
    browser::{
        courier,
        crypto::{self, KeyPair},
        lock, system,
        timer::sleep,
    },
    moving::{Link, Problem, parcel},
    ui::services::state::with_saves,
};

/// How often this device is looked at for changes, which costs no request.
const TICK_MS: u32 = 250;
/// The least time between two uploads, for each part of the last one.
const UPLOAD_PAUSE_MS: u64 = 2_000;
/// The server is asked often while the other device is most likely to come, and then seldom.
const EAGER_MS: u64 = 180_000;
const EAGER_PAUSE_MS: u64 = 1_500;
const PAUSE_MS: u64 = 5_000;

#[derive(Clone, PartialEq)]
pub enum Leaving {
    Preparing,
    Offered(Box<Offer>),
    Moved,
    Failed(Problem),
}

/// It is stored, so that it outlives its tab. The tab that holds its lock attends to it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub link: Link,
    pub minutes: u64,
    until: u64,
    owner: Token,
    keys: KeyPair,
    pub visitor: Option<Visitor>,
    pub is_taken: bool,
    /// Whether the server lacks a change that it should have had by now.
    #[serde(skip)]
    pub is_behind: bool,
}

/// The device that has typed the code.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Visitor {
    shared: Vec<u8>,
    pub check: String,
    pub is_confirmed: bool,
}

pub static LEAVING: GlobalSignal<Option<Leaving>> = Signal::global(|| None);
static TASK: GlobalSignal<Option<Task>> = Signal::global(|| None);

/// Makes an offer, unless one stands.
pub fn begin() {
    if !matches!(
        *LEAVING.peek(),
        Some(Leaving::Preparing | Leaving::Offered(_))
    ) {
        show(Some(Leaving::Preparing));
        run();
    }
}

/// Takes over the stored offer, once no other tab attends to it.
pub async fn resume() {
    let Some(Offer { link, .. }) = stored() else {
        return;
    };
    let _turn = lock::acquire(&link.code.to_string()).await;
    let standing = stored().filter(|offer| offer.link == link && LEAVING.peek().is_none());
    if let Some(offer) = standing {
        show(Some(Leaving::Offered(offer.into())));
        run();
    }
}

/// Whether any tab of this browser has made the offer with this code.
pub fn is_own(code: MoveCode) -> bool {
    [offer(), stored()]
        .iter()
        .flatten()
        .any(|offer| offer.link.code == code)
}

fn stored() -> Option<Offer> {
    with_saves(|saves| {
        let standing = decode(&saves.offer()?).filter(|offer: &Offer| system::now() < offer.until);
        if standing.is_none() {
            saves.keep_offer(None);
        }
        standing
    })
}

pub fn confirm() {
    change(|offer| {
        offer
            .visitor
            .iter_mut()
            .for_each(|visitor| visitor.is_confirmed = true)
    });
}

/// Ends the offer, and has the server delete it.
pub fn withdraw() {
    TASK.write().take().inspect(|task| task.cancel());
    if let Some(offer) = offer() {
        spawn_forever(async move { _ = offer.ask(OwnerStep::Close).await });
    }
    show(None);
}

fn offer() -> Option<Offer> {
    match &*LEAVING.peek() {
        Some(Leaving::Offered(offer)) => Some(Offer::clone(offer)),
        _ => None,
    }
}

fn show(leaving: Option<Leaving>) {
    if *LEAVING.peek() == leaving {
        return;
    }
    let code = |offer: Option<Offer>| offer.map(|offer| offer.link.code);
    let was_stored = code(offer()) == code(stored());
    *LEAVING.write() = leaving;
    // Another tab's later offer is not removed with this one.
    if was_stored || offer().is_some() {
        with_saves(|saves| saves.keep_offer(offer().as_ref().map(encode).as_deref()));
    }
}

fn change(change: impl FnOnce(&mut Offer)) {
    if let Some(mut offer) = offer() {
        change(&mut offer);
        show(Some(Leaving::Offered(offer.into())));
    }
}

fn run() {
    *TASK.write() = Some(spawn_forever(async {
        show(Some(match Sender::default().attend().await {
            Err(Problem::Denied(Denial::Gone)) if offer().is_some_and(|offer| offer.is_taken) => {
                Leaving::Moved
            }
            outcome => outcome.map_or_else(Leaving::Failed, |()| Leaving::Moved),
        }));
    }));
}

impl Offer {
    async fn open() -> Result<Offer, Problem> {
        let keys = KeyPair::generate().await.ok_or(Problem::CannotSeal)?;
        let (secret, owner) = (system::random_bytes(), Token::new(system::random_bytes()));
        let terms = Terms {
            owner: owner.clone(),
            pass: courier::pass(&secret).await?,
            promise: courier::promise(&keys.public).await?,
        };
        let Reply::Opened { code, minutes } = courier::ask(&Request::Open(terms)).await? else {
            return Err(Problem::Unreachable);
        };
        let link = Link { code, secret };
        Ok(Offer {
            link,
            minutes,
            until: system::now().saturating_add(minutes.saturating_mul(60_000)),
            owner,
            keys,
            visitor: None,
            is_taken: false,
            is_behind: false,
        })
    }

    async fn ask(&self, step: OwnerStep) -> Result<Reply, Problem> {
        let (code, owner) = (self.link.code, self.owner.clone());
        courier::ask(&Request::Owner { code, owner, step }).await
    }

    async fn meet(&self, key: &str) -> Result<Visitor, Problem> {
        let key = parcel::from_text(key).ok_or(Problem::Garbled)?;
        let shared = self.keys.agree(&key).await.ok_or(Problem::Garbled)?;
        let check = courier::check_number(&shared).await?;
        Ok(Visitor {
            shared,
            check,
            is_confirmed: false,
        })
    }

    async fn answer(&self, visitor: &Visitor) -> Result<Reply, Problem> {
        let mut answer = Answer {
            key: parcel::to_text(&self.keys.public),
            secret: None,
        };
        if visitor.is_confirmed {
            let sealed = crypto::seal(&visitor.shared, &self.link.secret).await;
            answer.secret = Some(parcel::to_text(&sealed.ok_or(Problem::CannotSeal)?));
        }
        self.ask(OwnerStep::Answer(answer)).await
    }
}

/// What this page has told the server, and when it may speak again.
#[derive(Default)]
struct Sender {
    /// The count of changes when the server's parcel was last known to be current, and its fingerprint.
    sent: Option<(u32, [u8; 32])>,
    answered: Option<Visitor>,
    upload_at: u64,
    watch_at: u64,
    eager_until: u64,
}

impl Sender {
    /// Ends well once the other device has stored all that is here.
    async fn attend(mut self) -> Result<(), Problem> {
        let standing = match offer() {
            Some(offer) => offer,
            None => Offer::open().await?,
        };
        let _turn = lock::acquire(&standing.link.code.to_string()).await;
        if offer().is_none() {
            self.upload(&standing).await?;
            show(Some(Leaving::Offered(standing.into())));
        }
        self.eager_until = system::now() + EAGER_MS;
        while let Some(offer) = offer() {
            match self.step(&offer).await {
                Ok(true) => break,
                Ok(false) => sleep(TICK_MS).await,
                Err(problem @ (Problem::Denied(Denial::Gone) | Problem::Garbled)) => {
                    return Err(problem);
                }
                Err(problem) => {
                    change(|offer| offer.is_behind = !self.is_current());
                    sleep(if problem.is_passing() {
                        EAGER_PAUSE_MS
                    } else {
                        PAUSE_MS
                    } as u32)
                    .await;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the move is complete.
    async fn step(&mut self, offer: &Offer) -> Result<bool, Problem> {
        if let Some(visitor) = offer
            .visitor
            .as_ref()
            .filter(|_| offer.visitor != self.answered)
        {
            offer.answer(visitor).await?;
            self.answered = Some(visitor.clone());
            self.eager_until = system::now() + EAGER_MS;
        }
        let now = system::now();
        if !self.is_current() && now >= self.upload_at {
            self.upload(offer).await?;
            change(|offer| offer.is_behind = false);
        }
        if now < self.watch_at {
            return Ok(false);
        }
        self.watch_at = now
            + if now < self.eager_until {
                EAGER_PAUSE_MS
            } else {
                PAUSE_MS
            };
        let Reply::Standing {
            knock,
            taken,
            revision,
        } = offer.ask(OwnerStep::Watch).await?
        else {
            return Err(Problem::Unreachable);
        };
        // Our key is shown to one visitor only. A second could choose theirs to suit it.
        if let Some(key) = knock.filter(|_| offer.visitor.is_none()) {
            let visitor = offer.meet(&key).await?;
            change(|offer| offer.visitor = Some(visitor));
        }
        change(|offer| offer.is_taken = taken > 0);
        let is_complete = taken == revision && self.is_current();
        if is_complete {
            offer.ask(OwnerStep::Close).await?;
        }
        Ok(is_complete)
    }

    fn is_current(&self) -> bool {
        (self.sent).is_some_and(|(changes, _)| changes == with_saves(|saves| saves.changes()))
    }

    async fn upload(&mut self, offer: &Offer) -> Result<(), Problem> {
        let (text, changes) = with_saves(|saves| (saves.pack(), saves.changes()));
        let fingerprint = courier::fingerprint(&text).await?;
        if self.sent.is_none_or(|(_, sent)| sent != fingerprint) {
            // The last part may arrive although its answer does not.
            self.sent = None;
            let sealed = crypto::seal(&offer.link.secret, &parcel::compress(&text)).await;
            let parts = parcel::split(&sealed.ok_or(Problem::CannotSeal)?);
            let parts = parts.ok_or(Problem::Denied(Denial::TooLarge))?;
            let count = parts.len();
            for (index, text) in parts.into_iter().enumerate() {
                offer.ask(OwnerStep::Put { index, count, text }).await?;
            }
            self.upload_at = system::now() + UPLOAD_PAUSE_MS * count as u64;
        }
        self.sent = Some((changes, fingerprint));
        Ok(())
    }
}
