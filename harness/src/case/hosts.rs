//! Which cases an agent host can play, given that its model can only call a tool or end its turn.

use serde_json::{Value, json};

use super::{Case, Do, Verb, pattern};
use crate::transcript::adapter::Request;

impl Case {
    pub fn suits_a_host(&self) -> bool {
        let is_possible = |verb: &Verb| match verb {
            Verb::Do(Do::Connect | Do::Call | Do::Close) => true,
            Verb::Do(Do::Request(request)) => {
                *request == Request { params: request.params.clone(), ..Request::default() }
            }
            Verb::Do(_) => false,
            Verb::Await { returns, .. } => returns.as_ref().is_none_or(tells_only_success_from_failure),
            _ => true,
        };
        // A headless host has nobody to authorize it, and a model is told of no notification.
        if self.auth.is_some() || self.client.notifications {
            return false;
        }
        self.takes_any_setup() && self.steps.iter().all(|step| is_possible(&step.verb)) && !self.overlaps_calls()
    }

    /// Whether it makes a call while another is open. A host's model waits for each result.
    fn overlaps_calls(&self) -> bool {
        let mut is_open = false;
        for step in &self.steps {
            match &step.verb {
                Verb::Do(Do::Call | Do::Request(_) | Do::Close) if is_open => return true,
                Verb::Do(Do::Call | Do::Request(_)) => is_open = step.name.is_some(),
                Verb::Ask(ask) if !ask.alone => is_open = true,
                Verb::Send(_) => is_open = true,
                Verb::Reply { .. } | Verb::Await { .. } => is_open = false,
                _ => {}
            }
        }
        false
    }
}

/// The model gets a result in the host's own words, so no pattern can say more about it.
fn tells_only_success_from_failure(returns: &Value) -> bool {
    *returns == json!({"ok": pattern::PRESENT}) || *returns == json!({"error": pattern::PRESENT})
}
