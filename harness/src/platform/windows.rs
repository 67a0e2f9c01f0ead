//! Windows, which has no signals to pass on and ends a tree only by force.

use std::{
    io,
    path::{Path, PathBuf},
    process::{ExitStatus, Stdio},
};

use tokio::{process::Command, signal::windows};

/// Finds `npx.cmd` for `npx`, as a shell would. The standard library looks only for `.exe`.
pub fn command(program: &str) -> Command {
    let directories: Vec<_> = std::env::var_os("PATH").iter().flat_map(std::env::split_paths).collect();
    let candidates = directories
        .iter()
        .flat_map(|directory| ["exe", "cmd", "bat"].map(|end| directory.join(format!("{program}.{end}"))));
    Command::new(candidates.into_iter().find(|path| path.is_file()).unwrap_or_else(|| program.into()))
}

pub fn isolate(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn terminate_tree(pid: u32) {
    kill_tree(pid);
}

pub fn kill_tree(pid: u32) {
    let mut taskkill = std::process::Command::new("taskkill");
    let _ = taskkill.args(["/T", "/F", "/PID", &pid.to_string()]).stdout(Stdio::null()).stderr(Stdio::null()).status();
}

pub fn terminate(pid: u32) {
    kill_tree(pid);
}

/// The console gives Ctrl-C to the child as well.
pub fn forward(_signal: i32, _pid: u32) {}

pub struct Orphanage(());

impl Orphanage {
    pub fn open() -> Orphanage {
        Orphanage(())
    }
}

pub fn share_fate(_command: &mut Command) {}

/// The standard streams stay open until the process ends.
pub fn close_stdin() {}

pub fn close_stdout() {}

pub struct Signals(windows::CtrlC);

impl Signals {
    pub fn ending() -> io::Result<Signals> {
        windows::ctrl_c().map(Signals)
    }

    pub fn all() -> io::Result<Signals> {
        Signals::ending()
    }

    pub async fn next(&mut self) -> i32 {
        self.0.recv().await;
        2
    }
}

pub fn on_ending_signal(_handle: impl Fn() + Send + 'static) {}

pub fn describe_exit(status: ExitStatus) -> String {
    format!("exited with status {}", status.code().unwrap_or(1))
}

pub fn exit_like(status: ExitStatus) -> ! {
    std::process::exit(status.code().unwrap_or(1))
}

pub fn write_launcher(stem: &Path, words: &[&str]) -> io::Result<PathBuf> {
    let path = stem.with_extension("cmd");
    std::fs::write(&path, format!("@{}\r\n", super::shell_command(words.iter().copied()).replace('%', "%%")))?;
    Ok(path)
}

/// Without the `\\?\` that `canonicalize` adds, which no client would put into a URI.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    Ok(real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).map_or(real.clone(), PathBuf::from))
}

pub fn is_legal_name(name: &str) -> bool {
    !name.contains(['?', '*', '"', '<', '>', '|']) && !name.ends_with([' ', '.'])
}

pub(super) fn quote(word: &str) -> String {
    format!("\"{}\"", word.replace('"', "\"\""))
}
