//! The engine as a state machine: requests go in, work is done in steps, replies come out.

pub mod message;

use std::{cell::RefCell, collections::VecDeque, error::Error, pin::Pin, rc::Rc};

use rules::{Game, MoveError, Variant};

use self::message::{Answer, Job, Reply, Request};
use crate::{
    Level, Situation,
    coach::{advice, analysis, findings::Analysis},
    games,
    search::{files::Shelf, slices, tables::Tables},
};

/// See [`crate::message`] for the jobs and an example.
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

/// The running job cannot go on without this file, which could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine cannot read its file {0}")]
pub struct MissingFile(pub &'static str);

impl Default for Service {
    fn default() -> Service {
        Service::new()
    }
}

impl Service {
    /// A service that has the files that jobs wait for compiled in.
    pub fn new() -> Service {
        Service::with_shelf(games::shipped)
    }

    /// A service that asks for any file that is not on `shelf`. See [`Service::take_wanted_file`].
    pub fn with_shelf(shelf: Shelf) -> Service {
        Service {
            running: None,
            replies: Rc::default(),
            tables: Rc::new(Tables::new(shelf)),
            hidden: false,
        }
    }

    /// Takes a request, and leaves all its work to [`Service::step`].
    pub fn receive(&mut self, request: Request) {
        let Request { id, job } = request.clone();
        if let Job::Visible(visible) = job {
            self.hidden = !visible;
            return;
        }
        self.replies.borrow_mut().clear();
        self.tables.files.awaited.set(None);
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
    /// need to call it again before the next request or file.
    pub fn step(&mut self) -> bool {
        let helps = |job: &Running| job.long && self.tables.endgame_is_small();
        if self.may_build() && self.running.as_ref().is_none_or(helps) {
            self.tables.grow_endgame();
        }
        if self.can_work() {
            self.running
                .take_if(|job| slices::advance(job.work.as_mut()).is_ready());
        }
        self.can_work() || self.may_build()
    }

    /// The name of a file to fetch for [`Service::supply_file`]. Each is named once.
    pub fn take_wanted_file(&mut self) -> Option<&'static str> {
        self.tables.files.take_wanted()
    }

    /// Takes in a wanted file, or no bytes if it could not be fetched. A job that waits for it goes on.
    /// One that did without it starts again, with all that the solver has learned.
    ///
    /// # Errors
    /// When the running job waits for the file, and this is not it.
    pub fn supply_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), MissingFile> {
        let files = &self.tables.files;
        let awaited = files.awaited.get().filter(|&awaited| awaited == name);
        if !files.supply(name, bytes) {
            return awaited.map(MissingFile).map_or(Ok(()), Err);
        }
        let gains = |running: &mut Running| {
            awaited.is_none()
                && matches!(
                    running.request.job.bare(),
                    Job::Review { .. } | Job::Values(_) | Job::Analyse(_) | Job::Hint(_)
                )
        };
        if let Some(running) = self.running.take_if(gains) {
            self.receive(running.request);
        }
        Ok(())
    }

    /// The oldest reply that has not been taken.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.replies.borrow_mut().pop_front()
    }

    /// Does one job as far as its files allow, and returns its answers. Work left from earlier jobs
    /// is done first, as it is in the browser while the player thinks.
    pub fn run(&mut self, job: Job) -> Vec<Answer> {
        while self.step() {}
        self.receive(Request { id: 0, job });
        while self.can_work() {
            self.step();
        }
        self.replies
            .take()
            .into_iter()
            .map(|reply| reply.answer)
            .collect()
    }

    fn can_work(&self) -> bool {
        self.running.is_some() && self.tables.files.awaited.get().is_none()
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
        } => {
            check_level(situation.rules.variant(), level)?;
            advice::choose(&at(situation)?, level, seed, tables)
                .await
                .map(Answer::Move)
        }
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
            let report = |index, values, percent| {
                send(Answer::Ply {
                    index,
                    values,
                    percent,
                })
            };
            analysis::game(&Game::replay(start.game().setup(), &moves)?, tables, report).await;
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

fn check_level(variant: Variant, level: Level) -> Result<(), String> {
    let has_it = |variant: &Variant| games::facts(*variant).levels.contains(&level);
    if has_it(&variant) {
        return Ok(());
    }
    let titles: Vec<_> = Variant::ALL
        .into_iter()
        .filter(has_it)
        .map(|other| other.description().title)
        .collect();
    let verb = if titles.len() == 1 { "has" } else { "have" };
    Err(format!(
        "only {} {verb} a {level} level",
        titles.join(" and ")
    ))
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
