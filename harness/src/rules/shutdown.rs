//! Tracks how a client without an adapter exits and stops its server, for the rules on shutting down.

use std::rc::Rc;

use serde_json::json;

use super::prelude::*;
use crate::transcript::LinkChange;

/// The end of stdin and a signal travel apart, so the first may be recorded this much later although it was sent first.
const RACE_MS: u64 = 100;

pub fn area() -> Area {
    Area::new([]).state::<OwnExit>(Scope::Client).state::<ServerProcess>(Scope::Session)
}

/// How a launched client ended by itself.
#[derive(Default)]
pub struct OwnExit {
    /// Where that stands in the record, unless a signal ended it.
    seq: Option<u64>,
    pub was_successful: bool,
}

impl State for OwnExit {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        if let Fact::Event(Event::Exited(exit)) = fact
            && exit.code.is_some()
        {
            self.seq = Some(view.position.seq);
            self.was_successful = exit.code == Some(0);
        }
    }
}

#[derive(Default)]
struct ServerProcess {
    /// The client has done more with it than probe.
    was_used: bool,
    is_input_closed: bool,
    /// The first signal, if it came while stdin was open.
    early_signal: Option<Rc<Recorded>>,
}

impl State for ServerProcess {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Request(request) => self.was_used |= !matches!(request.method(), "initialize" | DISCOVER),
            Fact::Notification(message) => self.was_used |= message.method() == INITIALIZED,
            Fact::Event(Event::Link { change: LinkChange::Signalled, .. }) if !self.is_input_closed => {
                let signal = json!({"event": "signalled", "stdin": "open"});
                self.early_signal.get_or_insert_with(|| Recorded::new(view.position, signal));
            }
            Fact::Event(Event::Link { change: LinkChange::InputClosed, .. }) => {
                self.is_input_closed = true;
                self.early_signal.take_if(|signal| view.ms_since(signal.position).is_none_or(|ms| ms <= RACE_MS));
            }
            _ => {}
        }
    }
}

pub fn closes_stdin_first(context: &Context) -> RuleOutcome {
    let server = context.state::<ServerProcess>();
    if context.record.shows_application || !server.was_used {
        return NotTriggered;
    }
    // The signal may have come from the harness, unless the client then exited by itself.
    let exit = context.state::<OwnExit>().seq;
    let has_own_server = context.record.has_own_server;
    let Some(signal) = &server.early_signal else {
        return kept_if(server.is_input_closed && (!has_own_server || exit.is_some()));
    };
    if has_own_server && exit.is_none_or(|exit| exit < signal.position.seq) {
        return NotTriggered;
    }
    Broken(breach("the client sent the server a signal without first closing its stdin").about(signal))
}
