//! The calls between a club and its rooms.

use std::time::Duration;

use protocol::{ClubId, RoomCode, decode, encode};
use referee::calls::{Booking, BookingAnswer, Report};
use serde::de::DeserializeOwned;
use worker::{Env, Method, Result, Stub};

use crate::{faults::failure, http, platform};

/// Only our own code can reach these paths, since the Worker forwards none but those under `/api/`.
pub const BOOKING_PATH: &str = "/booking";
pub const REPORT_PATH: &str = "/report";

/// A call that takes longer is made again, which does no harm.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn room(env: &Env, code: RoomCode) -> Result<Stub> {
    env.durable_object("ROOM")?.get_by_name(code.as_str())
}

pub fn club(env: &Env, id: ClubId) -> Result<Stub> {
    env.durable_object("CLUB")?.get_by_name(&id.to_string())
}

pub async fn book(env: &Env, booking: &Booking) -> Result<BookingAnswer> {
    call(room(env, booking.code)?, BOOKING_PATH, encode(booking)).await
}

/// Succeeds only once the club has stored it.
pub async fn report(env: &Env, report: &Report) -> Result<()> {
    call(club(env, report.table.club)?, REPORT_PATH, encode(report)).await
}

async fn call<Answer: DeserializeOwned>(object: Stub, path: &str, body: String) -> Result<Answer> {
    let request = http::call(Method::Post, path, body)?;
    let answer = async { object.fetch_with_request(request).await?.text().await };
    let text = platform::within(PATIENCE, answer)
        .await
        .ok_or(failure("it took too long"))??;
    decode(&text).ok_or(failure("its answer cannot be read"))
}
