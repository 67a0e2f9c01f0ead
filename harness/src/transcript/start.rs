//! What a stdio server was started with, by name only.

use std::path::Path;

use serde::{Deserialize, Serialize};

/// The harness sets this for every program that it starts. A server that has it was given its client's whole environment.
pub const UNRELATED_VARIABLE: &str = "MCP_PROCTOR_UNRELATED";

/// Every machine has these, so a client that passes them on looks the same everywhere.
const EVERYWHERE: [&str; 2] = ["HOME", "PATH"];

/// Begins the name of each variable that a case has the application set.
pub const GIVEN_PREFIX: &str = "MCP_PROCTOR_GIVEN";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServerStart {
    pub has_whole_environment: bool,
    /// Sorted. Names that differ from one machine to the next are left out.
    pub variables: Vec<String>,
    /// The last part of its path. Absent if it is the harness's own working directory.
    pub directory: Option<String>,
}

/// The names of a process's environment variables, and its working directory.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Setting {
    pub variables: Vec<String>,
    pub directory: String,
}

impl ServerStart {
    pub fn of(server: Setting, harness: &Setting) -> ServerStart {
        let has_whole_environment = server.variables.iter().any(|name| name == UNRELATED_VARIABLE);
        let is_added = |name: &String| !harness.variables.contains(name) && !name.starts_with('_');
        let is_steady = |name: &String| EVERYWHERE.contains(&name.as_str()) || is_added(name);
        let mut variables = server.variables;
        variables.retain(|name| name.starts_with(GIVEN_PREFIX) || !has_whole_environment && is_steady(name));
        variables.sort();
        let directory = (server.directory != harness.directory).then(|| last_part(&server.directory));
        ServerStart { has_whole_environment, variables, directory }
    }

    /// `starts the server in its own directory, with HOME, PATH`
    pub fn describe(&self) -> String {
        let place = self.directory.as_ref().map_or("its own directory".to_owned(), |name| format!("…/{name}"));
        let whole = self.has_whole_environment.then_some("its whole environment");
        let names: Vec<_> = whole.into_iter().chain(self.variables.iter().map(String::as_str)).collect();
        let names = if names.is_empty() { "neither HOME nor PATH".to_owned() } else { names.join(", ") };
        format!("starts the server in {place}, with {names}")
    }
}

pub fn last_part(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn setting(variables: &str, directory: &str) -> Setting {
        Setting { variables: variables.split(' ').map(String::from).collect(), directory: directory.to_owned() }
    }

    #[rstest]
    #[case("PATH TERM HOME", "/ci", "its own directory, with HOME, PATH")]
    #[case("PATH NO_COLOR __CF", "/home/me/app", "…/app, with NO_COLOR, PATH")]
    #[case("TERM", "/ci", "its own directory, with neither HOME nor PATH")]
    #[case("PATH API_KEY SHLVL MCP_PROCTOR_UNRELATED", "/ci", "its own directory, with its whole environment")]
    #[case(
        "MCP_PROCTOR_GIVEN MCP_PROCTOR_UNRELATED",
        "/ci",
        "its own directory, with its whole environment, MCP_PROCTOR_GIVEN"
    )]
    fn only_what_is_the_same_on_every_machine_is_told(
        #[case] variables: &str,
        #[case] directory: &str,
        #[case] told: &str,
    ) {
        let start = ServerStart::of(setting(variables, directory), &setting("PATH HOME TERM API_KEY", "/ci"));
        assert_eq!(start.describe(), format!("starts the server in {told}"));
    }
}
