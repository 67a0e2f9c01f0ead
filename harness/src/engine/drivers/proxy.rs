//! Runs with a proxy between the reference client and the server.

use std::{collections::BTreeSet, rc::Rc};

use anyhow::Result;
use serde_json::Value;

use super::{
    first_launch::FirstLaunch,
    prefixes,
    program::{self, Launch, Program, Running},
    trouble,
};
use crate::{
    application::{Output, Proxy, ProxyRun, Sharing},
    case::{Case, Need},
    engine::{
        driver::{Driver, Learns},
        plan::{Job, Selection, Waves},
        run::Played,
        site::Site,
    },
    outcome::Client,
    player::{Abilities, Conduct},
    protocol::{Message, Side, Transport, json},
    transcript::{
        Entry, Event, Frame, Mode, What,
        adapter::{Command, Feature},
        step::Skip,
    },
};

const ABILITIES: Abilities = Abilities { takes_commands: true, is_behind_proxy: true, ..Abilities::NONE };

pub trait ProxyProgram: Program {
    /// Whether it serves HTTP, and so outlives its client.
    fn listens(&self) -> bool;

    fn takes_several_servers(&self) -> bool;

    /// With as many servers as there are `prefixes`, its client expects each server's before the names of its tools.
    fn expect_prefixes(&mut self, _prefixes: Vec<String>) {}
}

pub struct ProxyDriver<P> {
    program: P,
    first_launch: FirstLaunch,
    sessions: SessionHabits,
    renames_tools: bool,
    /// With several servers, it names their tools in a way that its client cannot follow.
    has_unknown_names: bool,
}

/// How the proxy opens sessions with the server, as its first launch has shown.
#[derive(Default)]
struct SessionHabits {
    /// How many it opens while it connects, only to try the server out.
    trials: usize,
    /// It opens one for each request, and has none in between.
    is_one_for_each_request: bool,
}

impl SessionHabits {
    fn seen_in(control: &[Entry]) -> SessionHabits {
        let is_request =
            |entry: &Entry| matches!(entry.what, What::Event(Event::Command { command: Command::Request(_), .. }));
        let connecting = &control[..control.iter().position(is_request).unwrap_or(control.len())];
        let of_calls = sessions_with("tools/call", control);
        let Some(of_first_call) = of_calls.first() else { return SessionHabits::default() };
        let trials = sessions_with("initialize", connecting).range(..of_first_call).count();
        SessionHabits { trials, is_one_for_each_request: of_calls.len() > 1 }
    }
}

/// The sessions on which the client sent `method`.
fn sessions_with(method: &str, entries: &[Entry]) -> BTreeSet<usize> {
    let frames = entries.iter().filter_map(|entry| match &entry.what {
        What::Frame(frame) if frame.from == Side::Client => Some(frame),
        _ => None,
    });
    let has_method = |frame: &&Frame| json::read(&frame.bytes).is_ok_and(|document| document.value.method() == method);
    frames.filter(has_method).map(|frame| frame.session).collect()
}

impl<P> ProxyDriver<P> {
    pub fn new(program: P, control: Rc<Case>) -> Self {
        ProxyDriver {
            program,
            first_launch: FirstLaunch::new(control),
            sessions: SessionHabits::default(),
            renames_tools: false,
            has_unknown_names: false,
        }
    }
}

impl<P: ProxyProgram> ProxyDriver<P> {
    /// The tools that the proxy lists with `count` servers behind it, in the cell of `control`.
    async fn list_tools(&self, site: &Site, control: &Job, count: usize) -> Vec<Value> {
        let job = Job { case: prefixes::listing(&control.case, count).into(), ..control.clone() };
        let played = self.play(site, &job, &(), Conduct::default()).await;
        played.map(|played| prefixes::listed_in(played.transcript.entries())).unwrap_or_default()
    }

    /// After a failed `control`: finds out whether the proxy puts a prefix before the names of its one server's tools.
    async fn learn_names(&mut self, site: &Site, control: &Job) -> Result<(), String> {
        let listed = self.list_tools(site, control, 1).await;
        if prefixes::hides_tools(&listed) {
            return Err(trouble::of_hidden_tools(&listed));
        }
        if let Some(prefixes) = prefixes::of_servers(&listed, 1).filter(|prefixes| *prefixes != [""]) {
            self.program.expect_prefixes(prefixes);
            self.renames_tools = true;
        }
        Ok(())
    }

    /// A gateway may name tools otherwise once it has more than one server.
    async fn learn_names_among_several(&mut self, site: &Site, control: &Job, waves: &Waves) {
        let of_gateways = waves.iter().flatten().map(|job| &job.case.client).filter(|client| client.proxy);
        let counts: BTreeSet<_> = of_gateways.map(|client| client.servers.len()).filter(|count| *count > 1).collect();
        for count in counts {
            match prefixes::of_servers(&self.list_tools(site, control, count).await, count) {
                Some(prefixes) => self.program.expect_prefixes(prefixes),
                None => self.has_unknown_names = true,
            }
        }
    }
}

impl<P: ProxyProgram> Driver for ProxyDriver<P> {
    type Slot = ();
    const MODE: Mode = Mode::Driven;
    /// What a proxy declares depends on the case.
    const LEARNS: Learns = Learns::Applicability;

    fn narrow(&mut self, selection: &mut Selection) -> Result<()> {
        self.first_launch.narrow(&self.program, selection)
    }

    async fn start(&mut self, site: &Site, waves: &mut Waves) -> Result<Vec<Played>, String> {
        site.client.replace(self.program.identify(site).await?);
        let mut played = self.first_launch.play(self, site, waves, trouble::of_proxy).await?;
        if played[0].ending.went_wrong {
            self.learn_names(site, &played[0].job).await?;
        }
        if self.renames_tools {
            played = self.first_launch.play(self, site, waves, trouble::of_proxy).await?;
        }
        self.sessions = SessionHabits::seen_in(played[0].transcript.entries());
        if self.program.takes_several_servers() {
            self.learn_names_among_several(site, &played[0].job, waves).await;
        }
        Ok(played)
    }

    fn provides(&self, need: &Need, job: &Job) -> Result<(), Skip> {
        match need {
            Need::Servers(_) if !job.case.client.proxy => Err(Skip::NotAboutProxies),
            Need::Servers(_) if !self.program.takes_several_servers() => Err(Skip::OnlyOneServerNamed),
            Need::Servers(_) if self.has_unknown_names => Err(Skip::GatewayNamesUnknown),
            Need::Servers(_) if job.case.names_more_than_tools() => Err(Skip::GatewayRenames),
            Need::ListeningProxy if !self.program.listens() => Err(Skip::NoListeningProxy),
            Need::Servers(_) | Need::ListeningProxy => Ok(()),
            Need::Calls { .. } if self.renames_tools && job.case.names_more_than_tools() => Err(Skip::GatewayRenames),
            Need::Clients(_) | Need::Restart | Need::SecondLogin | Need::ServersPrompt => Err(Skip::NotAboutProxies),
            Need::Option(_) => Err(Skip::NotAboutProxies),
            Need::LastingSession if self.sessions.is_one_for_each_request && job.cell.revision.has_handshake() => {
                Err(Skip::SessionForEachRequest)
            }
            // Only a case that compares the proxy's two ends can tell what is lost from what is left out openly.
            _ if job.case.client.proxy => Ok(()),
            Need::Feature(feature) if !goes_through(*feature) => Err(Skip::NotAboutProxies),
            Need::BadRoot => Err(Skip::NotAboutProxies),
            Need::SharedEnd if self.program.listens() => Err(Skip::ProxyListens),
            Need::Feature(_) | Need::Directory(_) | Need::ExactSetup | Need::Command(_) | Need::Calls { .. } => Ok(()),
            Need::Status | Need::ExactResult | Need::OwnConnection | Need::LastingSession | Need::SharedEnd => Ok(()),
        }
    }

    fn conduct(&self, _control: Option<&Conduct>) -> Conduct {
        Conduct { trials: self.sessions.trials, ..Conduct::default() }
    }

    fn runs_at_once(&self, site: &Site) -> usize {
        program::launches_at_once(site, 1)
    }

    async fn slot(&self, _job: &Job, _sharing: Sharing) -> Result<(), String> {
        Ok(())
    }

    async fn play(&self, site: &Site, job: &Job, _slot: &(), conduct: Conduct) -> Result<Played> {
        site.make_roots(job.case.roots())?;
        Ok(program::play(&self.program, site, job, ABILITIES, conduct).await?.played)
    }
}

/// Whether a proxy has a part in it. For the others, the reference client would do all the work, or the proxy's command
/// decides.
fn goes_through(feature: Feature) -> bool {
    use Feature::*;
    let passed_on = [
        Roots,
        RootsChange,
        RootsBreak,
        Sampling,
        SamplingTools,
        Elicitation,
        ElicitationUrl,
        Cancel,
        Progress,
        Subscriptions,
        Errors,
        Callbacks,
    ];
    passed_on.contains(&feature)
}

impl Program for Proxy {
    type Running = ProxyRun;

    fn transports(&self, wanted: &[Transport]) -> Result<Vec<Transport>, String> {
        Proxy::transports(self, wanted)
    }

    async fn identify(&self, _site: &Site) -> Result<Option<Client>, String> {
        Ok(Some(Client { name: self.name.clone(), ..Client::default() }))
    }

    fn start(&self, launch: &Launch) -> Result<ProxyRun> {
        let (workspace, stem) = (launch.site.workspace().to_owned(), launch.site.file_stem(launch.token));
        Ok(ProxyRun::new(self.clone(), &launch.addresses.servers, workspace, stem, launch.mailbox.clone()))
    }
}

impl ProxyProgram for Proxy {
    fn listens(&self) -> bool {
        Proxy::listens(self)
    }

    fn takes_several_servers(&self) -> bool {
        Proxy::takes_several_servers(self)
    }

    fn expect_prefixes(&mut self, prefixes: Vec<String>) {
        self.prefixes.insert(prefixes.len(), prefixes);
    }
}

impl Running for ProxyRun {
    async fn end(self) -> Output {
        Output { log: ProxyRun::end(self).await, has_planted_text: false }
    }
}
