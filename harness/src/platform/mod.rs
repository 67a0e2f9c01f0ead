//! Everything that differs between operating systems: process trees, signals, confinement and executable scripts.

pub mod confinement;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
pub mod unread;

use anyhow::Context;
pub use system::*;

/// `words` as one command for the user's shell.
pub fn shell_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:@,+".contains(c));
    let words: Vec<_> = words.into_iter().map(|word| if plain(word) { word.to_owned() } else { quote(word) }).collect();
    words.join(" ")
}

/// Runs `future` on one thread. Runs mostly wait, so one is enough.
pub fn block_on<T>(future: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().context("cannot start")?;
    let result = tokio::task::LocalSet::new().block_on(&runtime, future);
    // A thread that is reading stdin would never finish.
    runtime.shutdown_background();
    result
}
