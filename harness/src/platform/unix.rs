//! Linux and macOS.

use std::{
    io,
    os::unix::{fs::PermissionsExt, process::ExitStatusExt},
    path::{Path, PathBuf},
    process::ExitStatus,
    task::Poll,
};

use nix::{
    sys::signal::{self, SigSet, Signal},
    unistd::Pid,
};
use tokio::{
    process::{Child, Command},
    signal::unix,
};

const ENDING: [Signal; 3] = [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP];

pub fn command(program: &str) -> Command {
    Command::new(program)
}

/// A process with all its descendants, which are a process group here.
pub struct ProcessTree(Pid);

impl ProcessTree {
    /// Starts a tree that can be ended as a whole, and that the terminal's Ctrl-C does not reach.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
        let child = command.process_group(0).spawn()?;
        let pid = child.id().expect("a process that was just spawned");
        Ok((child, ProcessTree(Pid::from_raw(pid as i32))))
    }

    /// Asks every process in it to end.
    pub fn terminate(&self) {
        let _ = signal::killpg(self.0, Signal::SIGTERM);
    }

    pub fn kill(&self) {
        let _ = signal::killpg(self.0, Signal::SIGKILL);
    }
}

/// Asks a child to end.
pub fn terminate(pid: u32) {
    forward(Signal::SIGTERM as i32, pid);
}

/// Sends a signal that [`Signals::next`] gave to the process `pid`.
pub fn forward(signal: i32, pid: u32) {
    let _ = signal::kill(Pid::from_raw(pid as i32), Signal::try_from(signal).ok());
}

/// While this lives, descendants that leave their tree become this process's children, and at the end they are killed.
/// Only Linux can do that.
pub struct Orphanage {
    /// Children from before this program was executed, such as the `tee` of a shell's `> >(tee log)`.
    #[cfg(target_os = "linux")]
    inherited: Vec<Pid>,
}

impl Orphanage {
    pub fn open() -> Orphanage {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Orphanage {
            #[cfg(target_os = "linux")]
            inherited: living_children(),
        }
    }
}

/// The children of this process that are still running. Those that have exited are reaped first.
#[cfg(target_os = "linux")]
fn living_children() -> Vec<Pid> {
    use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

    let own = std::process::id().to_string();
    let child = |entry: io::Result<std::fs::DirEntry>| {
        let entry = entry.ok()?;
        let pid = entry.file_name().to_str()?.parse().ok()?;
        let stat = std::fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The line reads `PID (NAME) STATE PARENT …`, and the name may hold any character.
        let (_, after_name) = stat.rsplit_once(')')?;
        let parent = after_name.split_whitespace().nth(1)?;
        if parent == own { Some(Pid::from_raw(pid)) } else { None }
    };
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            return std::fs::read_dir("/proc").into_iter().flatten().filter_map(child).collect();
        }
    }
    Vec::new()
}

#[cfg(target_os = "linux")]
impl Drop for Orphanage {
    fn drop(&mut self) {
        use nix::unistd::{getpgid, getpgrp};

        // Every process that the harness starts has a group of its own.
        let is_ours = |pid: &Pid| !self.inherited.contains(pid) && getpgid(Some(*pid)) != Ok(getpgrp());
        // Killing one generation makes orphans of the next.
        loop {
            let mut killed = living_children();
            killed.retain(|pid| is_ours(pid) && signal::kill(*pid, Signal::SIGKILL).is_ok());
            if killed.is_empty() {
                break;
            }
            for pid in killed {
                let _ = nix::sys::wait::waitpid(pid, None);
            }
        }
    }
}

/// Makes Linux kill the child when this process dies, so that a host that kills `tap` also ends the server behind it.
pub fn share_fate(command: &mut Command) {
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?));
    }
    let _ = command;
}

/// Closes this process's stdin, so that whoever writes to it finds it closed.
pub fn close_stdin() {
    let _ = std::fs::File::open("/dev/null").map(nix::unistd::dup2_stdin);
}

/// Closes this process's stdout, so that whoever reads it sees its end.
pub fn close_stdout() {
    let _ = std::fs::File::options().write(true).open("/dev/null").map(nix::unistd::dup2_stdout);
}

/// Handlers for signals. Once they are installed, these signals no longer end the process.
pub struct Signals(Vec<(Signal, unix::Signal)>);

impl Signals {
    /// SIGTERM, SIGINT and SIGHUP.
    pub fn ending() -> io::Result<Signals> {
        Signals::of(&ENDING)
    }

    /// The ending signals, and the others that `tap` forwards to its server.
    pub fn all() -> io::Result<Signals> {
        Signals::of(&[&ENDING[..], &[Signal::SIGQUIT, Signal::SIGUSR1, Signal::SIGUSR2]].concat())
    }

    fn of(signals: &[Signal]) -> io::Result<Signals> {
        let listen = |signal: &Signal| Ok((*signal, unix::signal(unix::SignalKind::from_raw(*signal as i32))?));
        signals.iter().map(listen).collect::<io::Result<_>>().map(Signals)
    }

    pub async fn next(&mut self) -> i32 {
        std::future::poll_fn(|context| {
            for (signal, stream) in &mut self.0 {
                if stream.poll_recv(context).is_ready() {
                    return Poll::Ready(*signal as i32);
                }
            }
            Poll::Pending
        })
        .await
    }
}

/// Calls `handle` on a thread of its own for each signal that asks this process to end. No other thread may exist yet.
pub fn on_ending_signal(handle: impl Fn() + Send + 'static) {
    let signals = SigSet::from_iter(ENDING);
    if signals.thread_block().is_ok() {
        std::thread::spawn(move || {
            while signals.wait().is_ok() {
                handle();
            }
        });
    }
}

/// `exited with status 1`, `was killed by SIGSEGV`
pub fn describe_exit(status: ExitStatus) -> String {
    match (status.code(), status.signal().and_then(|number| Signal::try_from(number).ok())) {
        (Some(code), _) => format!("exited with status {code}"),
        (_, Some(signal)) => format!("was killed by {signal}"),
        _ => format!("ended with {status}"),
    }
}

/// Ends this process in the way that another one ended.
pub fn exit_like(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal().and_then(|number| Signal::try_from(number).ok()) {
        // SAFETY: restoring the default action installs no handler.
        let _ = unsafe { signal::signal(signal, signal::SigHandler::SigDfl) };
        let _ = signal::raise(signal);
    }
    std::process::exit(status.code().or(status.signal().map(|number| 128 + number)).unwrap_or(1))
}

/// Writes a program named like `stem` that runs `words`, and gives its path.
pub fn write_launcher(stem: &Path, words: &[&str]) -> io::Result<PathBuf> {
    write_script(stem, &format!("exec {}", super::shell_command(words.iter().copied())))
}

/// Writes a program that starts this command with its own first argument, and returns at once. It adds a line to
/// the file with its own name and `.opened`.
pub fn write_opener(stem: &Path, words: &[&str]) -> io::Result<PathBuf> {
    write_script(
        stem,
        &format!(r#"echo >>"$0.opened"; {} "$1" >/dev/null 2>&1 &"#, super::shell_command(words.iter().copied())),
    )
}

fn write_script(stem: &Path, line: &str) -> io::Result<PathBuf> {
    std::fs::write(stem, format!("#!/bin/sh\n{line}\n"))?;
    std::fs::set_permissions(stem, std::fs::Permissions::from_mode(0o700))?;
    Ok(stem.to_owned())
}

/// The path without symbolic links, which is how a client that resolves them will name it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Whether a directory can have this name here.
pub fn is_legal_name(_name: &str) -> bool {
    true
}

pub(super) fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// Whether writing to this path would write to this process's stdout.
pub fn is_stdout(path: &Path) -> bool {
    match (nix::sys::stat::stat(path), nix::sys::stat::fstat(io::stdout())) {
        (Ok(file), Ok(stdout)) => (file.st_dev, file.st_ino) == (stdout.st_dev, stdout.st_ino),
        _ => false,
    }
}
