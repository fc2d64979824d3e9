//! Waiting.

pub use gloo_timers::callback::Timeout;
use gloo_timers::future::TimeoutFuture;

pub fn sleep(milliseconds: u32) -> TimeoutFuture {
    TimeoutFuture::new(milliseconds)
}
