//! Running other programs, and leaving none behind.

use std::{
    process::{self, Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

/// Held from a stop signal until the exit, so that nothing new starts meanwhile.
static STOPPING: Mutex<()> = Mutex::new(());

const GRACE: Duration = Duration::from_secs(5);

pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

pub trait Run {
    fn start(&mut self) -> Result<Child>;
    /// Runs to the end; any exit but success is an error.
    fn run(&mut self) -> Result<()>;
    /// Like `run`, and returns the standard output.
    fn read(&mut self) -> Result<Vec<u8>>;
    /// Asks quietly: the trimmed output, or `None` if the program is missing or fails.
    fn probe(&mut self) -> Option<String>;
}

impl Run for Command {
    fn start(&mut self) -> Result<Child> {
        let _not_stopping = lock();
        self.spawn()
            .with_context(|| format!("cannot start `{}`", describe(self)))
    }

    fn run(&mut self) -> Result<()> {
        let status = self.start()?.wait()?;
        ensure!(status.success(), "`{}` failed ({status})", describe(self));
        Ok(())
    }

    fn read(&mut self) -> Result<Vec<u8>> {
        let output = self.stdout(Stdio::piped()).start()?.wait_with_output()?;
        ensure!(
            output.status.success(),
            "`{}` failed ({})",
            describe(self),
            output.status
        );
        Ok(output.stdout)
    }

    fn probe(&mut self) -> Option<String> {
        let output = self.stderr(Stdio::null()).read().ok()?;
        Some(String::from_utf8_lossy(&output).trim().to_owned())
    }
}

pub fn describe(command: &Command) -> String {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    words
        .map(|word| word.to_string_lossy())
        .collect::<Vec<_>>()
        .join(" ")
}

/// On Ctrl-C, SIGTERM or SIGHUP, ends all that we started and then exits.
///
/// Children stay in our process group, so that killing the group outright ends them too.
pub fn stop_children_on_signal() -> Result<()> {
    let stop = || {
        let _stopping = lock();
        let ours = descendants(&running(), process::id());
        send("-TERM", &ours);
        let deadline = Instant::now() + GRACE;
        let mut left = ours;
        while !left.is_empty() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(50));
            let running = running();
            left.retain(|pid| running.iter().any(|process| process.pid == *pid));
        }
        send("-KILL", &left);
        process::exit(130);
    };
    ctrlc::set_handler(stop).context("cannot listen for signals")
}

/// Never returns once a stop signal is being handled: the handler exits when it is done.
pub fn wait_if_stopping() {
    drop(lock());
}

fn lock() -> MutexGuard<'static, ()> {
    STOPPING.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Process {
    pid: u32,
    parent: u32,
}

fn running() -> Vec<Process> {
    let Ok(table) = Command::new("ps")
        .args(["-A", "-o", "pid=", "-o", "ppid=", "-o", "stat="])
        .output()
    else {
        eprintln!("warning: `ps` is missing, so programs that were started may still be running");
        return Vec::new();
    };
    let parse = |line: &str| {
        let mut fields = line.split_whitespace();
        let (pid, parent) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        let is_zombie = fields.next()?.starts_with('Z');
        (!is_zombie).then_some(Process { pid, parent })
    };
    String::from_utf8_lossy(&table.stdout)
        .lines()
        .filter_map(parse)
        .collect()
}

fn descendants(processes: &[Process], ancestor: u32) -> Vec<u32> {
    let children = processes
        .iter()
        .filter(|process| process.parent == ancestor);
    children
        .flat_map(|child| [vec![child.pid], descendants(processes, child.pid)].concat())
        .collect()
}

fn send(signal: &str, pids: &[u32]) {
    if !pids.is_empty() {
        // Some have ended since they were listed, which `kill` calls a failure.
        let _ = Command::new("kill")
            .arg(signal)
            .args(pids.iter().map(u32::to_string))
            .output();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descendants_are_children_at_any_depth_and_nobody_else() {
        let processes = [(10, 1), (11, 10), (12, 11), (13, 10), (20, 1), (21, 20)]
            .map(|(pid, parent)| Process { pid, parent });
        assert_eq!(descendants(&processes, 10), [11, 12, 13]);
    }
}
