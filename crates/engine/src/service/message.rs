//! The JSON strings that the page and the engine's Web Worker exchange.
//!
//! The engine does one job at a time: a request replaces the running job, except for
//! [`Job::Visible`]. Replies carry their request's id. Some may already be on their way when a job
//! is replaced, so the page drops those with an outdated id. Page and worker always come from one
//! build, so the format has no version.
//!
//! ```
//! use engine::{Level, Situation, message::{Answer, Job, Reply, Request}, service::Service};
//! use rules::{Game, Setup};
//!
//! let situation = Situation::of(&Game::new(Setup::STANDARD));
//! let job = Job::Move { situation, level: Level::Medium, seed: 7 };
//!
//! let mut service = Service::new();
//! service.receive(Request::decode(&Request { id: 1, job }.encode())?);
//! while service.step() {}
//! assert!(matches!(service.take_reply(), Some(Reply { id: 1, answer: Answer::Move(_) })));
//! # Ok::<(), serde_json::Error>(())
//! ```

use rules::{Game, Pit};
use serde::{Deserialize, Serialize};

use crate::{
    Level, Situation,
    coach::{
        findings::{Analysis, Explanation},
        hint::Hint,
    },
    games,
    situation::tail,
    values::{PitValues, Value},
    wire,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub id: u32,
    pub job: Job,
}

/// Any job that cannot be done, such as a move in a finished game, gets one [`Answer::Refused`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    /// One [`Answer::Move`]. The seed is mixed with the position, so one seed serves a whole game.
    Move {
        situation: Situation,
        #[serde(with = "wire::text")]
        level: Level,
        seed: u32,
    },
    /// One [`Answer::Move`] in any position: a proven move where the proof is quick, else the strongest level's
    /// below Perfect.
    BestReply { situation: Situation, seed: u32 },
    /// One [`Answer::Hint`].
    Hint(Situation),
    /// [`Answer::Values`] once or more, estimates first and each better than the last; then
    /// [`Answer::Done`].
    Values(Situation),
    /// An [`Answer::Ply`] with estimates for every move, then better ones from the end backwards;
    /// then [`Answer::Done`]. In Kalah with 48 stones or fewer, every cost is exact by then.
    /// See [`Job::review`] and [`Review`](crate::coach::review::Review).
    Review { start: Situation, moves: String },
    /// [`Answer::Analysis`] once or more, each knowing more than the last; then [`Answer::Done`]. A
    /// value that is still an estimate by then is too hard to prove.
    Analyse(Situation),
    /// One [`Answer::Explanation`]. `better` is the best pit, and worth `value`.
    Explain {
        situation: Situation,
        #[serde(with = "wire::pit")]
        played: Pit,
        #[serde(with = "wire::pit")]
        better: Pit,
        value: Value,
    },
    /// `job`, in a situation that these moves have led to. See [`Job::within`].
    After {
        start: Situation,
        moves: String,
        job: Box<Job>,
    },
    /// Ends the running job. It has no answer.
    Stop,
    /// Tells whether the page can be seen, as is assumed at first. The endgame table is built only
    /// while it can. The running job goes on, the id is ignored, and there is no answer.
    Visible(bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub id: u32,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// One sowing. After a free turn, ask again.
    Move(#[serde(with = "wire::pit")] Pit),
    Hint(Hint),
    Values(PitValues),
    /// The values before `game.plies()[index]`, for its mover. They replace any sent earlier.
    Ply {
        index: usize,
        values: PitValues,
        /// How much of the whole review's work is done, from 0 to 100.
        percent: u8,
    },
    Analysis(Analysis),
    Explanation(Explanation),
    Done,
    /// The cause, in English, for a developer.
    Refused(String),
}

impl Job {
    /// This job about the position of `game`, with the earlier moves that bear on it. In some games
    /// a board that comes again ends the game, and a book may depend on the start.
    #[must_use]
    pub fn within(self, game: &Game) -> Job {
        let setup = game.setup();
        let has_book = games::facts(setup.variant()).drawn_start(&setup).is_some();
        let tail = if has_book { game.clone() } else { tail(game) };
        if tail.plies().is_empty() {
            return self;
        }
        Job::After {
            start: Situation::of(&tail.prefix(0)),
            moves: tail.to_string(),
            job: Box::new(self),
        }
    }

    /// The job without what [`Job::within`] added.
    pub fn bare(&self) -> &Job {
        match self {
            Job::After { job, .. } => job.bare(),
            job => job,
        }
    }

    pub fn review(game: &Game) -> Job {
        Job::Review {
            start: Situation::of(&game.prefix(0)),
            moves: game.to_string(),
        }
    }
}

impl Answer {
    /// Whether the job has nothing more to send.
    pub fn is_last(&self) -> bool {
        !matches!(
            self,
            Answer::Values(_) | Answer::Ply { .. } | Answer::Analysis(_)
        )
    }
}

impl Request {
    pub fn encode(&self) -> String {
        encode(self)
    }

    /// # Errors
    /// When the text is not a request.
    pub fn decode(text: &str) -> Result<Request, serde_json::Error> {
        serde_json::from_str(text)
    }
}

impl Reply {
    pub fn encode(&self) -> String {
        encode(self)
    }

    /// # Errors
    /// When the text is not a reply.
    pub fn decode(text: &str) -> Result<Reply, json::Error> {
        json::decode(text)
    }
}

fn encode(message: &impl Serialize) -> String {
    // Only a map with keys that are not strings can fail, and messages hold none.
    serde_json::to_string(message).unwrap_or_default()
}
