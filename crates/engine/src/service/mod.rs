//! The engine as a state machine: requests go in, work is done in steps, replies come out.

mod advice;
mod analysis;
mod guess;
mod levels;
mod lines;
mod openings;
mod study;
mod tables;

use std::{cell::RefCell, collections::VecDeque, error::Error, pin::Pin, rc::Rc};

use rules::{CaptureRule, Game, MoveError, Variant};

use self::tables::Tables;
use crate::{
    Level, Situation,
    atlas::{Atlas, BadLine},
    lines::Analysis,
    message::{Answer, Job, Reply, Request},
    slices,
};

/// See [`crate::message`] for the jobs and an example.
#[derive(Default)]
pub struct Service {
    running: Option<Running>,
    replies: Rc<RefCell<VecDeque<Reply>>>,
    tables: Rc<Tables>,
    hidden: bool,
}

struct Running {
    request: Request,
    work: Pin<Box<dyn Future<Output = ()>>>,
    /// Whether the job may take seconds. Only then does the endgame table grow beside it.
    long: bool,
}

impl Service {
    pub fn new() -> Service {
        Service::default()
    }

    /// Takes a request, and leaves all its work to [`Service::step`].
    pub fn receive(&mut self, request: Request) {
        let Request { id, job } = request.clone();
        if let Job::Visible(visible) = job {
            self.hidden = !visible;
            return;
        }
        self.replies.borrow_mut().clear();
        let (replies, tables) = (Rc::clone(&self.replies), Rc::clone(&self.tables));
        let send = move |answer| replies.borrow_mut().push_back(Reply { id, answer });
        self.running = Some(Running {
            request,
            long: matches!(
                job.bare(),
                Job::Review { .. }
                    | Job::Values(_)
                    | Job::Analyse(_)
                    | Job::Move {
                        level: Level::Perfect,
                        ..
                    }
            ),
            work: Box::pin(async move {
                if let Err(cause) = perform(job, None, &tables, &send).await {
                    send(Answer::Refused(cause.to_string()));
                }
            }),
        });
    }

    /// Does a few milliseconds of work, and tells whether any is left. Once none is, there is no
    /// need to call it again before the next request.
    pub fn step(&mut self) -> bool {
        let helps = |job: &Running| job.long && self.tables.endgame_is_small();
        if self.may_build() && self.running.as_ref().is_none_or(helps) {
            self.tables.grow_endgame();
        }
        self.running
            .take_if(|job| slices::advance(job.work.as_mut()).is_ready());
        self.running.is_some() || self.may_build()
    }

    /// The rule whose atlas the running job could use. The job goes on without it.
    pub fn take_wanted_atlas(&mut self) -> Option<CaptureRule> {
        self.tables.take_wanted_atlas()
    }

    /// Takes in the text of [`atlas::file_name`](crate::atlas::file_name). A job that could use it
    /// starts again, with all that the solver has learned.
    ///
    /// # Errors
    /// When the text is no atlas.
    pub fn supply_atlas(&mut self, rule: CaptureRule, text: &str) -> Result<(), BadLine> {
        let gains = |running: &mut Running| {
            matches!(
                running.request.job,
                Job::Review { .. } | Job::Values(_) | Job::Analyse(_)
            )
        };
        if !self.tables.has_atlas(rule) {
            self.tables.keep_atlas(rule, Atlas::parse(text, rule)?);
            if let Some(running) = self.running.take_if(gains) {
                self.receive(running.request);
            }
        }
        Ok(())
    }

    /// The oldest reply that has not been taken.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.replies.borrow_mut().pop_front()
    }

    /// Does one job to its end, and returns its answers. Work left from earlier jobs is done first,
    /// as it is in the browser while the player thinks.
    pub fn run(&mut self, job: Job) -> Vec<Answer> {
        while self.step() {}
        self.receive(Request { id: 0, job });
        while self.running.is_some() {
            self.step();
        }
        self.replies
            .take()
            .into_iter()
            .map(|reply| reply.answer)
            .collect()
    }

    fn may_build(&self) -> bool {
        !self.hidden && self.tables.endgame_wanted()
    }
}

/// `earlier` leads to the job's situation.
async fn perform(
    job: Job,
    earlier: Option<Game>,
    tables: &Tables,
    send: &impl Fn(Answer),
) -> Result<(), Box<dyn Error>> {
    let at = |situation| game_at(situation, earlier.as_ref());
    let last = match job {
        Job::Move {
            situation,
            level,
            seed,
        } => match (situation.capture.variant(), level) {
            (Variant::Avalanche | Variant::Oware, Level::Perfect) => {
                return Err("only Kalah has a perfect level".into());
            }
            (Variant::Kalah | Variant::Avalanche, Level::Master) => {
                return Err("only Oware has a master level".into());
            }
            (Variant::Avalanche, Level::Hard) => {
                advice::best_reply(&at(situation)?, seed, tables).await
            }
            _ => levels::choose(&at(situation)?, level, seed, tables).await,
        }
        .map(Answer::Move),
        Job::BestReply { situation, seed } => advice::best_reply(&at(situation)?, seed, tables)
            .await
            .map(Answer::Move),
        Job::Hint(situation) => advice::hint(&at(situation)?, tables)
            .await
            .map(Answer::Hint),
        Job::Values(situation) => {
            let mut sent = None;
            let report = |Analysis { values, .. }| {
                if sent.replace(values) != Some(values) {
                    send(Answer::Values(values));
                }
            };
            analysis::position(&at(situation)?, analysis::LONG_NODES, tables, report).await;
            Some(Answer::Done)
        }
        Job::Analyse(situation) => {
            let report = |found| send(Answer::Analysis(found));
            analysis::position(
                &at(situation)?,
                analysis::patience(situation),
                tables,
                report,
            )
            .await;
            Some(Answer::Done)
        }
        Job::Explain {
            situation,
            played,
            better,
            value,
        } => {
            let explanation =
                advice::explain(&at(situation)?, [played, better], value, tables).await?;
            Some(Answer::Explanation(explanation))
        }
        Job::Review { start, moves } => {
            analysis::game(&Game::replay(start.game().setup(), &moves)?, tables, send).await;
            Some(Answer::Done)
        }
        Job::After { start, moves, job } => {
            let earlier = Game::replay(start.game().setup(), &moves)?;
            return Box::pin(perform(*job, Some(earlier), tables, send)).await;
        }
        Job::Stop | Job::Visible(_) => return Ok(()),
    };
    send(last.ok_or(MoveError::GameOver)?);
    Ok(())
}

/// The game that has led to `situation` or, if `earlier` is not that, one that begins there.
#[inline(never)]
fn game_at(situation: Situation, earlier: Option<&Game>) -> Result<Game, MoveError> {
    let game = earlier
        .filter(|game| Situation::of(game) == situation)
        .cloned();
    let game = game.unwrap_or_else(|| situation.game());
    if game.is_over() {
        Err(MoveError::GameOver)
    } else {
        Ok(game)
    }
}
