//! Collects findings into runs, so that one fault gives one finding, and turns them into verdicts.

use super::{audit::Audit, evidence, narration};
use crate::{
    outcome::{Cell, Client, Evidence, Finding, Line, Run, Severity, Source, Speaker, Verdict},
    protocol::{Message, Revision, Transport, message::CLIENT_INFO_KEY},
    rules::{
        Rule,
        facts::{Listing, Said},
        rule::{Breach, Rank},
    },
    text::shorten,
    transcript::{Begin, Entry, Heading, Mode, Seq},
};

/// Lines kept from the beginning of a conversation. Later ones are kept only if a finding is about them.
const LINES: usize = 200;

/// What a transcript comes to.
#[derive(Default)]
pub struct Judged {
    pub runs: Vec<Run>,
    pub client: Option<Client>,
    pub declared_roots: bool,
    pub listed_roots: bool,
    /// The client spoke, but nothing says in which revision.
    pub revision_unknown: bool,
}

/// Whether a rule saw the breach in the traffic, or the case waited for something in vain.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Wire,
    Case,
}

pub struct Ledger {
    transport: Transport,
    mode: Mode,
    file: Option<String>,
    pages: Vec<Page>,
    current: usize,
    /// The revision of the client's latest attempt, for a run in which the server never agreed to one.
    supposed: Option<Revision>,
    audit: Audit,
    client: Option<Client>,
    declared_roots: bool,
    listed_roots: bool,
}

/// One run in the making.
struct Page {
    /// Its revision, verdict and findings are filled in at the end.
    run: Run,
    revision: Option<Revision>,
    findings: Vec<Noted>,
    stop: Option<(Verdict, String)>,
    heard_client: bool,
}

struct Noted {
    finding: Finding,
    rank: Rank,
    origin: Origin,
    /// The entry in which it last happened.
    latest: Seq,
    /// A case's own rule has said the same more exactly.
    superseded: bool,
}

impl Ledger {
    pub fn new(begin: &Begin, file: Option<String>) -> Ledger {
        let mut ledger = Ledger {
            transport: begin.transport,
            mode: begin.mode,
            file,
            pages: Vec::new(),
            current: 0,
            supposed: begin.revision,
            audit: Audit::default(),
            client: begin.client.clone(),
            declared_roots: false,
            listed_roots: false,
        };
        ledger.turn_to(&begin.case, begin.revision.filter(|_| begin.mode.is_scripted()));
        ledger
    }

    fn page(&mut self) -> &mut Page {
        &mut self.pages[self.current]
    }

    fn turn_to(&mut self, heading: &Heading, revision: Option<Revision>) {
        let known = self.pages.iter().position(|page| page.run.case == heading.id && page.revision == revision);
        self.current = known.unwrap_or_else(|| {
            let cell = Cell { transport: self.transport, revision: Revision::LATEST };
            let (title, breaks) = (heading.title.clone(), heading.breaks.clone());
            let run = Run { title, breaks, ..Run::new(&heading.id, cell, Verdict::NotObserved) };
            self.pages.push(Page { run, revision, findings: Vec::new(), stop: None, heard_client: false });
            self.pages.len() - 1
        });
    }

    /// A case that is entered again keeps its findings, and may get further than before.
    pub fn enter(&mut self, heading: &Heading) {
        // A modern client may open with the very call that the case is played in.
        let revision = self.page().revision.or(self.supposed);
        self.page().revision = revision;
        // The case that is left has been played to its end, even if the client owed no message in it.
        self.page().heard_client = true;
        self.turn_to(heading, revision);
        self.page().stop.take_if(|(verdict, _)| *verdict != Verdict::Error);
    }

    /// What follows is in this revision.
    pub fn settle(&mut self, revision: Revision) {
        let page = self.page();
        if *page.revision.get_or_insert(revision) != revision {
            let heading = Heading::new(&page.run.case, &page.run.title);
            self.turn_to(&heading, Some(revision));
        }
    }

    pub fn suppose(&mut self, revision: Revision) {
        self.supposed = Some(revision);
    }

    pub fn heard_client(&mut self) {
        self.page().heard_client = true;
    }

    /// The first reason stands, unless a later one is an error.
    pub fn stop(&mut self, verdict: Verdict, reason: String) {
        let stop = &mut self.page().stop;
        if stop.as_ref().is_none_or(|(earlier, _)| verdict == Verdict::Error && *earlier != verdict) {
            *stop = Some((verdict, reason));
        }
    }

    pub fn log(&mut self, text: &str) {
        text.clone_into(&mut self.page().run.stderr);
    }

    /// Learns who the client is and whether it has roots.
    pub fn introduce(&mut self, request: &Said) {
        let Some(capabilities) = request.capabilities() else { return };
        self.declared_roots |= capabilities.get("roots").is_some();
        let info = request.params().get("clientInfo").or_else(|| request.meta().get(CLIENT_INFO_KEY));
        if let (None, Some(info)) = (&self.client, info) {
            let text = |key| shorten(info[key].as_str().unwrap_or_default(), 200).into_owned();
            self.client = Some(Client { name: text("name"), version: text("version"), ..Client::default() });
        }
    }

    pub fn expose(&mut self, client: usize, seq: Seq, ms: Option<u64>, listing: &Listing) {
        self.listed_roots = true;
        // With an adapter, the roots are the harness's own test directories.
        let most = if self.mode == Mode::Driven { 50 } else { 50_000 };
        let changes = self.audit.changes(client, seq, ms, listing);
        let audit = &mut self.page().run.audit;
        let room = most - audit.len();
        let cut = changes.len() > room;
        audit.extend(changes.into_iter().take(room));
        if let Some(last) = audit.last_mut().filter(|_| cut) {
            last.note = Some(format!("the audit of one run ends after {most} entries"));
        }
    }

    pub fn narrate(&mut self, seq: Seq, entry: &Entry) {
        let transport = self.transport;
        let conversation = &mut self.page().run.conversation;
        if conversation.len() < LINES {
            conversation.extend(narration::narrate(entry, transport).map(|(from, text)| Line { seq, from, text }));
        }
    }

    /// Shows raw bytes beside the finding about them.
    pub fn quote(&mut self, seq: Seq, bytes: &[u8]) {
        if let Some(Noted { finding, .. }) =
            self.page().findings.last_mut().filter(|last| last.finding.seq == Some(seq))
        {
            finding.evidence = Some(Evidence { before: narration::quote(bytes), ..Evidence::default() });
        }
    }

    /// Takes back the miss about the request in entry `seq`, whose answer has come after all.
    pub fn withdraw(&mut self, seq: Seq) {
        for page in &mut self.pages {
            page.findings.retain(|noted| noted.origin == Origin::Wire || noted.finding.seq != Some(seq));
        }
    }

    /// After a crash, all that the case missed is a consequence of it.
    pub fn forget_misses(&mut self) {
        self.page().findings.retain(|noted| noted.origin == Origin::Wire);
    }

    pub fn case(&self) -> String {
        self.pages[self.current].run.case.clone()
    }

    /// A rule of the case's own always fails, and what it demands is the case's title.
    pub fn add_own(&mut self, id: &str, breach: Breach, said: Option<&Said>, here: (Seq, u64)) {
        let finding = self.finding(id, Severity::Fail, &breach, said, here);
        let (page, latest) = (self.page(), finding.seq.unwrap_or_default());
        let finding = Finding { requirement: page.run.title.clone(), ..finding };
        page.findings.push(Noted { finding, rank: Rank::Specific, origin: Origin::Case, latest, superseded: false });
    }

    fn finding(&self, id: &str, verdict: Severity, breach: &Breach, said: Option<&Said>, here: (Seq, u64)) -> Finding {
        let (seq, line) = said.map_or(here, |said| (said.seq, said.line));
        Finding {
            rule: id.to_owned(),
            verdict,
            message: shorten(&breach.message, 500).into_owned(),
            requirement: String::new(),
            link: String::new(),
            evidence: said.map(|said| evidence::excerpt(said, &breach.pointer)),
            seq: Some(seq),
            source: self.file.clone().map(|file| Source { file, line }),
            http: None,
            repeats: 0,
            excused: None,
        }
    }

    /// `here` is the position and line of the entry being judged.
    pub fn add(
        &mut self,
        rule: &'static Rule,
        revision: Revision,
        breach: Breach,
        said: Option<&Said>,
        here: (Seq, u64),
        origin: Origin,
    ) {
        let Some(clause) = rule.clause(revision, self.transport) else {
            // A case may span revisions in which its rule does not bind.
            return self.stop(Verdict::NotObserved, breach.message);
        };
        let verdict = clause.level.min(breach.at_most);
        let seq = said.map_or(here.0, |said| said.seq);
        // A scripted run is about one thing. A recording is long, so it keeps several examples.
        let examples = if self.mode.is_scripted() { 1 } else { 10 };
        let page = self.page();
        if origin == Origin::Case && rule.rank == Rank::Specific {
            let mut about_it = page.findings.iter_mut().filter(|other| other.latest == seq);
            if about_it.any(|other| {
                other.superseded |= other.rank == Rank::General;
                other.origin == Origin::Wire && !other.superseded && other.finding.verdict > Severity::Note
            }) {
                return;
            }
        }
        let message = shorten(&breach.message, 500);
        let alike = page
            .findings
            .iter_mut()
            .filter(|other| other.finding.rule == rule.id() && other.finding.verdict == verdict);
        if let Some((same, _)) =
            alike.zip(1..).find(|(other, count)| other.finding.message == message || *count == examples)
        {
            (same.finding.repeats, same.latest) = (same.finding.repeats + 1, seq);
            return;
        }
        let (requirement, link) = (rule.says.to_owned(), clause.link(revision));
        let finding = Finding { requirement, link, ..self.finding(rule.id(), verdict, &breach, said, here) };
        let page = self.page();
        if let Some(evidence) = finding.evidence.as_ref().filter(|_| page.run.conversation.len() >= LINES) {
            page.run.conversation.push(Line { seq, from: Speaker::Client, text: evidence.to_string() });
        }
        page.findings.push(Noted { finding, rank: rule.rank, origin, latest: seq, superseded: false });
    }

    pub fn verdicts(&self) -> Judged {
        let runs = self.pages.iter().filter_map(|page| Some(page.verdict(page.revision.or(self.supposed)?)));
        Judged {
            runs: runs.collect(),
            client: self.client.clone(),
            declared_roots: self.declared_roots,
            listed_roots: self.listed_roots,
            revision_unknown: self.supposed.is_none() && self.pages.iter().any(|page| page.heard_client),
        }
    }
}

impl Page {
    fn verdict(&self, revision: Revision) -> Run {
        let standing = self.findings.iter().filter(|noted| !noted.superseded);
        let explained =
            standing.clone().any(|noted| noted.rank != Rank::LastResort && noted.finding.verdict == Severity::Fail);
        let standing = standing.filter(|noted| noted.rank != Rank::LastResort || !explained);
        let mut findings: Vec<_> = standing.map(|noted| noted.finding.clone()).collect();
        findings.sort_by(|a, b| (b.verdict, &a.rule).cmp(&(a.verdict, &b.rule)));
        let (verdict, reason) = match (&self.stop, findings.first().map(|finding| finding.verdict)) {
            (Some((verdict @ (Verdict::Error | Verdict::NotApplicable), reason)), _) => {
                (*verdict, Some(reason.clone()))
            }
            (_, Some(Severity::Fail)) => (Verdict::Fail, None),
            (_, Some(Severity::Warn)) => (Verdict::Warn, None),
            (Some((verdict, reason)), _) => (*verdict, Some(reason.clone())),
            (None, _) if self.heard_client => (Verdict::Pass, None),
            (None, _) => (Verdict::NotObserved, Some("the client sent nothing".to_owned())),
        };
        let mut run = Run { revision, verdict, reason, findings, ..self.run.clone() };
        if verdict == Verdict::NotApplicable {
            run.findings.clear();
        }
        run
    }
}
