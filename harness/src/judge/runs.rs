//! Divides a record into runs, one for each case and revision.

use super::run::{PendingRun, RunSettings};
use crate::{
    conversation::{Record, Recorded},
    outcome::{Client, Run, Verdict},
    protocol::{
        Message, Revision,
        message::{CLIENT_INFO_KEY, DISCOVER, INITIALIZED},
    },
    rules::state::CapabilityUse,
    text::shorten,
    transcript::{Entry, Heading, Seq},
};

/// What a transcript comes to.
#[derive(Default)]
pub struct Judged {
    pub runs: Vec<Run>,
    pub client: Option<Client>,
    pub capabilities: CapabilityUse,
    /// The client spoke, but nothing says in which revision.
    pub revision_unknown: bool,
}

pub struct Runs {
    /// The revision of the client's latest attempt, for a run in which the server never agreed to one.
    pub attempted_revision: Option<Revision>,
    settings: RunSettings,
    /// The record is one run, whichever revision the server agrees to.
    is_one_run: bool,
    runs: Vec<PendingRun>,
    current: usize,
    client: Option<Client>,
    /// It has got past its trial connections, which may go by another name.
    is_client_certain: bool,
}

impl Runs {
    pub fn new(record: &Record, file: Option<String>) -> Runs {
        let begin = &record.begin;
        // A case is about one thing. A recording is long, so it keeps several examples.
        let examples = if record.has_own_server { 1 } else { 10 };
        let settings = RunSettings { transport: record.transport, file, examples };
        let revision = if record.has_own_server { begin.revision } else { None };
        Runs {
            attempted_revision: begin.revision,
            is_one_run: record.is_one_run,
            runs: vec![PendingRun::new(&begin.case, revision, settings.clone())],
            settings,
            current: 0,
            client: begin.client.clone(),
            is_client_certain: begin.client.is_some(),
        }
    }

    pub fn current(&mut self) -> &mut PendingRun {
        &mut self.runs[self.current]
    }

    fn switch_to(&mut self, heading: &Heading, revision: Option<Revision>) {
        let known = self.runs.iter().position(|run| run.case() == heading.id && run.revision == revision);
        self.current = known.unwrap_or(self.runs.len());
        if known.is_none() {
            self.runs.push(PendingRun::new(heading, revision, self.settings.clone()));
        }
    }

    /// A case that is entered again keeps its findings, and may get further than before.
    pub fn enter_case(&mut self, heading: &Heading) {
        // A client without a handshake may open with the very call that the case is played in.
        let revision = self.current().revision.or(self.attempted_revision);
        self.current().revision = revision;
        // The case that is left has been played to its end, even if the client owed no message in it.
        self.current().client_has_spoken = true;
        self.switch_to(heading, revision);
        self.current().resume();
    }

    pub fn enter_revision(&mut self, revision: Revision) {
        let run = &mut self.runs[self.current];
        if *run.revision.get_or_insert(revision) != revision && !self.is_one_run {
            let heading = run.heading();
            self.switch_to(&heading, Some(revision));
        }
    }

    /// Takes the client's name from the messages that give one beside its capabilities, up to its first real request.
    pub fn identify_client(&mut self, message: &Recorded) {
        if self.is_client_certain {
            return;
        }
        let is_opening = matches!(message.method(), "initialize" | INITIALIZED | DISCOVER);
        self.is_client_certain = self.client.is_some() && !is_opening;
        if message.capabilities().is_none() {
            return;
        }
        let Some(info) = message.params().get("clientInfo").or(message.meta().get(CLIENT_INFO_KEY)) else { return };
        let text = |key| shorten(info[key].as_str().unwrap_or_default(), 200).into_owned();
        self.client = Some(Client { name: text("name"), version: text("version"), ..Client::default() });
    }

    pub fn note_entry(&mut self, seq: Seq, entry: &Entry) {
        self.current().note_entry(seq, entry);
    }

    /// Takes back the finding about the request in entry `seq`, whose answer has come after all.
    pub fn withdraw_silence(&mut self, seq: Seq) {
        for run in &mut self.runs {
            run.withdraw_silence(seq);
        }
    }

    /// Whether this run's case has been entered and not left. After each case, a record returns to the one that it began with.
    fn is_in_mid_case(&self, index: usize) -> bool {
        index == self.current && self.runs[index].case() != self.runs[0].case()
    }

    pub fn verdicts(&self) -> Judged {
        let finish = |(index, run): (usize, &PendingRun)| {
            let mut run = run.finish(run.revision.or(self.attempted_revision)?);
            if run.verdict == Verdict::Pass && self.is_in_mid_case(index) {
                run.verdict = Verdict::NotObserved;
                run.reason = Some("the case has not been played to its end".to_owned());
            }
            Some(run)
        };
        let capabilities = self.runs.iter().map(|run| &run.remarks.capabilities);
        Judged {
            runs: self.runs.iter().enumerate().filter_map(finish).collect(),
            client: self.client.clone(),
            capabilities: capabilities.fold(CapabilityUse::default(), CapabilityUse::merged),
            revision_unknown: self.attempted_revision.is_none() && self.runs.iter().any(|run| run.client_has_spoken),
        }
    }
}
