//! The ways of testing a client. Each is a [`Driver`](super::driver::Driver), and a variant of [`Target`].

pub mod adapter;
mod first_launch;
pub mod host;
pub mod launch;
mod prefixes;
pub mod program;
pub mod proxy;
mod shared_launch;
mod trouble;

use anyhow::{Result, anyhow};

use self::{adapter::AdapterDriver, host::HostDriver, launch::LaunchDriver, proxy::ProxyDriver};
use super::{Command, Results};
use crate::application::{AdapterCommand, Host, Launcher, Proxy, Recipe};

/// The client under test, as the user has named it.
#[derive(Clone)]
pub enum Target {
    Adapter(Vec<String>),
    Launch(Vec<String>),
    /// The name of a built-in recipe, or the path of a file.
    Host(String),
    /// What it serves, as `--proxy` has it, and its command.
    Proxy(String, Vec<String>),
}

pub fn run(target: Target, command: Command) -> Result<Results> {
    let library = command.library;
    match target {
        Target::Adapter(words) => command.run(AdapterDriver::new(AdapterCommand(words))),
        Target::Launch(words) if words.iter().any(|word| word.contains("{model}")) => {
            run_host(Recipe::of_command(&words).map_err(|cause| anyhow!(cause))?, command)
        }
        Target::Launch(words) => {
            let launcher = Launcher::new(words).map_err(|cause| anyhow!(cause))?;
            command.run(LaunchDriver::new(launcher, library.control()?))
        }
        Target::Host(wanted) => run_host(Recipe::find(&wanted)?, command),
        Target::Proxy(serves, words) => {
            let proxy = Proxy::new(&serves, words).map_err(|cause| anyhow!(cause))?;
            command.run(ProxyDriver::new(proxy, library.control()?))
        }
    }
}

fn run_host(recipe: Recipe, command: Command) -> Result<Results> {
    let host = Host::new(recipe);
    let what_is_open = host.what_is_open();
    let driver = HostDriver::new(host, command.library.control()?);
    let notice = driver.notice();
    let mut results = command.run(driver)?;
    results.report.notices.extend(what_is_open.into_iter().chain(notice.take()));
    Ok(results)
}
