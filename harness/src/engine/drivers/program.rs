//! How a driver starts a program for one run. The simulation puts the reference client here, in memory.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::{
    application::{Application, Output},
    engine::{
        Job,
        run::{Played, Prepared},
        site::Site,
    },
    outcome::Client,
    player::{Abilities, Addresses, Conduct},
    protocol::Transport,
    transport::Mailbox,
};

/// A program that is started anew for each run.
pub trait Program: 'static {
    type Running: Running;

    /// The transports that it can be tested on, of those `wanted`. If none is wanted, it gives its defaults.
    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String>;

    /// What reports call it, or `None` if they go by its `clientInfo`.
    async fn identify(&self, _site: &Site) -> Result<Option<Client>, String> {
        Ok(None)
    }

    fn start(&self, launch: &Launch) -> Result<Self::Running>;
}

/// What a program is told of its run.
pub struct Launch<'a> {
    pub site: &'a Site,
    pub job: &'a Job,
    pub addresses: &'a Addresses,
    /// Takes the replies to commands, and the program's exit.
    pub mailbox: &'a Mailbox,
    /// A name that no other run has.
    pub token: &'a str,
}

/// A program that has been started. Dropping it kills the program.
pub trait Running: Application {
    /// The directory that it was told to open, which its roots are held against.
    fn workspace(&self) -> Option<String> {
        None
    }

    /// Ends it if it is still running.
    async fn end(self) -> Output;
}

/// A run whose program has ended.
pub struct Ended {
    pub played: Played,
    /// The program printed the text of a call's result.
    pub has_printed_result: bool,
}

/// Starts `program`, plays `job` against it, and ends it.
pub async fn play(
    program: &impl Program,
    site: &Site,
    job: &Job,
    abilities: Abilities,
    conduct: Conduct,
) -> Result<Ended> {
    let (mut prepared, reservation) = site.prepare(job, true)?;
    let launch =
        Launch { site, job, addresses: &prepared.addresses, mailbox: &reservation.mailbox, token: &reservation.token };
    let mut running = program.start(&launch)?;
    note_workspace(&mut prepared, &running);
    prepared.begin.proxy = abilities.is_behind_proxy;
    let mut played = prepared.play(&mut running, abilities, conduct).await;
    let output = running.end().await;
    check_output(&mut played, output.has_planted_text);
    Ok(Ended { played: played.with_log(output.log), has_printed_result: output.has_planted_text })
}

/// Tells a run which directory its program has opened.
pub fn note_workspace(prepared: &mut Prepared, running: &impl Running) {
    prepared.begin.workspace = running.workspace();
    // Snapshots call the directory above it `<workspace>`, and a host has one of its own in each launch.
    if let Some(above) = prepared.begin.workspace.as_ref().and_then(|opened| Path::new(opened).parent()) {
        prepared.addresses.workspace = above.to_string_lossy().into_owned();
    }
}

/// Records the closing check of a client that takes no commands, if only its output could still meet that.
fn check_output(played: &mut Played, has_printed_result: bool) {
    let Some(check) = played.ending.output_check.clone() else { return };
    let result = check.result(has_printed_result);
    if result.miss().is_none() {
        played.ending.output_check = None;
    } else if result.closing.is_some_and(|closing| closing.has_control) {
        played.ending.went_wrong = true;
    }
    played.transcript.add(result.into());
}

/// Sets the transports of `selection` to those that `program` can be tested on.
pub fn narrow_transports(program: &impl Program, transports: &mut Vec<Transport>) -> Result<()> {
    *transports = program.transports(transports).map_err(|cause| anyhow!(cause))?;
    Ok(())
}

/// `--jobs`, or else this many for each core.
pub fn launches_at_once(site: &Site, per_core: usize) -> usize {
    site.settings.jobs.unwrap_or_else(|| per_core * std::thread::available_parallelism().map_or(1, usize::from))
}
