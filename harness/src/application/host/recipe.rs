//! How to set one agent host up and start it. `docs/hosts.md` explains the format.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{template::Template, turns::Protocol};
use crate::{files, protocol::Transport, services::model::Manner, text};

static BUILT_IN: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/hosts/recipes");

/// How to start an agent host so that it uses the fake model and the fake server.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// What reports call the host.
    pub name: String,
    /// The program and its arguments, to answer one prompt with no approvals and exit.
    pub command: Vec<Template>,
    /// Commands that are run in each launch's home before the host.
    #[serde(default)]
    pub setup: Vec<Vec<Template>>,
    /// How the host logs in to a server. Without it, the cases with `auth` are not played.
    pub login: Option<Login>,
    /// How the host stays for several prompts. Without it, the cases that cancel or prompt again are not played.
    pub turns: Option<Turns>,
    /// How its user runs a server's prompt. Without it, the cases that begin so are not played.
    pub prompts: Option<Prompts>,
    #[serde(default)]
    pub model: Manner,
    /// A command that prints the host's version.
    #[serde(default)]
    pub version: Vec<Template>,
    /// The command that installs the program. It is shown when the program is missing.
    pub install: Option<String>,
    /// The working directory. The default is `{workspace}`.
    pub cwd: Option<Template>,
    /// Environment variables. Of the user's own, the host gets only `PATH`.
    #[serde(default)]
    pub env: BTreeMap<String, Template>,
    /// What `{entry}` is on each transport that the host has. The default is the usual entry of `mcpServers`.
    pub server: Option<Entries>,
    /// Files to write before each launch, under `{home}` or `{workspace}`.
    #[serde(default)]
    pub files: BTreeMap<FilePath, Template>,
    /// Further files and directories that the host may change. A relative path starts at the recipe's directory.
    #[serde(default)]
    pub writable: Vec<Template>,
    /// Leaves the host on the user's network.
    #[serde(default)]
    pub network: bool,
    /// The directory of its file.
    #[serde(skip)]
    pub directory: PathBuf,
    /// It is a `--launch` command, which keeps the user's environment and working directory, and is not confined.
    #[serde(skip)]
    pub inherits: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entries {
    stdio: Option<Template>,
    http: Option<Template>,
    sse: Option<Template>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Login {
    /// The command that logs in to the server `proctor`. Without one, the host logs in as it connects.
    #[serde(default)]
    pub command: Vec<Template>,
    /// What `{entry}` is for a server with a login, in place of `server.http`.
    pub server: Option<Template>,
    /// When the host prints a key, its stdin gets the value and a line end.
    #[serde(default)]
    pub answers: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    pub protocol: Protocol,
    /// The command that makes the host speak it on stdio.
    pub command: Vec<Template>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Prompts {
    /// The command that runs the prompt `greeting` of the server `proctor`, and exits.
    pub command: Vec<Template>,
}

/// A path in one of the run's own directories.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct FilePath(String);

impl TryFrom<String> for FilePath {
    type Error = String;

    fn try_from(path: String) -> Result<FilePath, String> {
        let is_inside = path.starts_with("{home}/") || path.starts_with("{workspace}/");
        if !is_inside || path.split(['/', '\\']).any(|part| part == "..") {
            return Err(format!("`{path}` is not under {{home}}/ or {{workspace}}/, and a recipe writes nowhere else"));
        }
        Template::try_from(serde_json::Value::from(path.as_str()))?;
        Ok(FilePath(path))
    }
}

impl FilePath {
    pub fn template(&self) -> Template {
        Template::of_word(&self.0).expect("it is more than a placeholder")
    }
}

impl Entries {
    pub fn on(&self, transport: Transport) -> Option<&Template> {
        match transport {
            Transport::Stdio => self.stdio.as_ref(),
            Transport::Http => self.http.as_ref(),
            Transport::Sse => self.sse.as_ref(),
        }
    }
}

impl Recipe {
    /// `wanted` is the name of a built-in recipe or the path of a file.
    pub fn find(wanted: &str) -> Result<Recipe> {
        let file_name = format!("{wanted}.yaml");
        if let Some(text) = BUILT_IN.get_file(&file_name).and_then(|file| file.contents_utf8()) {
            return Recipe::parse(&file_name, text);
        }
        let path = Path::new(wanted);
        if path.extension().is_none() && !path.is_file() {
            let hint = text::suggestion(wanted, built_in_names());
            let names = built_in_names().collect::<Vec<_>>().join(", ");
            bail!("there is no built-in host `{wanted}`{hint} (--host takes one of {names}, or a recipe's file)");
        }
        let recipe = Recipe::parse(wanted, &files::read_text(path)?)?;
        let directory = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
        Ok(Recipe { directory, ..recipe })
    }

    fn parse(file_name: &str, text: &str) -> Result<Recipe> {
        let recipe: Recipe = files::parse_yaml(file_name, &files::quote_inexact_numbers(text))?;
        recipe.check().map_err(|cause| anyhow!("{file_name}: {cause}"))?;
        Ok(recipe)
    }

    /// The recipe for a `--launch` command with `{model}` in it.
    pub fn of_command(words: &[String]) -> Result<Recipe, String> {
        let command = words.iter().map(|word| Template::of_word(word)).collect::<Result<_, _>>()?;
        let mut recipe = Recipe { command, inherits: true, ..Recipe::default() };
        if !recipe.names_the_server() {
            recipe.command.push(Template::of_word("{url}")?);
        }
        recipe.check()?;
        Ok(recipe)
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.command.is_empty() {
            return Err("`command` is empty");
        }
        if self.setup.iter().chain(self.other_ways_to_start()).any(Vec::is_empty) {
            return Err("a command under `setup`, `turns` or `prompts` is empty");
        }
        if self.login.iter().flat_map(|login| login.answers.keys()).any(|question| question.trim().is_empty()) {
            return Err("a question under `login.answers` is empty");
        }
        if !self.has("{model}") {
            return Err("{model} is not used, so the host would not find the fake model");
        }
        if !self.names_the_server() {
            return Err(
                "none of {entry}, {servers}, {config}, {url} and {server} is used, so the host would not find the server",
            );
        }
        if self.transports().is_empty() {
            return Err(
                "it fits no transport: {server} is for stdio and {url} is for HTTP, and `server` can have both",
            );
        }
        Ok(())
    }

    fn names_the_server(&self) -> bool {
        ["{entry}", "{servers}", "{config}", "{url}", "{server}"].iter().any(|placeholder| self.has(placeholder))
    }

    /// Whether the placeholder is used anywhere but under `server`.
    pub fn has(&self, placeholder: &str) -> bool {
        let words = self.setup.iter().chain([&self.command]).flatten();
        let mut templates = words.chain(&self.cwd).chain(self.env.values()).chain(self.files.values());
        templates.any(|template| template.has(placeholder))
    }

    /// Whether `{port}` stands anywhere that its login can take it from.
    pub fn gives_login_a_port(&self) -> bool {
        let mut of_login = self.login.iter().flat_map(|login| login.command.iter().chain(&login.server));
        self.has("{port}") || of_login.any(|template| template.has("{port}"))
    }

    /// Each command that it can start.
    pub fn commands(&self) -> impl Iterator<Item = &Vec<Template>> {
        let further = self.login.iter().map(|it| &it.command).chain(self.other_ways_to_start());
        self.setup.iter().chain([&self.command]).chain(further)
    }

    /// The commands that take the place of `command` in some cases.
    fn other_ways_to_start(&self) -> impl Iterator<Item = &Vec<Template>> {
        self.turns.iter().map(|it| &it.command).chain(self.prompts.iter().map(|it| &it.command))
    }

    /// What `{entry}` is, unless it is the usual entry.
    pub fn entry(&self, transport: Transport, logs_in: bool) -> Option<&Template> {
        let for_login = self.login.as_ref().filter(|_| logs_in).and_then(|login| login.server.as_ref());
        for_login.or(self.server.as_ref().and_then(|entries| entries.on(transport)))
    }

    /// Whether its entries name their servers, so that `{servers}` is no map.
    pub fn entries_have_names(&self) -> bool {
        Transport::ALL.into_iter().any(|transport| self.entry(transport, false).is_some_and(|it| it.has("{name}")))
    }

    /// Whether the host is told to work in `{workspace}`.
    pub fn opens_workspace(&self) -> bool {
        self.has("{workspace}") || self.cwd.is_none() && !self.inherits
    }

    /// The transports on which it can name the server.
    pub fn transports(&self) -> Vec<Transport> {
        let is_possible = |transport: &Transport| {
            let foreign = if *transport == Transport::Stdio { "{url}" } else { "{server}" };
            !self.has(foreign) && self.server.as_ref().is_none_or(|entries| entries.on(*transport).is_some())
        };
        [Transport::Stdio, Transport::Http, Transport::Sse].into_iter().filter(is_possible).collect()
    }
}

fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.files().filter_map(|file| file.path().file_stem()?.to_str())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn each_built_in_recipe_has_its_files_name_and_both_transports() {
        assert!(built_in_names().any(|name| name == "codex"));
        for name in built_in_names() {
            let recipe = Recipe::find(name).unwrap();
            assert_eq!(recipe.name, name);
            assert!(recipe.transports().starts_with(&[Transport::Stdio, Transport::Http]), "{name}");
        }
    }

    #[test]
    fn a_number_stays_as_it_is_written() {
        let text = "name: a\ncommand: [a, '{url}', '{model}', 1.10, 007, { é: 2.50, b: 2, c: 0.5 }]";
        let words = Recipe::parse("a.yaml", text).unwrap().command;
        let words: Vec<_> = words[3..].iter().map(|word| word.text(&Default::default())).collect();
        assert_eq!(words, ["1.10", "007", r#"{"é":"2.50","b":2,"c":0.5}"#]);
    }

    #[rstest]
    #[case("command: [a]\nsetup: [[]]", "a.yaml: a command under `setup`, `turns` or `prompts` is empty")]
    #[case("command: [a]\nturns: {protocol: apc, command: [a]}", "a.yaml:3:")]
    #[case("command: [a, '{url}', '{modle}']", "a.yaml:2:23: there is no placeholder {modle}; did you mean `{model}`?")]
    #[case("command: []", "a.yaml: `command` is empty")]
    #[case("command: [a, '{url}']", "a.yaml: {model} is not used")]
    #[case("command: [a, '{model}']", "a.yaml: none of {entry}")]
    #[case("command: [a, '{model}', '{url}', '{server}']", "a.yaml: it fits no transport")]
    #[case("command: [a, {model}, '{url}']", "a.yaml:2:14: put quotes around {model}")]
    #[case("command: [a]\nfiles: {~/.a/settings.json: ''}", "a.yaml:3:9: `~/.a/settings.json` is not under {home}/")]
    #[case("command: [a]\nfiles: {'{home}/../a': ''}", "a.yaml:3:9: `{home}/../a` is not under {home}/")]
    #[case("command: [a]\nserver: {htp: ''}", "a.yaml:3:10: unknown key `htp`; did you mean `http`?")]
    fn a_mistake_is_named(#[case] rest: &str, #[case] start: &str) {
        let error = Recipe::parse("a.yaml", &format!("name: a\n{rest}")).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}
