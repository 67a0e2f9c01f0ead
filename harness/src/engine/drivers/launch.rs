//! Runs with `--launch`. The control shows what the client does and has, so that it is not started in vain.

use std::{cell::RefCell, collections::HashSet, rc::Rc};

use anyhow::{Result, anyhow};

use super::program::{self, Ended, Launch, Program, Running};
use crate::{
    application::{Launched, Launcher, Output, Sharing},
    case::{Case, Need},
    engine::{
        driver::{Driver, Learns, Settled},
        plan::{Job, Selection},
        run::Played,
        site::Site,
    },
    player::{Abilities, Conduct, Reading},
    protocol::Transport,
    transcript::{Event, Mode, Peers, step::Skip},
};

const ABILITIES: Abilities = Abilities { reports_exit: true, ..Abilities::NONE };

/// Starting a client keeps a core busy, and waiting for it does not.
const LAUNCHES_PER_CORE: usize = 2;

pub struct LaunchDriver<P> {
    program: P,
    control: Rc<Case>,
    /// The transports on which the client has connected in some run.
    transports_heard: RefCell<HashSet<Transport>>,
}

impl<P: Program> Driver for LaunchDriver<P> {
    type Slot = ();
    const MODE: Mode = Mode::Launched;
    const LEARNS: Learns = Learns::Capabilities;

    fn narrow(&mut self, selection: &mut Selection) -> Result<()> {
        selection.is_no_proxy = true;
        program::narrow_transports(&self.program, &mut selection.transports)
    }

    fn provides(&self, need: &Need, job: &Job) -> Result<(), Skip> {
        job.case.check_unaided(need)
    }

    /// A client that was written for the official suite sets up in each scenario only what that needs.
    fn declares_as_in_control(&self, job: &Job) -> bool {
        job.case.official.is_none()
    }

    fn conduct(&self, control: Option<&Conduct>) -> Conduct {
        control.cloned().unwrap_or_default()
    }

    fn runs_at_once(&self, site: &Site) -> usize {
        program::launches_at_once(site, LAUNCHES_PER_CORE)
    }

    async fn slot(&self, _job: &Job, _sharing: Sharing) -> Result<(), String> {
        Ok(())
    }

    async fn play(&self, site: &Site, job: &Job, _slot: &(), conduct: Conduct) -> Result<Played> {
        if job.case.is_control() {
            self.play_control(site, job).await
        } else {
            self.play_case(site, job, conduct).await
        }
    }

    /// A client that never connects on one transport may simply have only the other.
    fn is_in_doubt(&self, played: &Played) -> bool {
        played.job.case.is_control() && !played.ending.heard
    }

    fn settle(&self, mut played: Played, _slot: ()) -> Settled {
        let heard = self.transports_heard.borrow();
        if !heard.is_empty() && !heard.contains(&played.job.cell.transport) {
            played.transcript.add(Event::ConnectedElsewhere {});
        }
        Settled::Final(Box::new(played))
    }
}

impl<P: Program> LaunchDriver<P> {
    pub fn new(program: P, control: Rc<Case>) -> Self {
        LaunchDriver { program, control, transports_heard: RefCell::default() }
    }

    /// Plays a run, and again if that shows that the client needs to be asked in another way.
    async fn play_case(&self, site: &Site, job: &Job, conduct: Conduct) -> Result<Played> {
        let knows_client = conduct.capabilities.is_some();
        let Ended { played: first, has_printed_result } = self.launch(site, job, conduct).await?;
        let has_evidence = first.ending.output_check.is_none() && has_printed_result;
        let has_failed = first.ending.went_wrong && first.ending.conduct.has_called;
        if knows_client || has_evidence || has_failed || !first.ending.heard {
            return Ok(first);
        }
        // A case that is run alone must get the verdict that it gets after the control.
        let control = Job { case: self.control.clone(), ..job.clone() };
        let conduct = self.play_control(site, &control).await?.ending.conduct;
        let can_do_better = conduct.capabilities.is_some()
            && conduct.reading != Reading::Unseen
            && conduct.own_request.suffices_for(&job.case, job.cell);
        if can_do_better { Ok(self.launch(site, job, conduct).await?.played) } else { Ok(first) }
    }

    /// Plays the plain call, and finds out how the client shows that it reads replies.
    async fn play_control(&self, site: &Site, job: &Job) -> Result<Played> {
        let asking = Reading::Answers { is_proven: false };
        let mut plain = self.launch(site, job, Conduct::default()).await?.played;
        let conduct = &mut plain.ending.conduct;
        if !conduct.has_called || plain.ending.went_wrong {
            conduct.reading = asking;
            return Ok(plain);
        }
        // The output of a client that has to be ended may come too late to be seen.
        if plain.ending.output_check.is_none() && !conduct.lingers {
            conduct.reading = Reading::Prints;
            return Ok(plain);
        }
        let mut asked = self.launch(site, job, Conduct { reading: asking, ..conduct.clone() }).await?.played;
        if asked.ending.answered_closing_check {
            asked.ending.conduct.reading = Reading::Answers { is_proven: true };
            return Ok(asked);
        }
        conduct.reading = Reading::Unseen;
        Ok(plain)
    }

    async fn launch(&self, site: &Site, job: &Job, conduct: Conduct) -> Result<Ended> {
        let ended = program::play(&self.program, site, job, ABILITIES, conduct).await?;
        if ended.played.ending.heard {
            self.transports_heard.borrow_mut().insert(job.cell.transport);
        }
        Ok(ended)
    }
}

impl Program for Launcher {
    type Running = Launched;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        Launcher::transports(self, wanted)
    }

    fn start(&self, launch: &Launch) -> Result<Launched> {
        let Launch { site, job, addresses, mailbox, token } = launch;
        let workspace = site.make_project_directory()?;
        let scenario = job.case.scenario(addresses.origins.as_ref());
        let stem = site.file_stem(token);
        let launched =
            self.launch(&addresses.servers[Peers::MAIN], job.cell, scenario.as_ref(), &workspace, &stem, mailbox);
        launched.map_err(|cause| anyhow!(cause))
    }
}

impl Running for Launched {
    fn workspace(&self) -> Option<String> {
        self.workspace.clone()
    }

    async fn end(self) -> Output {
        self.process.end_with_output().await
    }
}
