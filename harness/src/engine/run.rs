//! One run: playing it, and judging its transcript. A run that is not played has a transcript too, which says why.

use std::{cell::Cell, rc::Rc, time::Duration};

use tokio::{sync::mpsc::Receiver, time::Instant};

use super::{
    Job, Settings,
    event_loop::{EventLoop, Record, Timeouts},
    idle::IdleRuns,
};
use crate::{
    application::Application,
    files,
    judge::{Judge, Judged},
    outcome::Run,
    player::{Abilities, Addresses, Conduct, Ending, WholeRun},
    protocol::schema::Schemas,
    report::{
        excerpt,
        secrets::{Mask, Style},
        snapshot::{Surroundings, causes, hide_closing_check, rendition},
    },
    services::model::without_seats,
    transcript::{Begin, Entry, Event, What, secrets::WireCredentials, write_line},
    transport::Arrival,
};

/// The transcript of one run. Facts can be added to it until it is judged.
pub struct Transcript {
    entries: Vec<Entry>,
    wire: WireCredentials,
    started: Instant,
}

/// A run that is over and has not been judged.
pub struct Played {
    pub job: Job,
    pub transcript: Transcript,
    pub ending: Ending,
    /// Where its things were, unless it never began.
    pub addresses: Option<Addresses>,
    /// Whoever has shortened its waits plays it again before a timeout counts.
    pub had_short_waits: bool,
    /// The longest that one step has waited for the client.
    pub longest_wait: Duration,
}

/// A run with its verdict.
pub struct Finished {
    pub job: Job,
    pub run: Run,
    /// The conversation as a snapshot shows it.
    pub rendition: String,
    /// Without its run.
    pub judged: Judged,
    pub ending: Ending,
    /// See [`Played::longest_wait`].
    pub longest_wait: Duration,
    /// A slow moment may be why it went wrong.
    pub has_missed_short_wait: bool,
}

impl Finished {
    /// Whether its steps were played to their end.
    pub fn went_well(&self) -> bool {
        self.run.verdict.is_judged() && !self.ending.went_wrong
    }
}

impl Transcript {
    fn new(begin: Begin) -> Transcript {
        let wire = WireCredentials::new(begin.mode);
        let mut transcript = Transcript { entries: Vec::new(), wire, started: Instant::now() };
        transcript.add(Event::Begin(Box::new(begin)));
        transcript
    }

    pub fn add(&mut self, event: Event) {
        self.record(Entry::of(event));
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Records which of the imitated server's deviations, by their places, have caused its first missed step.
    pub fn blame_deviations(&mut self, is_cause: impl Fn(usize) -> bool) {
        let What::Event(Event::Begin(begin)) = &mut self.entries[0].what else { return };
        for (place, deviation) in begin.case.imitation.iter_mut().flat_map(|it| &mut it.deviations).enumerate() {
            deviation.is_cause = is_cause(place);
        }
    }

    pub fn end(mut self) -> Vec<Entry> {
        self.add(Event::End {});
        self.entries
    }
}

impl Record for Transcript {
    fn record(&mut self, mut entry: Entry) {
        entry.ms = Some(self.started.elapsed().as_millis() as u64);
        self.wire.read(&mut entry);
        self.entries.push(entry);
    }
}

/// All that a run needs beside its application.
pub struct Prepared {
    pub job: Job,
    pub begin: Begin,
    pub addresses: Addresses,
    pub arrivals: Receiver<Arrival>,
    pub timeouts: Timeouts,
    pub idle_runs: IdleRuns,
    /// See [`EventLoop::is_on_hold`].
    pub is_on_hold: Rc<Cell<bool>>,
}

impl Prepared {
    pub async fn play(self, application: &mut dyn Application, abilities: Abilities, conduct: Conduct) -> Played {
        let Prepared { job, begin, addresses, arrivals, timeouts, idle_runs, is_on_hold } = self;
        let mut transcript = Transcript::new(begin);
        let mut script = WholeRun::new(job.case.clone(), job.cell, abilities, addresses.clone(), conduct);
        let mut event_loop = EventLoop::new(arrivals, application, &mut transcript, timeouts);
        event_loop.idle_runs = idle_runs;
        event_loop.is_on_hold = is_on_hold;
        event_loop.play(&mut script).await;
        event_loop.perform(script.finish());
        let longest_wait = event_loop.longest_wait;
        Played {
            job,
            transcript,
            ending: script.ending(),
            addresses: Some(addresses),
            had_short_waits: timeouts.short.is_some(),
            longest_wait,
        }
    }
}

impl Played {
    /// A run that never began, for the reason that `event` gives.
    pub fn never(job: Job, begin: Begin, event: Event) -> Played {
        let ending = Ending { went_wrong: matches!(event, Event::Aborted { .. }), ..Ending::default() };
        let mut transcript = Transcript::new(begin);
        transcript.add(event);
        Played { job, transcript, ending, addresses: None, had_short_waits: false, longest_wait: Duration::ZERO }
    }

    /// Adds the end of what the client logged.
    pub fn with_log(mut self, text: String) -> Played {
        if !text.is_empty() {
            self.transcript.add(Event::Log { text });
        }
        self
    }

    /// Writes the body of each request to the fake model, if the settings ask for that.
    pub fn save_model_requests(&mut self, settings: &Settings) -> anyhow::Result<()> {
        let Some(directory) = &settings.model_requests else { return Ok(()) };
        let (mut mask, _) = settings.secrets.for_run(&self.transcript.wire, &mut self.transcript.entries);
        let bodies = self.transcript.entries.iter().filter_map(|entry| match &entry.what {
            What::Event(Event::Model(request)) => Some(&request.whole.body),
            _ => None,
        });
        for (number, body) in (1..).zip(bodies) {
            let mut text = format!("{body:#}");
            mask.hide_log(&mut text);
            let path = directory.join(format!("{}.model-request-{number}.json", file_stem(&self.job)));
            files::write_private(&path, |file| writeln!(file, "{text}"))?;
        }
        Ok(())
    }

    /// Its verdict and its rendition as they stand, for a driver to decide by. Their secrets are not hidden.
    pub fn preview(&self, settings: &Settings) -> (Run, String) {
        let entries = [self.transcript.entries(), &[Entry::of(Event::End {})]].concat();
        let run = judge(&entries, settings.schemas.clone()).runs.swap_remove(0);
        let rendition = self.addresses.as_ref().map(|addresses| render(entries, &run, &self.job, addresses));
        (run, rendition.unwrap_or_default())
    }

    pub fn judge(self, settings: &Settings) -> Finished {
        let Played { job, mut transcript, ending, addresses, had_short_waits, longest_wait } = self;
        let (mut mask, has_secrets) = settings.secrets.for_run(&transcript.wire, &mut transcript.entries);
        let mut entries = transcript.end();
        if let Err(error) = save(&entries, &mut mask, &job, settings) {
            entries.insert(entries.len() - 1, Entry::of(Event::error(format!("{error:#}"))));
        }
        let mut judged = judge(&entries, settings.schemas.clone());
        let mut run = std::mem::take(&mut judged.runs).swap_remove(0);
        if !settings.keeps_conversations {
            excerpt::keep_only_shown_lines(&mut run);
        }
        mask.hide_runs(std::slice::from_mut(&mut run));
        if has_secrets {
            entries.iter_mut().for_each(|entry| mask.hide_entry(entry, Style::Report));
        }
        let addresses = addresses.filter(|_| settings.keeps_renditions);
        let rendition = addresses.map_or_else(String::new, |addresses| render(entries, &run, &job, &addresses));
        let may_have_missed_time_limit = job.case.has_time_limit() && ending.went_wrong;
        let has_missed_short_wait = had_short_waits && (ending.timed_out || may_have_missed_time_limit);
        Finished { job, run, rendition, judged, ending, longest_wait, has_missed_short_wait }
    }
}

/// The conversation as a snapshot shows it.
fn render(mut entries: Vec<Entry>, run: &Run, job: &Job, addresses: &Addresses) -> String {
    let surroundings = Surroundings { workspace: &addresses.workspace, bait: &addresses.bait };
    let causes = causes(&entries, run, &job.case, &surroundings);
    hide_closing_check(&mut entries);
    let text = rendition(&entries, &job.case, &surroundings) + &causes;
    if job.case.can_share_a_launch() { without_seats(&text) } else { text }
}

/// Judges a whole transcript that is in memory.
pub fn judge(entries: &[Entry], schemas: Rc<Schemas>) -> Judged {
    let Some(What::Event(Event::Begin(begin))) = entries.first().map(|entry| &entry.what) else {
        return Judged::default();
    };
    let mut judge = Judge::new(schemas, (**begin).clone(), None);
    for entry in &entries[1..] {
        judge.observe(entry, 0);
    }
    judge.verdicts()
}

/// How the names of a run's files begin.
fn file_stem(job: &Job) -> String {
    format!("{}.{}.{}", job.case.id.replace('/', "--"), job.cell.revision, job.cell.transport)
}

fn save(entries: &[Entry], mask: &mut Mask, job: &Job, settings: &Settings) -> anyhow::Result<()> {
    let Some(directory) = &settings.transcripts else { return Ok(()) };
    files::write_private(&directory.join(format!("{}.jsonl", file_stem(job))), |file| {
        entries.iter().cloned().try_for_each(|mut entry| {
            mask.hide_entry(&mut entry, Style::Transcript);
            write_line(file, &entry)
        })
    })
}
