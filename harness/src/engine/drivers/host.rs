//! Runs with an agent host. The fake model carries out the case's requests, and the host's user does the rest.

use std::{cell::RefCell, rc::Rc};

use anyhow::Result;

use super::{
    first_launch::FirstLaunch,
    program::{self, Launch, Program, Running},
    shared_launch::SharedLaunches,
    trouble,
};
use crate::{
    application::{Errand, Host, Output, Places, RunningHost, Sharing},
    case::{Case, CommandKind, Need},
    engine::{
        driver::{Driver, Learns, Settled},
        plan::{Job, Selection, Waves},
        run::Played,
        site::{PROJECT_NAME, Site},
    },
    outcome::Client,
    player::{Abilities, Conduct},
    protocol::Transport,
    services::model::Manner,
    transcript::{Mode, adapter::Feature, step::Skip},
};

pub(super) const ABILITIES: Abilities =
    Abilities { takes_commands: true, reports_exit: true, has_only_model: true, ..Abilities::NONE };

pub trait HostProgram: Program {
    /// `Err` says why it lacks this.
    fn has(&self, skill: Skill) -> Result<(), Skip>;

    fn manner(&self) -> Manner {
        Manner::default()
    }
}

/// What only some hosts can be made to do.
#[derive(Clone, Copy)]
pub enum Skill {
    SeveralServers,
    Login,
    /// It has the user log in by itself, also while it is connected.
    SecondLogin,
    SeveralTurns,
    Prompts,
    Restart,
}

pub struct HostDriver<P> {
    program: P,
    first_launch: FirstLaunch,
    shared_launches: SharedLaunches,
}

impl<P> HostDriver<P> {
    pub fn new(program: P, control: Rc<Case>) -> Self {
        HostDriver { program, first_launch: FirstLaunch::new(control), shared_launches: SharedLaunches::default() }
    }

    /// Once the runs are over, this has what the report is to say of them.
    pub fn notice(&self) -> Rc<RefCell<Option<String>>> {
        self.shared_launches.notice.clone()
    }
}

impl<P: HostProgram> Driver for HostDriver<P> {
    type Slot = ();
    const MODE: Mode = Mode::Launched;
    const LEARNS: Learns = Learns::Capabilities;

    fn narrow(&mut self, selection: &mut Selection) -> Result<()> {
        selection.is_no_proxy = true;
        self.first_launch.narrow(&self.program, selection)
    }

    async fn start(&mut self, site: &Site, waves: &mut Waves) -> Result<Vec<Played>, String> {
        site.client.replace(self.program.identify(site).await?);
        // Long waits begin early, so that they pass while other launches work. A shared launch may lead to one too.
        for wave in waves.iter_mut() {
            wave.sort_by_key(|job| (!job.case.may_keep_a_host_waiting(), !job.case.can_share_a_launch()));
        }
        self.first_launch.play(self, site, waves, trouble::of_host).await
    }

    fn provides(&self, need: &Need, job: &Job) -> Result<(), Skip> {
        let is_met = match need {
            Need::Servers(_) => return self.program.has(Skill::SeveralServers),
            Need::ServersPrompt => return self.program.has(Skill::Prompts),
            Need::SecondLogin => return self.program.has(Skill::SecondLogin),
            Need::Restart if !job.case.has_several_turns() => return self.program.has(Skill::Restart),
            Need::Feature(Feature::Auth | Feature::AuthState) => return self.program.has(Skill::Login),
            Need::Feature(Feature::ModelPrompts) | Need::Command(CommandKind::Cancel) => {
                return self.program.has(Skill::SeveralTurns);
            }
            // A model is told of no notification, and of an error only in words.
            Need::Feature(Feature::Notifications | Feature::Errors) => false,
            // A recipe has no place for credentials.
            Need::Feature(feature) => !feature.name().starts_with("auth."),
            // A case for a model makes no request that a model cannot make.
            Need::Command(CommandKind::Request) => job.case.client.model,
            Need::Command(kind) => matches!(kind, CommandKind::CallTool | CommandKind::Close),
            // The model waits for each result.
            Need::Calls { at_once, .. } => !at_once,
            // The model gets a result in the host's own words.
            Need::ExactResult => false,
            Need::Option(_) => false,
            Need::Clients(_) | Need::ListeningProxy | Need::Restart | Need::BadRoot | Need::ExactSetup => false,
            Need::Directory(_) | Need::Status | Need::OwnConnection | Need::LastingSession | Need::SharedEnd => true,
        };
        if is_met { Ok(()) } else { Err(Skip::BeyondHosts) }
    }

    fn conduct(&self, _control: Option<&Conduct>) -> Conduct {
        Conduct { manner: self.program.manner(), ..Conduct::default() }
    }

    fn runs_at_once(&self, site: &Site) -> usize {
        program::launches_at_once(site, 1)
    }

    async fn slot(&self, _job: &Job, _sharing: Sharing) -> Result<(), String> {
        Ok(())
    }

    async fn play(&self, site: &Site, job: &Job, _slot: &(), conduct: Conduct) -> Result<Played> {
        let mut played = program::play(&self.program, site, job, ABILITIES, conduct).await?.played;
        played.save_model_requests(&site.settings)?;
        if job.case.is_control() {
            self.shared_launches.note_control(&played, site);
        }
        Ok(played)
    }

    fn seats(&self, site: &Site, job: &Job) -> usize {
        // Saved requests to the model are to show one run each.
        let is_wanted = site.settings.jobs != Some(1) && site.settings.model_requests.is_none();
        // This is asked of each waiting run, so the search through the recipe comes last.
        let seats = self.shared_launches.seats(job);
        if is_wanted && seats > 1 && self.program.has(Skill::SeveralServers).is_ok() { seats } else { 1 }
    }

    async fn play_together(&self, site: &Site, jobs: Vec<Job>, conduct: Conduct) -> Vec<Settled> {
        self.shared_launches.play(&self.program, site, jobs, &conduct).await
    }
}

impl Program for Host {
    type Running = RunningHost;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        Host::transports(self, wanted)
    }

    async fn identify(&self, site: &Site) -> Result<Option<Client>, String> {
        if self.recipe.inherits {
            return Ok(None);
        }
        let version = self.version(site.settings.startup_timeout).await.map_err(|error| format!("{error:#}"))?;
        Ok(Some(Client { name: self.recipe.name.clone(), version, ..Client::default() }))
    }

    fn start(&self, launch: &Launch) -> Result<RunningHost> {
        let addresses = launch.addresses;
        let browser = launch.job.case.auth.as_ref().map(|_| launch.site.settings.program.as_path());
        let places = Places { servers: &addresses.servers, model: &addresses.model(), project: PROJECT_NAME, browser };
        let errand = match &launch.job.case {
            case if case.has_several_turns() => Errand::SeveralTurns,
            case if case.client.runs_prompt => Errand::ServersPrompt,
            _ => Errand::OnePrompt,
        };
        self.launch(&places, errand, launch.mailbox)
    }
}

impl HostProgram for Host {
    fn has(&self, skill: Skill) -> Result<(), Skip> {
        let recipe = &self.recipe;
        let lacks = |key: &str| Err(Skip::RecipeLacks { key: key.to_owned() });
        match skill {
            Skill::SeveralServers if !recipe.has("{config}") && !recipe.has("{servers}") => {
                Err(Skip::OnlyOneServerNamed)
            }
            Skill::Login if recipe.login.is_none() => lacks("login"),
            Skill::Login if !self.reaches_all_of_loopback() => Err(Skip::CallbackOutOfReach),
            Skill::SecondLogin if recipe.login.iter().any(|login| !login.command.is_empty()) => Err(Skip::UserLogsIn),
            Skill::SeveralTurns if recipe.turns.is_none() => lacks("turns"),
            Skill::Prompts if recipe.prompts.is_none() => lacks("prompts"),
            Skill::SeveralServers | Skill::Login | Skill::SecondLogin => Ok(()),
            Skill::SeveralTurns | Skill::Prompts | Skill::Restart => Ok(()),
        }
    }

    fn manner(&self) -> Manner {
        self.recipe.model.clone()
    }
}

impl Running for RunningHost {
    fn workspace(&self) -> Option<String> {
        RunningHost::workspace(self)
    }

    async fn end(self) -> Output {
        Output { log: RunningHost::end(self).await, has_planted_text: false }
    }
}
