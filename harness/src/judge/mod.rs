//! Findings and verdicts, from the transcript alone. It knows no feature: each area of `rules` brings its own.

mod checker;
mod compatibility;
mod evidence;
mod index;
mod narration;
mod run;
mod runs;
mod steps;
#[cfg(test)]
mod tests;
mod wording;

use std::rc::Rc;

use serde_json::Value;

pub use self::runs::Judged;
use self::{checker::Checker, run::Origin, steps::History};
use crate::{
    conversation::{Connection, Conversation, Observer, Position, Recorded},
    outcome::Verdict,
    protocol::{Revision, id::Id, json::brief, schema::Schemas},
    rules::{
        self,
        check::{Breach, breach},
    },
    transcript::{Begin, Cut, Entry, Event, Peers, What},
};

pub struct Judge {
    conversation: Conversation,
    checker: Checker,
    history: History,
    /// The client may have read two pieces of a message at once.
    may_have_joined_pieces: bool,
    /// Of the entry being judged.
    position: Position,
}

impl Judge {
    /// `file` is where the entries are read from, for findings to point into.
    pub fn new(schemas: Rc<Schemas>, begin: Begin, file: Option<String>) -> Judge {
        let history = History::new(&begin.case);
        let conversation = Conversation::new(schemas.clone(), begin);
        let checker = Checker::new(schemas, conversation.record(), file);
        // The `Begin` entry is the first.
        Judge {
            conversation,
            checker,
            history,
            may_have_joined_pieces: false,
            position: Position { seq: 1, ..Position::default() },
        }
    }

    /// Takes the next entry after `Begin`. `line` is its line in the file, if there is a file.
    pub fn observe(&mut self, entry: &Entry, line: u64) {
        self.position = Position { seq: self.position.seq + 1, line, ms: entry.ms };
        self.history.note(&entry.what, self.conversation.record().transport);
        match &entry.what {
            What::Event(Event::Case(heading)) => return self.checker.runs.enter_case(heading),
            What::Event(Event::End {}) => return self.end_sessions(),
            // It ends the steps, and the rules on shutting down need it too.
            What::Event(event @ Event::Exited(_)) => {
                self.conversation.read(entry.peers, &entry.what, self.position, &mut self.checker);
                self.step(entry.peers, event);
            }
            What::Event(Event::Cut { piece, .. }) => self.cut(entry.peers, *piece),
            What::Event(event) if steps::is_step(event) => self.step(entry.peers, event),
            what => self.conversation.read(entry.peers, what, self.position, &mut self.checker),
        }
        self.checker.runs.note_entry(self.position.seq, entry);
    }

    /// The verdicts on what has been seen so far.
    pub fn verdicts(&self) -> Judged {
        self.checker.runs.verdicts()
    }

    /// Judges what can only be judged once nothing more will come. A transcript's `End` entry does the same.
    pub fn end_sessions(&mut self) {
        let position = Position { seq: self.position.seq, ..Position::default() };
        self.conversation.end_sessions(position, &mut self.checker);
    }
}

/// What the outcome of a case's step can do to a run. `peers` are those that the step was about.
impl Judge {
    /// A step was missed, and so the rule that it names is broken.
    fn break_rule(&mut self, peers: Peers, id: &str, breach: Breach) {
        let revision = self.enter(self.conversation.connection(peers, None));
        self.report(id, revision, breach);
    }

    /// A step was met, and so the rule that it names is kept.
    fn keep_rule(&mut self, peers: Peers, id: &str) {
        if self.may_have_joined_pieces {
            return;
        }
        let revision = self.enter(self.conversation.connection(peers, None));
        let transport = self.conversation.record().transport;
        let run = self.checker.runs.current();
        match rules::get(id) {
            Some(rule) if rule.clause(revision, transport).is_some() => run.keep(rule),
            None if rules::is_own(id, run.case()) => run.keep_own(id),
            Some(_) | None => {}
        }
    }

    /// A case that cuts messages can be passed only by a client that certainly got the pieces one by one.
    fn cut(&mut self, peers: Peers, piece: Cut) {
        let cause = match piece {
            Cut::Read => return,
            Cut::Unread => "the client did not read one of them in time",
            Cut::Unknown => "this system does not tell when the client has read one",
        };
        self.may_have_joined_pieces = true;
        self.stop(peers, Verdict::NotObserved, format!("the pieces of a message may have arrived together: {cause}"));
    }

    /// The server stopped waiting for an answer. `why` follows the request in a sentence: "was not answered".
    /// If the client owed one, that breaks the step's `rule`, or else the first rule about silence that covers it.
    fn give_up(&mut self, connection: Connection, id: &Value, why: &str, rule: Option<&str>) {
        let revision = self.enter(connection);
        let owed = self.conversation.give_up(connection, &Id::of(id), self.position, &mut self.checker);
        let Some(request) = owed else { return };
        let batched = if request.is_batched { ", sent in a batch," } else { "" };
        let message = format!("{} with id {}{batched} {why}", request.method(), brief(&request.message["id"]));
        let index = index::RuleIndex::of(revision, self.conversation.record().transport);
        let general = index.silence_rules(&request).next().map(|rule| rule.id());
        if let Some(rule) = rule.or(general) {
            self.report(rule, revision, breach(message).about(&request.message));
        }
    }

    /// The case cannot go on. The verdict stands unless a rule was broken.
    fn stop(&mut self, peers: Peers, verdict: Verdict, reason: String) {
        self.enter(self.conversation.connection(peers, None));
        self.checker.runs.current().stop(verdict, reason);
    }

    /// The client crashed. All that the case missed is a consequence of that, and is taken back.
    fn crash(&mut self, peers: Peers, how: &str) {
        let revision = self.enter(self.conversation.connection(peers, None));
        let run = self.checker.runs.current();
        run.forget_missed_steps();
        run.trial.iter_mut().for_each(compatibility::Trial::fail);
        self.report(crate::outcome::NO_CRASH, revision, breach(how));
    }

    /// A value that a step looked at, as evidence for a breach. Without `seq`, it stands in the entry being judged.
    fn seen(&self, seq: Option<u64>, value: Value) -> Rc<Recorded> {
        Recorded::new(Position { seq: seq.unwrap_or(self.position.seq), ..self.position }, value)
    }

    /// Turns to the run that `connection` belongs to, and gives the revision that it is held to.
    fn enter(&mut self, connection: Connection) -> Revision {
        if let Some(revision) = self.conversation.agreed_revision(connection) {
            self.checker.revision_agreed(revision);
        }
        self.conversation.revision(connection)
    }

    fn report(&mut self, id: &str, revision: Revision, breach: Breach) {
        let run = self.checker.runs.current();
        match rules::find(id) {
            Ok(rule) => run.add(rule, revision, breach, self.position, Origin::Step),
            Err(_) if rules::is_own(id, run.case()) => run.add_own(id, &breach, self.position),
            Err(unknown) => run.stop(Verdict::Error, unknown),
        }
    }
}
