//! What the player asks about the steps of a case as a whole.

use serde_json::Value;

use super::{Ask, Case, Disruption, Do, RootSpec, Step, Verb};
use crate::{
    pattern,
    protocol::{
        Cell, Message, Transport,
        extension::Extension,
        message::{ELICITATION, LIST_CHANGED, SAMPLING, capability_for},
    },
    services::mcp::ServerSetup,
    transcript::{LastCall, Peers, step::Skip},
};

impl Case {
    /// Whether a launched client is to make requests that its scenario names, where any call would do for other cases.
    pub fn names_its_requests(&self) -> bool {
        self.official.is_some()
            && self.actions().any(|action| matches!(action, Do::Request(_)) || action.extension().is_some())
    }

    /// Whether it names a scenario of the official suite, other than one of authorization.
    pub fn is_scenario_without_login(&self) -> bool {
        self.official.is_some() && self.auth.is_none()
    }

    /// Whether the handshake is all that it is about.
    pub fn only_connects(&self) -> bool {
        let is_about_opening = |step: &Step| matches!(step.verb, Verb::Do(Do::Connect) | Verb::Expect { .. });
        self.official.is_some() && self.steps.iter().all(is_about_opening)
    }

    /// Whether a person can play the application: the roots are listed, changed once in any way, and listed again.
    pub fn needs_only_a_change_of_roots(&self) -> bool {
        let is_plain = |step: &Step| match &step.verb {
            Verb::Ask(ask) => ask.answer.is_none() && !ask.alone,
            Verb::Expect { pattern, .. } => pattern.method() == LIST_CHANGED,
            Verb::Do(Do::SetRoots(_)) | Verb::Pause(_) => true,
            _ => false,
        };
        matches!(self.steps.first(), Some(Step { verb: Verb::Ask(_), .. }))
            && self.actions().count() == 1
            && self.steps.iter().all(is_plain)
            && self.peers() == [Peers::MAIN]
            && !self.has_bad_roots()
            && self.server == ServerSetup::default()
    }

    /// Whether it is about a call of the client's, so that no other request can stand in for one.
    pub fn needs_own_call(&self) -> bool {
        if let Some(auth) = &self.auth {
            return auth.is_about_calls();
        }
        self.steps.iter().any(|step| {
            matches!(step.verb, Verb::Do(Do::Call | Do::Request(_))) && (step.name.is_some() || step.rule.is_some())
        })
    }

    /// Whether all that it does is to ask outside any call.
    pub fn needs_no_call(&self) -> bool {
        self.steps.iter().all(|step| matches!(step.verb, Verb::Ask(Ask { alone: true, .. }) | Verb::Do(Do::Connect)))
    }

    /// Whether a host would put a question to a person or a model.
    pub fn is_interactive(&self) -> bool {
        self.asks().any(|method| matches!(method, SAMPLING | ELICITATION) && !self.needs_client_without(method))
    }

    fn needs_client_without(&self, method: &str) -> bool {
        let (Some(declares), Some(capability)) = (&self.declares, capability_for(method)) else { return false };
        declares[capability] == pattern::ABSENT
    }

    /// Whether its transcript has something that format 2 lacks.
    pub fn needs_newest_format(&self) -> bool {
        let is_newer = |step: &Step| {
            matches!(
                step.verb,
                Verb::Disrupt(Disruption::Break)
                    | Verb::Do(Do::HoldCallbacks | Do::ReleaseCallbacks | Do::Callback(_) | Do::NextPrompt)
            )
        };
        self.has_named_servers_or_restarts()
            || self.shares_proxy()
            || self.client.runs_prompt
            || self.imitation.is_some()
            || self.steps.iter().any(is_newer)
            || self.options().next().is_some()
            || self.setups().any(|setup| setup.environment.is_some() || !setup.extensions.is_empty())
    }

    /// Whether it asks outside any call, which over HTTP takes the GET stream.
    pub fn asks_alone(&self) -> bool {
        self.ask_steps().any(|ask| ask.alone)
    }

    /// Whether a step waits for the GET stream, or looks at the method of a request.
    pub fn watches_get(&self) -> bool {
        let names_method = |step: &Step| match &step.verb {
            Verb::Expect { pattern, .. } | Verb::Forbid(pattern) => pattern["http"].get("method").is_some(),
            _ => false,
        };
        self.asks_alone() || self.steps.iter().any(names_method)
    }

    /// Whether its steps leave no connection between these two on which a further call could work.
    pub fn ends_connection(&self, peers: Peers, cell: Cell) -> bool {
        let is_restart = |step: &Step| matches!(step.verb, Verb::Do(Do::Restart)) && step.peers.client == peers.client;
        let ends = |step: &Step| match step.verb {
            Verb::Do(Do::Close) => step.peers.client == peers.client || !self.shares_proxy(),
            Verb::Disrupt(_) if step.peers.server != peers.server && !self.servers.is_empty() => false,
            Verb::Disrupt(Disruption::ExpireSession) => true,
            Verb::Disrupt(Disruption::Drop | Disruption::Break) => cell.transport != Transport::Http,
            Verb::Disrupt(Disruption::Restart) => cell.transport != Transport::Http || cell.revision.has_sessions(),
            _ => false,
        };
        self.ends || self.steps.iter().rev().take_while(|step| !is_restart(step)).any(ends)
    }

    /// Its last step, if that is a plain call that is answered at once and has a rule.
    pub(super) fn last_call(&self) -> Option<LastCall> {
        let is_plain_call =
            |step: &&Step| matches!(step.verb, Verb::Do(Do::Call | Do::Request(_))) && step.name.is_none();
        let last = self.steps.last().filter(is_plain_call)?;
        let is_only_step = matches!(self.steps[..], [Step { verb: Verb::Do(Do::Call), .. }]);
        Some(LastCall { rule: last.rule.clone()?, is_only_step })
    }

    /// Whether the application gives a request a time limit.
    pub fn has_time_limit(&self) -> bool {
        self.actions().any(|action| matches!(action, Do::Request(request) if request.timeout_ms.is_some()))
    }

    pub fn has_bad_roots(&self) -> bool {
        self.roots().any(|root| matches!(root, RootSpec::Bad { .. }))
    }

    /// Why a client that declares `capabilities` is not one that the case is about.
    ///
    /// An application that `was_told` what to set up has no such excuse for declaring more, so that is judged.
    pub fn unsuited(&self, capabilities: &Value, was_told: bool) -> Option<Skip> {
        let awaited = self.actions().filter_map(|action| match action {
            Do::Callback(method) => Some(method.as_str()),
            _ => None,
        });
        let mut asked = self.asks().chain(awaited).filter_map(capability_for);
        if self.breaks.is_none()
            && let Some(missing) = asked.find(|capability| capabilities.get(capability).is_none())
        {
            return Some(Skip::NotDeclared { capability: missing.to_owned() });
        }
        if self.expects().any(|method| method == LIST_CHANGED) && capabilities["roots"]["listChanged"] != true {
            return Some(Skip::NotDeclared { capability: "roots.listChanged".to_owned() });
        }
        // Of the extensions, only Apps has to be declared.
        if self.client.extensions.contains(&Extension::Apps) && Extension::Apps.settings_in(capabilities).is_none() {
            return Some(Skip::ExtensionUnused { id: Extension::Apps.id().to_owned() });
        }
        let declares = self.declares.as_ref()?;
        if pattern::matches(declares, Some(capabilities)) {
            return None;
        }
        match declares.as_object().and_then(|members| members.iter().next()) {
            Some((_, wanted)) if wanted == pattern::ABSENT && was_told => None,
            Some((name, wanted)) if wanted == pattern::ABSENT => Some(Skip::Declared { capability: name.clone() }),
            _ => Some(Skip::CapabilitiesDoNotFit { pattern: declares.clone() }),
        }
    }

    /// The methods of the server's requests.
    pub fn asks(&self) -> impl Iterator<Item = &str> {
        self.ask_steps().flat_map(|ask| &ask.questions).map(|question| question.method.as_str())
    }

    pub(super) fn ask_steps(&self) -> impl Iterator<Item = &Ask> {
        self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Ask(ask) => Some(ask),
            _ => None,
        })
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = &Do> {
        self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Do(action) => Some(action),
            _ => None,
        })
    }

    pub(super) fn expects(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Expect { pattern, .. } => Some(pattern.method()),
            _ => None,
        })
    }
}
