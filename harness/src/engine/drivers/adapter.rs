//! Runs through an adapter. When its process is lost or blocked, the runs that shared it go again alone, to find the one to blame.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use anyhow::Result;
use tokio::sync::Mutex;

use crate::{
    application::{AdapterClients, AdapterProgram, Lease, Loss, Pool, Sharing},
    case::Need,
    engine::{
        driver::{Driver, Learns, Settled},
        plan::{Job, Waves},
        run::Played,
        site::Site,
    },
    outcome::Client,
    platform,
    player::{Abilities, Conduct},
    protocol::{Kind, Message, Side, json},
    text::shorten,
    transcript::{
        Entry, Event, Mode, What,
        adapter::{Feature, Hello},
        step::{Miss, Skip},
    },
};

const ABILITIES: Abilities = Abilities { takes_commands: true, ..Abilities::NONE };

/// A process that is not blocked acts on a command within this time.
const PROMPT_MS: u64 = 100;

/// The adapter's process is running already, so where waits are short, the one for a client's first word is only this many.
const SHORT_WAITS_TO_START: u32 = 3;

pub struct AdapterDriver {
    pool: Mutex<Pool>,
    /// Without the features that the user has turned off.
    hello: Hello,
    /// How a process was lost in this wave that several runs had used.
    shared_loss: RefCell<Option<String>>,
    /// A run of this wave has lost a process all by itself.
    found_culprit: Cell<bool>,
}

impl AdapterDriver {
    pub fn new(program: impl AdapterProgram) -> AdapterDriver {
        AdapterDriver {
            pool: Mutex::new(Pool::new(Rc::new(program))),
            hello: Hello::default(),
            shared_loss: RefCell::default(),
            found_culprit: Cell::default(),
        }
    }

    /// How many clients one process may have open on the job's transport.
    fn parallel_on(&self, job: &Job) -> usize {
        let general = self.hello.parallel.map_or(1, usize::from);
        let own = self.hello.on.get(job.cell.transport.as_str()).and_then(|on| on.parallel);
        own.map_or(general, |own| general.min(own.into()))
    }

    fn has(&self, feature: Feature, job: &Job) -> Result<(), Skip> {
        let on_transport = self.hello.on.get(job.cell.transport.as_str());
        let name = feature.name();
        if lists(&self.hello.features, name) || on_transport.is_some_and(|on| lists(&on.features, name)) {
            return Ok(());
        }
        Err(Skip::FeatureNotListed { feature: feature.name().to_owned() })
    }
}

impl Driver for AdapterDriver {
    type Slot = Lease;
    const MODE: Mode = Mode::Driven;
    const LEARNS: Learns = Learns::Nothing;

    async fn start(&mut self, site: &Site, _waves: &mut Waves) -> Result<Vec<Played>, String> {
        let settings = &site.settings;
        self.hello = self.pool.get_mut().start(settings.startup_timeout, settings.jobs).await?;
        let is_off = |feature: &str| {
            settings.without.iter().any(|off| feature == off || feature.starts_with(&format!("{off}.")))
        };
        self.hello.features.retain(|feature| !is_off(feature));
        for on_transport in self.hello.on.values_mut() {
            on_transport.features.retain(|feature| !is_off(feature));
        }
        site.client.replace(Some(client_of(&self.hello)));
        Ok(Vec::new())
    }

    fn speaks(&self, job: &Job) -> Result<(), Skip> {
        if !lists(&self.hello.transports, job.cell.transport.as_str()) {
            return Err(Skip::TransportNotListed);
        }
        if !lists(&self.hello.revisions, job.cell.revision.as_str()) {
            return Err(Skip::RevisionNotListed);
        }
        Ok(())
    }

    fn provides(&self, need: &Need, job: &Job) -> Result<(), Skip> {
        match need {
            Need::Feature(feature) => self.has(*feature, job),
            Need::Option(name) if lists(&self.hello.options, name) => Ok(()),
            Need::Option(name) => Err(Skip::OptionNotListed { option: name.clone() }),
            Need::Restart => self.has(Feature::Restart, job),
            Need::Servers(_) => Err(Skip::OneServerForEachClient),
            Need::ListeningProxy => Err(Skip::NoListeningProxy),
            Need::ServersPrompt => Err(Skip::NeedsHost),
            Need::Clients(count) if *count > self.parallel_on(job) => Err(Skip::OneClientAtATime),
            Need::Directory(name) if !platform::is_legal_name(name) => Err(Skip::IllegalDirectoryName),
            Need::Clients(_) | Need::Directory(_) | Need::BadRoot | Need::ExactSetup => Ok(()),
            Need::Command(_) | Need::Calls { .. } | Need::Status | Need::ExactResult => Ok(()),
            Need::OwnConnection | Need::SecondLogin | Need::LastingSession | Need::SharedEnd => Ok(()),
        }
    }

    /// The pool sets the limit, since a run makes room as soon as it has closed its clients.
    fn runs_at_once(&self, _site: &Site) -> usize {
        usize::MAX
    }

    async fn slot(&self, job: &Job, sharing: Sharing) -> Result<Lease, String> {
        // Where a transport allows fewer clients, each takes that much more of the process's room.
        let room = self.hello.parallel.map_or(1, usize::from);
        let needed = job.case.setups().count() * room.div_ceil(self.parallel_on(job));
        self.pool.lock().await.lease(needed.min(room), sharing, job.case.has_time_limit()).await
    }

    async fn play(&self, site: &Site, job: &Job, lease: &Lease, conduct: Conduct) -> Result<Played> {
        let played = play_on(lease, site, job, conduct).await;
        lease.finish();
        played
    }

    /// Its process may yet turn out to be lost.
    fn is_in_doubt(&self, played: &Played) -> bool {
        played.ending.went_wrong
    }

    fn settle(&self, played: Played, lease: Lease) -> Settled {
        let loss = lease.adapter().loss();
        let was_held_up = !played.had_short_waits && may_have_been_held_up(played.transcript.entries());
        if loss.is_none() && lease.was_shared() && was_held_up {
            return Settled::Replay(played.job, Sharing::InTurn);
        }
        let ending = &played.ending;
        // An earlier run may have left the process dying, or stuck before this one could say a word.
        let got_stuck_itself = ending.heard && matches!(loss, Some(Loss::Stuck));
        let may_be_inherited = ending.application_lost && !lease.is_first && !got_stuck_itself;
        if loss.is_none() || !(lease.was_shared() || may_be_inherited) {
            self.found_culprit.set(self.found_culprit.get() || ending.application_lost);
            return Settled::Final(Box::new(played));
        }
        if let Some(Loss::Died(how) | Loss::BrokeProtocol(how)) = loss {
            let output = lease.adapter().last_output();
            let error =
                format!("the adapter's process was lost, but no run does that when it runs alone: {how}{output}");
            self.shared_loss.replace(Some(error));
        }
        Settled::Replay(played.job, if lease.was_shared() { Sharing::InTurn } else { Sharing::None })
    }

    fn end_wave(&self) -> Option<String> {
        let found_culprit = self.found_culprit.take();
        self.shared_loss.take().filter(|_| !found_culprit)
    }

    async fn stop(&self) {
        self.pool.lock().await.stop().await;
    }
}

async fn play_on(lease: &Lease, site: &Site, job: &Job, conduct: Conduct) -> Result<Played> {
    site.make_roots(job.case.roots())?;
    let (mut prepared, reservation) = site.prepare(job, false)?;
    if let Some(short) = prepared.timeouts.short {
        prepared.timeouts.startup = prepared.timeouts.startup.min(SHORT_WAITS_TO_START * short);
    }
    let mut clients = AdapterClients::new(lease, &reservation.mailbox, job.case.setups().count());
    let played = prepared.play(&mut clients, ABILITIES, conduct).await;
    Ok(played.with_log(clients.log().await))
}

/// Whether a wait ran out while the whole process may have been blocked, perhaps by another run.
///
/// A client that hangs by itself never does what was waited for, and its process answers the next command at once.
fn may_have_been_held_up(entries: &[Entry]) -> bool {
    let is_timeout = |entry: &Entry| matches!(&entry.what, What::Event(Event::Step(step)) if step.miss().is_some_and(Miss::has_timed_out));
    let Some(timeout) = entries.iter().position(is_timeout) else { return false };
    let (earlier, later) = entries.split_at(timeout);
    let was_commanded_earlier = |wanted: u64| {
        earlier.iter().any(|entry| matches!(entry.what, What::Event(Event::Command { id, .. }) if id == wanted))
    };
    let mut signs_of_life = later.iter().filter(|entry| match &entry.what {
        What::Frame(frame) => frame.from == Side::Client,
        What::Event(event) => matches!(event, Event::Reply { .. } | Event::HttpRequest { .. } | Event::Link { .. }),
    });
    let came_late = |entry: &Entry| match &entry.what {
        What::Event(Event::Reply { id, outcome }) => outcome.failure().is_none() && was_commanded_earlier(*id),
        What::Frame(frame) => json::read(&frame.bytes).is_ok_and(|document| document.value.kind() == Kind::Response),
        What::Event(_) => false,
    };
    let is_slow = |first: &Entry| first.ms > later[0].ms.map(|ms| ms + PROMPT_MS);
    signs_of_life.clone().next().is_some_and(is_slow) || signs_of_life.any(came_late)
}

fn lists(names: &[String], name: &str) -> bool {
    names.iter().any(|listed| listed == name)
}

fn client_of(hello: &Hello) -> Client {
    let short = |text: &String| shorten(text, 200).into_owned();
    Client {
        name: short(&hello.name),
        version: short(&hello.version),
        roots_input: hello.roots_input.as_ref().map(short),
        notifies: hello.notifies.as_ref().map(short),
    }
}
