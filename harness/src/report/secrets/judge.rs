//! For `check`, `serve` and `tap`: a judge that is shown what was really sent, and whose verdicts are safe to write.

use std::rc::Rc;

use super::{Mask, Style, shape::keep_only_shape};
use crate::{
    judge::{Judge, Judged},
    protocol::schema::Schemas,
    transcript::{Begin, Entry, Event, Mode, secrets::WireCredentials},
};

/// What a command keeps out of its output.
#[derive(Clone)]
pub struct Privacy {
    /// The secrets of the command and the environment.
    pub mask: Mask,
    /// `--show-content`
    pub shows_content: bool,
}

pub struct MaskedJudge {
    judge: Judge,
    wire: WireCredentials,
    mask: Mask,
    hides_content: bool,
}

impl MaskedJudge {
    /// `file` is where the entries are read from.
    pub fn new(schemas: Rc<Schemas>, privacy: &Privacy, begin: Begin, file: Option<String>) -> MaskedJudge {
        // In a run that the harness drove or launched, all content is the case's.
        let is_real_traffic = !matches!(begin.mode, Mode::Driven | Mode::Launched);
        MaskedJudge {
            wire: WireCredentials::new(begin.mode),
            mask: privacy.mask.clone(),
            hides_content: is_real_traffic && !privacy.shows_content,
            judge: Judge::new(schemas, begin, file),
        }
    }

    /// Judges the next entry, and leaves symbols in the place of its credentials. `line` is its line in the file, or 0.
    pub fn observe(&mut self, entry: &mut Entry, line: u64) {
        self.wire.read(entry);
        self.judge.observe(entry, line);
    }

    /// Makes entries that have been judged fit for a transcript.
    pub fn hide_for_transcript(&mut self, entries: &mut [Entry]) {
        self.mask.stream();
        self.mask.learn(&self.wire);
        entries.iter_mut().for_each(|entry| self.mask.hide_entry(entry, Style::Transcript));
    }

    pub fn end_sessions(&mut self) {
        self.judge.end_sessions();
    }

    /// See [`Judge::overdue`].
    pub fn overdue(&self, asked_before: u64) -> Vec<Event> {
        self.judge.overdue(asked_before)
    }

    /// The verdicts on what has been seen so far.
    pub fn verdicts(&self) -> Judged {
        let mut judged = self.judge.verdicts();
        let mut mask = self.mask.clone();
        mask.learn(&self.wire);
        mask.hide_runs(&mut judged.runs);
        judged.client.iter_mut().for_each(|client| mask.hide_client(client));
        if self.hides_content {
            judged.runs.iter_mut().for_each(keep_only_shape);
        }
        judged
    }
}
