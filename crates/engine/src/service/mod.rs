//! The engine as a state machine: requests go in, work is done in steps, replies come out.

mod levels;

use std::{cell::RefCell, collections::VecDeque, pin::Pin, rc::Rc};

use rules::MoveError;

use crate::{
    message::{Answer, Job, Reply, Request},
    slices,
};

#[derive(Default)]
pub struct Service {
    running: Option<Pin<Box<dyn Future<Output = ()>>>>,
    replies: Rc<RefCell<VecDeque<Reply>>>,
}

impl Service {
    pub fn new() -> Service {
        Service::default()
    }

    /// Takes a request, and leaves all its work to [`Service::step`].
    pub fn receive(&mut self, Request { id, job }: Request) {
        if matches!(job, Job::Visible(_)) {
            return;
        }
        self.replies.borrow_mut().clear();
        let replies = Rc::clone(&self.replies);
        self.running = Some(Box::pin(async move {
            let answer = match job {
                Job::Move {
                    situation,
                    level,
                    seed,
                } => levels::choose(situation, level, seed).await.map_or_else(
                    || Answer::Refused(MoveError::GameOver.to_string()),
                    Answer::Move,
                ),
                Job::Stop => return,
                _ => Answer::Refused("this job needs the solver".to_owned()),
            };
            replies.borrow_mut().push_back(Reply { id, answer });
        }));
    }

    /// Does a few milliseconds of work, and tells whether any is left.
    pub fn step(&mut self) -> bool {
        self.running
            .take_if(|job| slices::advance(job.as_mut()).is_ready());
        self.running.is_some()
    }

    /// The oldest reply that has not been taken.
    pub fn take_reply(&mut self) -> Option<Reply> {
        self.replies.borrow_mut().pop_front()
    }

    /// Does one job to its end, and returns its answers.
    pub fn run(&mut self, job: Job) -> Vec<Answer> {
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
}
