//! Long work is written as `async` code that pauses after each slice of a few milliseconds.
//! Nothing ever waits, so there is no runtime: whoever wants the next slice polls again.

use std::{
    future::poll_fn,
    pin::Pin,
    task::{Context, Poll, Waker},
};

/// Ends the current slice.
pub async fn pause() {
    let mut paused = false;
    poll_fn(|_| {
        if std::mem::replace(&mut paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

/// Does one slice of `work`.
pub fn advance<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Does all of `work`.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(output) = advance(work.as_mut()) {
            return output;
        }
    }
}
