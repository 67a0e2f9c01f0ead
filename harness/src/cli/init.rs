//! `init`. What it writes are the adapters that the project's own checks run.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::{files, platform::shell_command};

macro_rules! adapter_file {
    ($name:literal, $path:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/adapters/", $path)))
    };
}

const WORKFLOW: &str = ".github/workflows/mcp-proctor.yml";
const BASELINE: &str = "baseline.yaml";

#[derive(Args)]
pub struct Init {
    #[arg(ignore_case = true)]
    language: Language,
    /// Where to write it
    #[arg(default_value = "mcp-proctor-adapter")]
    directory: PathBuf,
    /// Also write .github/workflows/mcp-proctor.yml; for an adapter that exists, only that
    #[arg(long)]
    ci: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Typescript,
    Python,
    Rust,
}

/// The shell that commands are written for.
#[derive(Clone, Copy, PartialEq)]
enum Shell {
    /// The user's, on this system.
    Local,
    /// Bash on a Linux runner.
    Workflow,
}

impl Shell {
    fn word(self, path: &Path) -> String {
        let text = path.to_string_lossy();
        if self == Shell::Workflow && cfg!(windows) {
            return shell_command([&*text.replace('\\', "/")]);
        }
        shell_command([&*text])
    }
}

struct Commands {
    install: Vec<String>,
    start: String,
}

impl Language {
    /// Names and contents. The adapter's source comes first.
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Language::Typescript => &[
                adapter_file!("adapter.mjs", "typescript-2/adapter.mjs"),
                adapter_file!("commands.mjs", "typescript-2/commands.mjs"),
                adapter_file!("credentials.mjs", "typescript-2/credentials.mjs"),
                adapter_file!("extensions.mjs", "typescript-2/extensions.mjs"),
                adapter_file!("oauth.mjs", "typescript-2/oauth.mjs"),
                adapter_file!("options.mjs", "typescript-2/options.mjs"),
                adapter_file!("package.json", "typescript-2/package.json"),
            ],
            Language::Python => &[
                adapter_file!("adapter.py", "python-2/adapter.py"),
                adapter_file!("commands.py", "python-2/commands.py"),
                adapter_file!("credentials.py", "python-2/credentials.py"),
                adapter_file!("options.py", "python-2/options.py"),
                adapter_file!("requirements.txt", "python-2/requirements.txt"),
            ],
            Language::Rust => &[
                adapter_file!("src/connection.rs", "rmcp/src/connection.rs"),
                adapter_file!("src/application.rs", "rmcp/src/application.rs"),
                adapter_file!("src/main.rs", "rmcp/src/main.rs"),
                adapter_file!("src/oauth.rs", "rmcp/src/oauth.rs"),
                adapter_file!("Cargo.toml", "rmcp/Cargo.toml.in"),
                adapter_file!("Cargo.lock", "rmcp/Cargo.lock.in"),
            ],
        }
    }

    fn gitignore(self) -> String {
        let installed = match self {
            Language::Typescript => "/node_modules/",
            Language::Python => "/.venv/\n__pycache__/",
            Language::Rust => "/target/",
        };
        format!("{installed}\n# Snapshots that wait for `mcp-proctor accept`\n*.snap.new\n")
    }

    fn commands(self, directory: &Path, shell: Shell) -> Commands {
        let inside = |name: &str| shell.word(&directory.join(name));
        match self {
            Language::Typescript => Commands {
                install: vec![format!("npm install --prefix {}", shell.word(directory))],
                start: format!("node {}", inside("adapter.mjs")),
            },
            Language::Python => {
                let on_windows = shell == Shell::Local && cfg!(windows);
                let system_python = if on_windows { "python" } else { "python3" };
                let python = inside(if on_windows { r".venv\Scripts\python" } else { ".venv/bin/python" });
                let create = format!("{system_python} -m venv {}", inside(".venv"));
                let install = format!("{python} -m pip install -r {}", inside("requirements.txt"));
                Commands { install: vec![create, install], start: format!("{python} {}", inside("adapter.py")) }
            }
            Language::Rust => Commands {
                install: vec![format!("cargo build --manifest-path {}", inside("Cargo.toml"))],
                start: inside("target/debug/mcp-proctor-adapter"),
            },
        }
    }
}

pub fn init(Init { language, directory, ci }: Init) -> Result<String> {
    let source = directory.join(language.files()[0].0);
    let only_workflow = ci && source.exists();
    let mut planned = Vec::new();
    if !only_workflow {
        planned.extend(language.files().iter().map(|(name, text)| (directory.join(name), text.to_string())));
    }
    if let Some((taken, _)) = planned.iter().find(|(path, _)| path.exists()) {
        bail!(
            "{} exists already; name another directory, as in `mcp-proctor init LANGUAGE DIRECTORY`",
            taken.display()
        );
    }
    let gitignore = directory.join(".gitignore");
    if !only_workflow && !gitignore.exists() {
        planned.push((gitignore, language.gitignore()));
    }
    if ci {
        planned.push((PathBuf::from(WORKFLOW), workflow(language, &directory)?));
    }
    let mut report = String::new();
    for (path, text) in &planned {
        files::write_atomic(path, |file| file.write_all(text.as_bytes()))?;
        report += &format!("Wrote {}\n", path.display());
    }
    Ok(report + &next_steps(language, &directory, ci))
}

fn next_steps(language: Language, directory: &Path, has_workflow: bool) -> String {
    let Commands { install, start } = language.commands(directory, Shell::Local);
    let install = install.join("\n  ");
    let source = directory.join(language.files()[0].0);
    let records = record_options(directory, Shell::Local);
    let baseline = Shell::Local.word(&directory.join(BASELINE));
    let mut steps = format!(
        "
Install the adapter's dependencies, and test the official SDK through it:

  {install}
  mcp-proctor run -- {start}

Put your own client into {}. Then record what it does today, and commit that:

  mcp-proctor run {records} --update --update-baseline -- {start}
  mcp-proctor explore --baseline {baseline} --update-baseline -- {start}
",
        source.display()
    );
    if !has_workflow {
        let name = language.to_possible_value().expect("no language is hidden");
        steps += &format!(
            "\nFor a GitHub Actions workflow that fails on any change, run this at the top of your repository:\n\n  \
             mcp-proctor init {} {} --ci\n",
            name.get_name(),
            Shell::Local.word(directory)
        );
    }
    steps
}

fn record_options(directory: &Path, shell: Shell) -> String {
    let snapshots = shell.word(&directory.join("snapshots"));
    let baseline = shell.word(&directory.join(BASELINE));
    format!("--snapshots {snapshots} --baseline {baseline}")
}

fn workflow(language: Language, directory: &Path) -> Result<String> {
    if Path::new(WORKFLOW).exists() {
        bail!("{WORKFLOW} exists already");
    }
    if directory.has_root() || directory.starts_with("..") {
        bail!("with --ci, name a directory below this one, since the workflow runs in a checkout of the repository");
    }
    let Commands { install, start } = language.commands(directory, Shell::Workflow);
    let install = install.join("\n          ");
    let records = record_options(directory, Shell::Workflow);
    let baseline = Shell::Workflow.word(&directory.join(BASELINE));
    let version = env!("CARGO_PKG_VERSION");
    Ok(format!(
        r#"name: MCP conformance

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: pipx install mcp-proctor=={version}
      - name: Install the adapter's dependencies
        run: |
          {install}
      - name: Compare with the snapshots and the baseline
        run: |
          mcp-proctor run --strict {records} \
            --html report.html --markdown "$GITHUB_STEP_SUMMARY" -- {start}
      # A search can find an old fault at any time, so it reports and does not block.
      - name: Search for new faults
        if: ${{{{ !cancelled() }}}}
        continue-on-error: true
        run: |
          mcp-proctor explore --strict --baseline {baseline} \
            --save found --html explored.html -- {start}
      - uses: actions/upload-artifact@v6
        if: ${{{{ !cancelled() }}}}
        with:
          name: mcp-conformance
          path: |
            report.html
            explored.html
            found
"#
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case(Language::Typescript, "typescript-2", ".mjs")]
    #[case(Language::Python, "python-2", ".py")]
    #[case(Language::Rust, "rmcp/src", ".rs")]
    fn every_source_of_an_adapter_is_written(#[case] language: Language, #[case] directory: &str, #[case] end: &str) {
        let sources =
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters").join(directory)).unwrap();
        let mut names: Vec<_> = sources.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names
            .retain(|name| name.ends_with(end) && !language.files().iter().any(|(written, _)| written.ends_with(name)));
        assert_eq!(names, [""; 0]);
    }
}
