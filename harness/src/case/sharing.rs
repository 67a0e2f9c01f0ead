//! Which cases a host can play beside others, each with a server of its own, in one launch.

use serde_json::Value;

use super::{Case, Do, Step, Verb};
use crate::{services::mcp::Habit, transcript::Peers};

/// A host passes on a tool's name of up to this length as it is, after a prefix.
const PLAIN_NAME_BYTES: usize = 32;

impl Case {
    /// Whether a host would do the same here if its server had another name, and were used late and kept long.
    pub fn can_share_a_launch(&self) -> bool {
        // A host makes up a name for such a tool, and that depends on the server's.
        let shows_made_up_names = self.client.model && !self.server.tools.iter().all(has_plain_name);
        !self.is_control()
            && self.peers() == [Peers::MAIN]
            && self.auth.is_none()
            && !self.client.runs_prompt
            && !shows_made_up_names
            && !self.may_keep_a_host_waiting()
            && self.steps.iter().all(keeps_to_its_turn)
    }

    /// Whether the server is slow to start or to leave, or goes away. That holds up a host's other servers, and how long the
    /// host waits may depend on its having any.
    pub fn may_keep_a_host_waiting(&self) -> bool {
        let of_process = [Habit::StderrNoise, Habit::Linger, Habit::IgnoreSigterm, Habit::Launcher];
        self.ends
            || !self.server.hold.is_empty()
            || of_process.into_iter().any(|habit| self.server.has(habit))
            || self.steps.iter().any(|step| matches!(step.verb, Verb::Disrupt(_)))
    }
}

fn has_plain_name(tool: &Value) -> bool {
    let name = tool["name"].as_str().unwrap_or_default();
    name.len() <= PLAIN_NAME_BYTES && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

/// Whether all that comes of a step is over when the model goes on to the next run.
fn keeps_to_its_turn(step: &Step) -> bool {
    match &step.verb {
        // A host may look for a resource on any of its servers.
        Verb::Do(Do::Request(request)) => request.is_plain_call(),
        Verb::Do(action) => matches!(action, Do::Connect | Do::Call | Do::TryCall | Do::Together(_) | Do::Close),
        Verb::Ask(_) | Verb::Send(_) | Verb::Expect { .. } | Verb::Reply { .. } => true,
        Verb::Await { .. } | Verb::Forbid(_) | Verb::Pause(_) => true,
        // A host that stays longer has more time to connect again, or to list again.
        Verb::Disrupt(_) | Verb::Offer(_) | Verb::Reach(_) => false,
    }
}
