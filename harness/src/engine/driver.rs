//! What the scheduler needs to know of one way of testing a client. `drivers/` has the ways that exist.

use anyhow::Result;

use super::{
    plan::{Job, Selection, Waves},
    run::Played,
    site::Site,
};
use crate::{
    application::Sharing,
    case::Need,
    player::Conduct,
    transcript::{Mode, step::Skip},
};

/// One way of making a client play cases. A `String` error ends the whole command, and is shown as it is.
pub trait Driver: 'static {
    /// Room for one run, such as a share of a process. It is `()` where each run starts its own program.
    type Slot: 'static;

    /// What transcripts say of how they were made.
    const MODE: Mode;

    const LEARNS: Learns;

    /// Takes out of `selection` what the program cannot be tested on. It is called before the runs are planned.
    fn narrow(&mut self, _selection: &mut Selection) -> Result<()> {
        Ok(())
    }

    /// Finds out what the client is, and may drop runs from `waves`. Gives the runs that it played to find out.
    async fn start(&mut self, _site: &Site, _waves: &mut Waves) -> Result<Vec<Played>, String> {
        Ok(Vec::new())
    }

    /// Whether the client is known to lack the revision or the transport of `job`.
    fn speaks(&self, _job: &Job) -> Result<(), Skip> {
        Ok(())
    }

    /// Whether the client can meet one need of the case of `job`. Name every need, with no `_` arm.
    fn provides(&self, need: &Need, job: &Job) -> Result<(), Skip>;

    /// Whether the client can be counted on to declare in `job` what it declared in the control.
    fn declares_as_in_control(&self, _job: &Job) -> bool {
        Self::LEARNS == Learns::Capabilities
    }

    /// What the client is expected to do by itself, given what it did in the control, if that has been played.
    fn conduct(&self, _control: Option<&Conduct>) -> Conduct {
        Conduct::default()
    }

    /// How many runs may be busy at once.
    fn runs_at_once(&self, site: &Site) -> usize;

    /// Waits for room for `job`.
    async fn slot(&self, job: &Job, sharing: Sharing) -> Result<Self::Slot, String>;

    /// An error gives this run the verdict `error`, and the others go on.
    async fn play(&self, site: &Site, job: &Job, slot: &Self::Slot, conduct: Conduct) -> Result<Played>;

    /// How many runs such as `job`, on its revision and transport, one start of the program can play.
    fn seats(&self, _site: &Site, _job: &Job) -> usize {
        1
    }

    /// Plays several runs that have [seats](Driver::seats) in one start, and decides on each.
    async fn play_together(&self, _site: &Site, jobs: Vec<Job>, _conduct: Conduct) -> Vec<Settled> {
        jobs.into_iter().map(|job| Settled::Replay(job, Sharing::None)).collect()
    }

    /// Whether the runs beside this one may still change what it means. It then goes to [`Driver::settle`].
    fn is_in_doubt(&self, _played: &Played) -> bool {
        false
    }

    /// Decides on a run that was in doubt, once the runs beside it are over.
    fn settle(&self, played: Played, _slot: Self::Slot) -> Settled {
        Settled::Final(Box::new(played))
    }

    /// Is called after each wave. Gives an error that no single run is to blame for.
    fn end_wave(&self) -> Option<String> {
        None
    }

    /// Is called when all runs are over.
    async fn stop(&self) {}
}

/// What the scheduler may conclude from the control and the other probes, so that a program is not started in vain.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Learns {
    /// Nothing: the client says by itself what it has.
    Nothing,
    /// If a probe is not applicable, neither are the cases that build on it.
    Applicability,
    /// That, and that the client declares in every run what it declared in the control.
    Capabilities,
}

pub enum Settled {
    Final(Box<Played>),
    /// Another run may be to blame, so this one is played again, with as much company as this allows.
    Replay(Job, Sharing),
}
