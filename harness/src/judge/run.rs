//! Collects the findings of one run, so that one fault gives one finding, and turns them into its verdict.

use std::{borrow::Cow, collections::BTreeSet};

use super::{compatibility::Trial, evidence, narration};
use crate::{
    conversation::Position,
    outcome::{Evidence, Finding, Line, Run, Severity, Source, Speaker, Verdict},
    protocol::{Cell, Revision, Transport},
    rules::{
        Rule,
        check::Breach,
        rule::{Rank, RuleSet},
        state::Remarks,
    },
    text::shorten,
    transcript::{Entry, Event, Heading, Seq, What},
};

/// Lines kept from the beginning of a conversation.
const FIRST_LINES: usize = 200;

/// Lines kept in all. Those after the first are the ones that findings are about.
const ALL_LINES: usize = 2_000;

/// Characters kept of a finding's message.
const MESSAGE_LENGTH: usize = 500;

/// Whether a check saw the breach in the traffic, or a step of the case was missed.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Traffic,
    Step,
}

/// What is the same for all runs of a record.
#[derive(Clone)]
pub struct RunSettings {
    pub transport: Transport,
    /// Where the record is read from.
    pub file: Option<String>,
    /// How many different findings of one rule are kept. Further ones count as repeats.
    pub examples: usize,
}

pub struct PendingRun {
    pub revision: Option<Revision>,
    pub client_has_spoken: bool,
    pub remarks: Remarks,
    /// The entry whose raw bytes are the evidence for the latest finding.
    pub frame_to_quote: Option<Seq>,
    /// Present if the server imitates a real one.
    pub trial: Option<Trial>,
    settings: RunSettings,
    /// Its revision, verdict and findings are filled in at the end.
    run: Run,
    /// The names of the servers, if the case has named any.
    servers: Vec<String>,
    findings: Vec<PendingFinding>,
    stop: Option<(Verdict, String)>,
    kept: RuleSet,
    kept_own: BTreeSet<String>,
    /// Rules that were broken, but whose findings were dropped since another finding explains them.
    broken_unreported: BTreeSet<String>,
}

struct PendingFinding {
    finding: Finding,
    rank: Rank,
    is_incidental: bool,
    origin: Origin,
    /// The entry in which it last happened.
    latest: Seq,
    /// A step's own rule has said the same more exactly.
    is_superseded: bool,
}

impl PendingRun {
    pub fn new(heading: &Heading, revision: Option<Revision>, settings: RunSettings) -> PendingRun {
        let cell = Cell { transport: settings.transport, revision: Revision::LATEST };
        let mut run = Run::new(&heading.id, cell, Verdict::NotObserved);
        run.title = heading.title.clone();
        run.breaks = heading.breaks.clone();
        run.setup = heading.setup.clone();
        PendingRun {
            revision,
            client_has_spoken: false,
            remarks: Remarks::default(),
            frame_to_quote: None,
            trial: heading.imitation.clone().map(Trial::new),
            settings,
            run,
            servers: heading.servers.clone(),
            findings: Vec::new(),
            stop: None,
            kept: RuleSet::default(),
            kept_own: BTreeSet::new(),
            broken_unreported: BTreeSet::new(),
        }
    }

    pub fn case(&self) -> &str {
        &self.run.case
    }

    pub fn heading(&self) -> Heading {
        Heading::new(&self.run.case, &self.run.title)
    }

    /// The first reason stands, unless a later one is an error, or takes back a pass.
    pub fn stop(&mut self, verdict: Verdict, reason: String) {
        let replaces = match &self.stop {
            None => true,
            Some((Verdict::Pass, _)) => true,
            Some((earlier, _)) => verdict == Verdict::Error && *earlier != Verdict::Error,
        };
        if replaces {
            self.stop = Some((verdict, reason));
        }
    }

    /// A later fact explains the earlier reason.
    pub fn stop_instead(&mut self, verdict: Verdict, reason: String) {
        self.stop = Some((verdict, reason));
    }

    pub fn skipped_after(&mut self, probe: &str) {
        self.run.skipped_after = Some(probe.to_owned());
    }

    /// The case is played again. Only an error still stands.
    pub fn resume(&mut self) {
        self.stop.take_if(|(verdict, _)| *verdict != Verdict::Error);
    }

    /// Keeps what a report shows of an entry that has been judged.
    pub fn note_entry(&mut self, seq: Seq, entry: &Entry) {
        match &entry.what {
            What::Event(Event::Log { text }) => text.clone_into(&mut self.run.stderr),
            What::Frame(frame) if self.frame_to_quote == Some(seq) => self.quote(seq, &frame.bytes),
            _ => {}
        }
        if self.run.conversation.len() < FIRST_LINES {
            self.run.conversation.extend(narration::lines(seq, entry, self.settings.transport, &self.servers));
        }
    }

    fn quote(&mut self, seq: Seq, bytes: &[u8]) {
        let mut findings = self.findings.iter_mut().map(|pending| &mut pending.finding);
        if let Some(finding) = findings.find(|finding| finding.seq == Some(seq) && finding.evidence.is_none()) {
            finding.evidence = Some(Evidence { before: narration::quote(bytes), ..Evidence::default() });
        }
    }

    pub fn keep(&mut self, rule: &Rule) {
        self.kept.insert(rule);
    }

    pub fn has_kept(&self, rule: &Rule) -> bool {
        self.kept.contains(rule)
    }

    pub fn has_finding(&self, rule: &str) -> bool {
        self.findings.iter().any(|pending| pending.finding.rule == rule)
    }

    pub fn has_failure(&self) -> bool {
        self.findings.iter().any(|pending| pending.finding.verdict == Severity::Fail && !pending.is_incidental)
    }

    /// For a rule of the case's own.
    pub fn keep_own(&mut self, id: &str) {
        self.kept_own.insert(id.to_owned());
    }

    pub fn withdraw_silence(&mut self, seq: Seq) {
        let is_about_it =
            |pending: &mut PendingFinding| pending.origin == Origin::Step && pending.finding.seq == Some(seq);
        for withdrawn in self.findings.extract_if(.., is_about_it) {
            // The other requests that it stood for may still be unanswered.
            if withdrawn.finding.repeats > 0 {
                self.broken_unreported.insert(withdrawn.finding.rule);
            }
        }
    }

    pub fn forget_missed_steps(&mut self) {
        let missed = self.findings.extract_if(.., |pending| pending.origin == Origin::Step);
        self.broken_unreported.extend(missed.map(|pending| pending.finding.rule));
    }

    /// A rule of the case's own always fails, and what it demands is the case's title.
    pub fn add_own(&mut self, id: &str, breach: &Breach, here: Position) {
        let mut finding = self.finding(id, Severity::Fail, breach, here);
        finding.requirement = self.run.title.clone();
        let latest = breach.position(here).seq;
        self.findings.push(PendingFinding {
            finding,
            rank: Rank::Specific,
            is_incidental: false,
            origin: Origin::Step,
            latest,
            is_superseded: false,
        });
    }

    /// `here` is the entry being judged.
    pub fn add(&mut self, rule: &'static Rule, revision: Revision, breach: Breach, here: Position, origin: Origin) {
        let Some(clause) = rule.clause(revision, self.settings.transport) else {
            // A case may span revisions in which its rule does not bind.
            return self.stop(Verdict::NotObserved, breach.message);
        };
        let severity = clause.level.severity().min(breach.at_most);
        let seq = breach.position(here).seq;
        if origin == Origin::Step && rule.rank == Rank::Specific && self.defer_to_traffic(seq) {
            self.broken_unreported.insert(rule.id().to_owned());
            return;
        }
        if let Some(earlier) = self.repeated_by(rule, severity, &breach) {
            earlier.finding.repeats += 1;
            earlier.latest = seq;
            return;
        }
        let mut finding = self.finding(rule.id(), severity, &breach, here);
        finding.requirement = rule.says.to_string();
        finding.harm = clause.harm().map(str::to_owned);
        finding.link = clause.link(revision);
        if let Some(evidence) = &finding.evidence
            && (FIRST_LINES..ALL_LINES).contains(&self.run.conversation.len())
        {
            self.run.conversation.push(Line::new(seq, Speaker::Client, evidence.to_string()));
        }
        self.findings.push(PendingFinding {
            finding,
            rank: rule.rank,
            is_incidental: rule.is_incidental,
            origin,
            latest: seq,
            is_superseded: false,
        });
    }

    /// A step was missed over entry `seq`. General findings about that entry give way to the step's rule, and this
    /// gives whether a specific one explains the miss already.
    fn defer_to_traffic(&mut self, seq: Seq) -> bool {
        for other in self.findings.iter_mut().filter(|other| other.latest == seq) {
            if other.rank == Rank::General {
                other.is_superseded = true;
            } else if other.origin == Origin::Traffic && !other.is_incidental && other.finding.verdict > Severity::Note
            {
                return true;
            }
        }
        false
    }

    /// The finding that says the same, or the last example of the rule if there is room for no more.
    fn repeated_by(&mut self, rule: &Rule, severity: Severity, breach: &Breach) -> Option<&mut PendingFinding> {
        let message = shorten(&breach.message, MESSAGE_LENGTH);
        let is_alike = |finding: &Finding| finding.rule == rule.id() && finding.verdict == severity;
        let alike = self.findings.iter_mut().filter(|other| is_alike(&other.finding));
        for (other, count) in alike.zip(1..) {
            if other.finding.message == message || count == self.settings.examples {
                return Some(other);
            }
        }
        None
    }

    fn finding(&self, id: &str, verdict: Severity, breach: &Breach, here: Position) -> Finding {
        let Position { seq, line, .. } = breach.position(here);
        Finding {
            rule: id.to_owned(),
            verdict,
            message: shorten(&breach.message, MESSAGE_LENGTH).into_owned(),
            requirement: String::new(),
            harm: None,
            link: String::new(),
            evidence: breach.about.as_ref().map(|message| evidence::excerpt(message, &breach.pointer)),
            seq: Some(seq),
            source: self.settings.file.clone().map(|file| Source { file, line }),
            http: breach.http.clone(),
            repeats: 0,
            needs: None,
            excused: None,
        }
    }

    /// The run as it stands.
    pub fn finish(&self, revision: Revision) -> Run {
        let findings = self.standing_findings();
        let (verdict, reason) = match (&self.stop, findings.first().map(|finding| finding.verdict)) {
            (Some((verdict @ (Verdict::Error | Verdict::NotApplicable), reason)), _) => {
                (*verdict, Some(reason.clone()))
            }
            (_, Some(Severity::Fail)) => (Verdict::Fail, self.unexplained_stop()),
            (_, Some(Severity::Warn)) => (Verdict::Warn, self.unexplained_stop()),
            (Some((verdict, reason)), _) => (*verdict, Some(reason.clone())),
            (None, _) if self.client_has_spoken => (Verdict::Pass, None),
            (None, _) => (Verdict::NotObserved, Some("the client sent nothing".to_owned())),
        };
        let mut run = Run { revision, verdict, reason, audit: self.remarks.audit.clone(), ..self.run.clone() };
        run.compatibility = self.trial.as_ref().and_then(|trial| trial.conclude(verdict, self.stop.is_some()));
        if matches!(verdict, Verdict::Pass | Verdict::NotApplicable) {
            run.stderr.clear();
        }
        if verdict != Verdict::NotApplicable {
            run.findings = findings;
            run.kept = self.kept_ids();
        }
        if run.findings.is_empty() {
            run.setup = Vec::new();
        }
        run
    }

    /// Why the case was not observed, unless a missed step has a finding that says so.
    fn unexplained_stop(&self) -> Option<String> {
        let Some((Verdict::NotObserved, reason)) = &self.stop else { return None };
        let has_missed_step = self.findings.iter().any(|pending| pending.origin == Origin::Step);
        if has_missed_step || !self.broken_unreported.is_empty() { None } else { Some(reason.clone()) }
    }

    /// The findings that give way to no other, heaviest first.
    fn standing_findings(&self) -> Vec<Finding> {
        let mut standing: Vec<_> = self.findings.iter().filter(|pending| !pending.is_superseded).collect();
        let may_explain = |other: &PendingFinding| other.rank != Rank::LastResort && !other.is_incidental;
        if standing.iter().any(|other| may_explain(other) && other.finding.verdict == Severity::Fail) {
            standing.retain(|pending| pending.rank != Rank::LastResort);
        }
        let mut findings: Vec<_> = standing.into_iter().map(|pending| pending.finding.clone()).collect();
        findings.sort_by(|a, b| (b.verdict, &a.rule).cmp(&(a.verdict, &b.rule)));
        findings
    }

    /// Sorted, and without any rule that the run also broke.
    fn kept_ids(&self) -> Vec<Cow<'static, str>> {
        let mut ids: BTreeSet<Cow<str>> = self.kept.iter().map(|rule| rule.id().into()).collect();
        ids.extend(self.kept_own.iter().cloned().map(Cow::Owned));
        for broken in self.findings.iter().map(|pending| &pending.finding.rule).chain(&self.broken_unreported) {
            ids.remove(broken.as_str());
        }
        ids.into_iter().collect()
    }
}
