//! What games use of Cloudflare's free plan.

use protocol::Millis;

/// How long an object is taken to be busy with one event, and with a push. Both are generous.
const EVENT_TIME: Millis = 50;
pub const PUSH_TIME: Millis = 1000;

/// What Cloudflare would count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    pub upgrades: u64,
    /// Requests over plain HTTP.
    pub syncs: u64,
    /// Calls between objects, and alarms.
    pub calls: u64,
    /// Messages that wake an object, and sockets that close.
    pub messages: u64,
    pub pings: u64,
    pub rows: u64,
    /// Tries that count against an address: at the gate, and in the Worker.
    pub gate_tries: u64,
    pub worker_tries: u64,
    /// How long timers and pushes have kept objects from hibernating.
    pub awake: Millis,
}

impl Meter {
    pub fn count_gate(&mut self, is_asked: bool) {
        self.calls += u64::from(is_asked);
        self.gate_tries += u64::from(is_asked);
    }

    pub fn object_requests(&self, messages_per_request: f64) -> f64 {
        (self.upgrades + self.calls) as f64
            + (self.messages + self.pings) as f64 / messages_per_request
    }

    /// Prints how many games a day fit each meter of the free plan, and returns the least. `other_requests`
    /// is how many requests of a game reach the Worker and no object.
    pub fn games_a_day(games: &[Meter], other_requests: f64) -> f64 {
        let mean =
            |count: fn(&Meter) -> f64| games.iter().map(count).sum::<f64>() / games.len() as f64;
        let duration = |game: &Meter| {
            let busy = (game.upgrades + game.calls + game.messages) * EVENT_TIME + game.awake;
            0.128 * busy as f64 / 1000.0
        };
        println!(
            "({:.1} object requests if each message counted)",
            mean(|game| game.object_requests(1.0))
        );
        let meters = [
            (
                "Worker requests",
                other_requests + mean(|game| (game.upgrades + game.syncs) as f64),
                100_000.0,
            ),
            ("rows written", mean(|game| game.rows as f64), 100_000.0),
            (
                "object requests",
                mean(|game| game.object_requests(20.0)),
                100_000.0,
            ),
            ("GB-s", mean(duration), 13_000.0),
        ];
        let fits = meters.map(|(meter, used, allowance)| {
            println!(
                "{used:.1} {meter} allow {:.0} games a day",
                allowance / used
            );
            allowance / used
        });
        fits.into_iter().fold(f64::MAX, f64::min)
    }
}
