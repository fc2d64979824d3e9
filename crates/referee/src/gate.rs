use std::{collections::HashMap, net::IpAddr};

use protocol::Millis;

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

/// One IPv6 subscriber has a whole /64 to pick addresses from.
fn subscriber(address: &str) -> Option<IpAddr> {
    Some(match address.parse::<IpAddr>().ok()?.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    })
}
