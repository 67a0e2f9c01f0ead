//! `init`. What it writes are the adapters that the project's own checks run.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::{files, platform::shell_command};

macro_rules! adapter_file {
    ($name:literal, $path:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/adapters/", $path)))
    };
}

#[derive(Args)]
pub struct Init {
    #[arg(ignore_case = true)]
    language: Language,
    /// Where to write it
    #[arg(default_value = "mcp-proctor-adapter")]
    directory: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Typescript,
    Python,
    Rust,
}

pub fn init(Init { language, directory }: Init) -> Result<String> {
    let inside = |name: &str| shell_command([&*directory.join(name).to_string_lossy()]);
    let python = inside(if cfg!(windows) { r".venv\Scripts\python" } else { ".venv/bin/python" });
    let (contents, install, start): (&[_], _, _) = match language {
        Language::Typescript => (
            &[
                adapter_file!("adapter.mjs", "typescript-2/adapter.mjs"),
                adapter_file!("package.json", "typescript-2/package.json"),
            ],
            format!("npm install --prefix {}", shell_command([&*directory.to_string_lossy()])),
            format!("node {}", inside("adapter.mjs")),
        ),
        Language::Python => (
            &[
                adapter_file!("adapter.py", "python-2/adapter.py"),
                adapter_file!("requirements.txt", "python-2/requirements.txt"),
            ],
            format!("python3 -m venv {} && {python} -m pip install -r {}", inside(".venv"), inside("requirements.txt")),
            format!("{python} {}", inside("adapter.py")),
        ),
        Language::Rust => (
            &[
                adapter_file!("src/main.rs", "rmcp/src/main.rs"),
                adapter_file!("Cargo.toml", "rmcp/Cargo.toml.in"),
                adapter_file!("Cargo.lock", "rmcp/Cargo.lock.in"),
            ],
            format!("cargo build --manifest-path {}", inside("Cargo.toml")),
            inside("target/debug/mcp-proctor-adapter"),
        ),
    };
    if let Some(taken) = contents.iter().map(|(name, _)| directory.join(name)).find(|path| path.exists()) {
        bail!(
            "{} exists already; name another directory, as in `mcp-proctor init LANGUAGE DIRECTORY`",
            taken.display()
        );
    }
    for (name, text) in contents {
        files::write_atomic(&directory.join(name), |file| file.write_all(text.as_bytes()))?;
    }
    let source = inside(contents[0].0);
    Ok(format!(
        "Wrote an adapter for the official SDK. Try it, then put your own client into {source}.\n\n  {install}\n  mcp-proctor run -- {start}\n"
    ))
}
