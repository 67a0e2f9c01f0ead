//! Everything that differs between operating systems: process trees, signals and executable scripts.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;

/// `words` as one command for the user's shell.
pub fn shell_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let plain =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:@,+".contains(c));
    let words: Vec<_> = words.into_iter().map(|word| if plain(word) { word.to_owned() } else { quote(word) }).collect();
    words.join(" ")
}
