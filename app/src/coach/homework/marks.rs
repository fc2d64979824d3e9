//! How a pupil did. It is stored as lines `HOMEWORK ROUND TASK MARK`, which are only ever added to, so
//! that a reload or another device takes no wrong move back.

use super::Homework;

/// In the order in which one replaces another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// Not solved yet.
    Open,
    /// Solved with no wrong move and no hint.
    Right,
    /// The first try was wrong. It may have been solved since.
    Retried,
    Hinted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// It counts from 1 the times that the homework was begun.
    pub round: u32,
    /// One for each task.
    pub marks: Vec<Mark>,
}

impl Mark {
    const ALL: [Mark; 4] = [Mark::Open, Mark::Right, Mark::Retried, Mark::Hinted];

    pub(super) fn letter(self) -> char {
        ['o', 'r', 'w', 'h'][self as usize]
    }

    pub(super) fn of_letter(letter: char) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| mark.letter() == letter)
    }

    pub fn sign(self) -> &'static str {
        ["·", "✓", "○", "?"][self as usize]
    }
}

impl Homework {
    /// The latest round, from the stored lines of all homework.
    pub fn sheet(&self, lines: &[String]) -> Sheet {
        let id = self.id();
        let read = |line: &String| {
            let mut words = line.split(' ');
            words.next().filter(|&own| own == id)?;
            let round: u32 = words.next()?.parse().ok()?;
            let task: usize = words.next()?.parse().ok()?;
            Some((round, task, Mark::of_letter(words.next()?.chars().next()?)?))
        };
        let noted: Vec<_> = lines.iter().filter_map(read).collect();
        let round = noted
            .iter()
            .fold(1, |latest, &(round, ..)| latest.max(round));
        let mark = |task| {
            let has = |mark| noted.contains(&(round, task, mark));
            let worst = Mark::ALL.into_iter().rfind(|&mark| has(mark));
            worst.filter(|_| has(Mark::Right)).unwrap_or(Mark::Open)
        };
        let marks = (0..self.tasks.len()).map(mark).collect();
        Sheet { round, marks }
    }

    /// The line to store when a task is solved, which is [`Mark::Right`], or gets a wrong move or a hint.
    /// `None` once the task is solved, since its mark then stays.
    pub fn note(&self, sheet: &Sheet, task: usize, mark: Mark) -> Option<String> {
        (sheet.marks.get(task) == Some(&Mark::Open)).then(|| self.line(sheet.round, task, mark))
    }

    /// The line to store that begins another round.
    pub fn begin_again(&self, sheet: &Sheet) -> String {
        self.line(sheet.round.saturating_add(1), 0, Mark::Open)
    }

    fn line(&self, round: u32, task: usize, mark: Mark) -> String {
        format!("{} {round} {task} {}", self.id(), mark.letter())
    }
}

impl Sheet {
    pub fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&own| own == mark).count()
    }

    /// The first open task from this place on.
    pub fn next_open(&self, from: usize) -> Option<usize> {
        (from..self.marks.len()).find(|&task| self.marks[task] == Mark::Open)
    }
}
