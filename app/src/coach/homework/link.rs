//! Homework and its result as the query of a link.
//!
//! Each task is a `t`: a puzzle as `ID` or `ID.GAME`, and a board as `bANSWER.RULES.COUNTS`, with `e` for
//! `b` if its answer is an estimate. A `check` ends the link, so one that was cut short or changed is noticed.

use engine::Situation;
use form_urlencoded::Serializer;
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use protocol::Name;
use rules::{Pit, Rounds, Ruleset, Setup, Side};

use super::{Homework, MOST_TASKS, Mark, Sheet, Task};
use crate::play::link::Query;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadHomework {
    /// Its check is missing or does not fit.
    Altered,
    TooMany,
    /// The task of this number cannot be read.
    Task(usize),
}

/// What a pupil sends back.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub name: Name,
    pub sheet: Sheet,
}

impl Homework {
    /// The homework of a link, and the result if the link has one.
    pub fn read(query: &Query) -> Result<(Homework, Option<Report>), BadHomework> {
        let check = query.get("check").ok_or(BadHomework::Altered)?;
        let mut homework = Homework {
            title: Name::new(&query.get("title").unwrap_or_default()),
            tasks: Vec::new(),
        };
        for (_, text) in form_urlencoded::parse(query.0.as_bytes()).filter(|(key, _)| key == "t") {
            let number = homework.tasks.len() + 1;
            if number > MOST_TASKS {
                return Err(BadHomework::TooMany);
            }
            homework
                .tasks
                .push(Task::read(&text).ok_or(BadHomework::Task(number))?);
        }
        let report = query.get("marks").map(|marks| Report {
            name: Name::new(&query.get("by").unwrap_or_default()),
            sheet: Sheet {
                round: query
                    .get("round")
                    .and_then(|round| round.parse().ok())
                    .unwrap_or(1),
                marks: marks.chars().filter_map(Mark::of_letter).collect(),
            },
        });
        let is_whole = report
            .as_ref()
            .is_none_or(|report| report.sheet.marks.len() == homework.tasks.len());
        match is_whole && check == checksum(&homework.fields(report.as_ref())) {
            true => Ok((homework, report)),
            false => Err(BadHomework::Altered),
        }
    }

    pub fn query(&self, report: Option<&Report>) -> Query {
        let fields = self.fields(report);
        Query(format!("{fields}&check={}", checksum(&fields)))
    }

    pub fn address(&self, report: Option<&Report>) -> String {
        format!("/homework?{}", self.query(report).0)
    }

    /// The same for the same title and tasks.
    pub(super) fn id(&self) -> String {
        checksum(&self.fields(None))
    }

    fn fields(&self, report: Option<&Report>) -> String {
        let mut fields = Serializer::new(String::new());
        if !self.title.as_str().is_empty() {
            fields.append_pair("title", self.title.as_str());
        }
        for task in &self.tasks {
            fields.append_pair("t", &task.write());
        }
        if let Some(Report { name, sheet }) = report {
            let marks: String = sheet.marks.iter().map(|mark| mark.letter()).collect();
            fields.append_pair("by", name.as_str());
            fields.append_pair("round", &sheet.round.to_string());
            fields.append_pair("marks", &marks);
        }
        fields.finish()
    }
}

fn checksum(fields: &str) -> String {
    format!(
        "{:08x}",
        mz_adler32_oxide(MZ_ADLER32_INIT, fields.as_bytes())
    )
}

impl Task {
    fn write(&self) -> String {
        match self {
            Task::Puzzle { id, variant } if variant.is_default() => id.to_string(),
            Task::Puzzle { id, variant } => format!("{id}.{}", variant.name()),
            Task::Board {
                situation,
                best,
                is_proven,
            } => {
                let kind = if *is_proven { 'b' } else { 'e' };
                let answer = best
                    .iter()
                    .fold(veil(situation), |bits, pit| bits ^ 1 << pit.index());
                let counts = situation.position.to_string().replace(',', ".");
                format!("{kind}{answer}.{}.{counts}", situation.rules)
            }
        }
    }

    fn read(text: &str) -> Option<Task> {
        let Some(board) = text.strip_prefix(['b', 'e']) else {
            let (id, variant) = match text.split_once('.') {
                Some((id, game)) => (id, game.parse().ok()?),
                None => (text, Default::default()),
            };
            return Some(Task::Puzzle {
                id: id.parse().ok()?,
                variant,
            });
        };
        let mut parts = board.splitn(3, '.');
        let answer: u32 = parts.next()?.parse().ok()?;
        let rules = parts
            .next()?
            .parse::<Ruleset>()
            .ok()?
            .with_rounds(Rounds::One);
        let setup = Setup::read(&parts.next()?.replace('.', ","), rules, Side::South).ok()?;
        let situation = Situation {
            position: setup.start,
            rules,
        };
        let is_best = |pit: &Pit| (answer ^ veil(&situation)) >> pit.index() & 1 == 1;
        let best: Vec<_> = (situation
            .game()
            .sowings()
            .map(|sowing| sowing.pit)
            .filter(is_best))
        .collect();
        (!best.is_empty()).then_some(Task::Board {
            situation,
            best,
            is_proven: text.starts_with('b'),
        })
    }
}

/// Keeps the answer from being read off the link at a glance. It is no secret.
fn veil(situation: &Situation) -> u32 {
    let counts = situation.position.counts();
    mz_adler32_oxide(MZ_ADLER32_INIT, &counts) >> 16 & 0x1ff
}
