//! Configuration that is not the recipe's. Hosts look for it in every directory above the one that they work in.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::platform;

/// What several hosts read, beside the files that are named after the host itself. In lower case.
const READ_BY_MANY: [&str; 9] =
    [".agents", ".claude", ".env", ".git", ".github", ".mcp.json", "agents.md", "claude.md", "gemini.md"];

const EXTENSIONS: [&str; 7] = ["json", "jsonc", "md", "toml", "yaml", "yml", "env"];

/// Whether some host might read a file or directory of this name.
pub fn may_be_configuration(name: &str) -> bool {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    name.starts_with('.') || extension.is_some_and(|extension| EXTENSIONS.contains(&extension.as_str()))
}

/// Whether a host called `host` is likely to: `opencode.json`, `.codex`, `QWEN.md`, `.env`.
fn is_configuration_of(host: &str, name: &str) -> bool {
    let name = name.to_lowercase();
    let is_named_after_host = name.trim_start_matches('.').starts_with(&host.to_lowercase());
    READ_BY_MANY.contains(&name.as_str()) || is_named_after_host && may_be_configuration(&name)
}

/// The entries of `directory`, and of those above it, whose name passes `test`.
fn found_from(directory: &Path, test: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = directory.ancestors().flat_map(|ancestor| ancestor.read_dir().into_iter().flatten().flatten());
    entries.filter(|entry| test(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}

/// Fails if `host` would find configuration in `directory` or above it.
pub fn check_absent(host: &str, directory: &Path) -> Result<()> {
    if let Some(found) = found_from(directory, |name| is_configuration_of(host, name)).first() {
        bail!(
            "{} lies above the host's workspace, and the host might obey it; set TMPDIR to a directory that is not below it",
            found.display()
        );
    }
    Ok(())
}

/// Of the places for temporary files that can be written to, the one with the least configuration above it.
pub fn cleanest_place(host: &str) -> PathBuf {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    // No other user can put anything into the first. On Windows the usual one lies below the user's home.
    let places = [
        variable("XDG_RUNTIME_DIR"),
        Some(std::env::temp_dir()),
        Some("/tmp".into()),
        Some("/var/tmp".into()),
        variable("SYSTEMROOT").map(|windows| windows.join("Temp")),
    ];
    let places = places.into_iter().flatten().filter_map(|place| platform::real_path(&place).ok());
    let risk = |place: &PathBuf| {
        let has_likely = check_absent(host, place).is_err();
        (has_likely, found_from(place, may_be_configuration).len())
    };
    places.filter(|place| tempfile::tempfile_in(place).is_ok()).min_by_key(risk).unwrap_or_else(std::env::temp_dir)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn configuration_far_above_is_found(
        #[values("opencode.json", "opencode.jsonc", ".opencode", "AGENTS.md", ".env")] name: &str,
    ) {
        let top = tempfile::tempdir().unwrap();
        let below = top.path().join("a/b");
        std::fs::create_dir_all(&below).unwrap();
        std::fs::write(top.path().join(name), "").unwrap();
        std::fs::write(below.join("opencode-notes"), "").unwrap();
        let error = check_absent("opencode", &below).unwrap_err().to_string();
        assert!(error.starts_with(&top.path().join(name).display().to_string()), "{error}");
    }
}
