//! The engine's Web Worker. It does one job at a time, and is restarted whenever it fails.

use std::{cell::RefCell, rc::Rc};

use engine::message::{Answer, Job, Reply, Request};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, Worker};

use super::{Listener, page};

/// A worker that the system kills raises no error, so one that is silent this long is replaced.
/// The wait doubles with each failure, so that a slow download of the engine still ends.
const SILENCE_MS: u32 = 5_000;
/// A worker's start would otherwise hold up the drawing of the tap that needs it.
const START_DELAY_MS: u32 = 100;
const FIRST_RETRY_MS: u32 = 100;
const MOST_DOUBLINGS: u32 = 6;
/// After this many failures in a row, the player is told.
const FAILURES_TO_REPORT: u32 = 4;

pub enum Heard {
    Answer(Answer),
    /// The worker keeps failing. It is still being retried.
    Failing,
}

/// A job's lease on the engine. Dropping it stops the job, and no more is heard of it.
pub struct Lease(u32);

type Hearer = Rc<RefCell<dyn FnMut(Heard)>>;

#[derive(Default)]
struct Thread {
    worker: Option<(Worker, [Listener; 3])>,
    last_id: u32,
    pending: Option<(Request, Hearer)>,
    failures: u32,
    timer: Option<Timeout>,
}

thread_local! {
    static THREAD: RefCell<Thread> = RefCell::default();
}

/// Starts a job in place of any other.
pub fn ask(job: Job, callback: impl FnMut(Heard) + 'static) -> Lease {
    THREAD.with_borrow_mut(|thread| {
        thread.last_id += 1;
        let id = thread.last_id;
        let follows_tap = !matches!(job, Job::Analyse(_));
        thread.pending = Some((Request { id, job }, Rc::new(RefCell::new(callback))));
        match thread.worker {
            None if follows_tap => thread.send_after(START_DELAY_MS),
            _ => thread.send_pending(),
        }
        Lease(id)
    })
}

/// Whether any job is running.
pub fn is_busy() -> bool {
    THREAD.with_borrow(|thread| thread.pending.is_some())
}

impl Lease {
    /// False once the job has ended, or another has taken its place.
    pub fn is_running(&self) -> bool {
        THREAD.with_borrow(|thread| thread.pending.is_some() && thread.last_id == self.0)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        THREAD.with_borrow_mut(|thread| {
            if thread
                .pending
                .take_if(|(request, _)| request.id == self.0)
                .is_some()
            {
                thread.timer = None;
                thread.post(Job::Stop);
            }
        });
    }
}

impl Thread {
    fn send_pending(&mut self) {
        if self.worker.is_none() {
            self.worker = spawn();
            self.post(Job::Visible(page::is_visible()));
        }
        if let (Some((worker, _)), Some((request, _))) = (&self.worker, &self.pending) {
            let _ = worker.post_message(&request.encode().into());
        }
        self.watch();
    }

    fn send_after(&mut self, delay: u32) {
        let send = || THREAD.with_borrow_mut(Thread::send_pending);
        self.timer = Some(Timeout::new(delay, send));
    }

    /// Posts a job that has no answer.
    fn post(&self, job: Job) {
        if let Some((worker, _)) = &self.worker {
            let _ = worker.post_message(&Request { id: 0, job }.encode().into());
        }
    }

    fn watch(&mut self) {
        let patience = SILENCE_MS << self.failures.min(MOST_DOUBLINGS);
        self.timer = self
            .pending
            .is_some()
            .then(|| Timeout::new(patience, restart));
    }
}

fn spawn() -> Option<(Worker, [Listener; 3])> {
    let worker = Worker::new(&page::asset("engine-worker.js")).ok()?;
    let listeners = [
        Listener::new(&worker, "message", hear),
        Listener::new(&worker, "error", |_| restart()),
        page::on_visibility(|visible| {
            THREAD.with_borrow(|thread| thread.post(Job::Visible(visible)))
        }),
    ];
    Some((worker, listeners))
}

fn hear(event: &Event) {
    let text = event
        .dyn_ref::<MessageEvent>()
        .and_then(|message| message.data().as_string());
    let Some(reply) = text.and_then(|text| Reply::decode(&text).ok()) else {
        // Any other message is the worker's sign of life during a long search.
        return THREAD.with_borrow_mut(Thread::watch);
    };
    let callback = THREAD.with_borrow_mut(|thread| {
        let (_, callback) = thread
            .pending
            .as_ref()
            .filter(|(request, _)| request.id == reply.id)?;
        let callback = Rc::clone(callback);
        if reply.answer.is_last() {
            thread.pending = None;
            thread.failures = 0;
        }
        thread.watch();
        Some(callback)
    });
    if let Some(callback) = callback {
        callback.borrow_mut()(Heard::Answer(reply.answer));
    }
}

fn restart() {
    let to_tell = THREAD.with_borrow_mut(|thread| {
        if let Some((worker, _)) = thread.worker.take() {
            worker.terminate();
        }
        let callback = Rc::clone(&thread.pending.as_ref()?.1);
        thread.send_after(FIRST_RETRY_MS << thread.failures.min(MOST_DOUBLINGS));
        thread.failures += 1;
        (thread.failures == FAILURES_TO_REPORT).then_some(callback)
    });
    if let Some(callback) = to_tell {
        callback.borrow_mut()(Heard::Failing);
    }
}
