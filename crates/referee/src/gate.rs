use std::{collections::HashMap, net::IpAddr};

use protocol::Millis;
use serde::{Deserialize, Serialize};

use crate::Limits;

const MINUTE: Millis = 60_000;

/// Counts each address's tries at rooms and at the lobby. It forgets all of them every minute.
#[derive(Debug, Default)]
pub struct Gate {
    since: Millis,
    tries: HashMap<Option<IpAddr>, u64>,
}

impl Gate {
    /// Counts one try, and says whether it is within the limit.
    pub fn admit(&mut self, address: &str, limits: &Limits, now: Millis) -> bool {
        if self.tries.is_empty() || now.abs_diff(self.since) >= MINUTE {
            self.since = now;
            self.tries.clear();
        }
        let tries = self.tries.entry(subscriber(address)).or_default();
        *tries += 1;
        *tries <= limits.tries_per_minute
    }
}

/// Counts each address's wrong codes, an hour at a time. It must be stored, or a pause would clear it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct WrongCodes {
    hour: u64,
    counts: HashMap<String, u64>,
}

impl WrongCodes {
    pub const PERIOD: Millis = 60 * MINUTE;
    /// Storing each would let one guesser use up the day's writes.
    const STORED_EVERY: u64 = 10;

    /// Past the limit a right code is refused too, or the answer would tell that it is right.
    pub fn admits(&self, address: &str, limits: &Limits, now: Millis) -> bool {
        let count = self
            .counts
            .get(&address_key(address))
            .filter(|_| self.hour == now / Self::PERIOD);
        count.is_none_or(|&count| count < limits.wrong_codes_per_hour)
    }

    /// Returns whether it is time to store the counts.
    pub fn count(&mut self, address: &str, now: Millis) -> bool {
        if std::mem::replace(&mut self.hour, now / Self::PERIOD) != self.hour {
            self.counts.clear();
        }
        let count = self.counts.entry(address_key(address)).or_default();
        *count += 1;
        count.is_multiple_of(Self::STORED_EVERY)
    }
}

/// The same for all addresses of one subscriber.
pub fn address_key(address: &str) -> String {
    subscriber(address)
        .map(|address| address.to_string())
        .unwrap_or_default()
}

/// One IPv6 subscriber has a whole /64 to pick addresses from.
fn subscriber(address: &str) -> Option<IpAddr> {
    Some(match address.parse::<IpAddr>().ok()?.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    })
}
