//! What a case needs of a client and its application, worked out from its steps.

use serde_json::Value;

use super::{Ask, Case, Detects, Disruption, Do, RootSpec, Step, Verb, pattern, reach::AUTH_PROBE};
use crate::{
    protocol::{
        Message, Transport,
        message::{ELICITATION, LIST_CHANGED, SAMPLING, capability_for},
    },
    services::mcp::ServerSetup,
    transcript::{
        adapter::{Elicitation, ElicitationMode, Feature, Request, Sampling},
        step::Skip,
    },
};

/// The probe that every other case depends on.
const CONTROL_PROBE: &str = "connect";

/// The probe that cases depend on whose replies come on an event stream.
const STREAM_PROBE: &str = "sse";

impl Case {
    /// Whether it is the plainest conversation, which every other case builds on.
    pub fn is_control(&self) -> bool {
        self.probe.as_deref() == Some(CONTROL_PROBE)
    }

    /// Whether it is skipped when the probe of this name goes wrong.
    pub fn depends_on(&self, probe: &str) -> bool {
        if self.probe.as_deref() == Some(probe) || self.despite.iter().any(|name| name == probe) {
            return false;
        }
        probe == CONTROL_PROBE
            || probe == STREAM_PROBE && self.server.streams_replies()
            || probe == AUTH_PROBE && self.auth.is_some()
            || self.after.iter().any(|name| name == probe)
            || self.asks().chain(self.expects()).any(|method| method == probe)
    }

    /// The adapter features that it uses, by name.
    pub fn features(&self) -> Vec<Feature> {
        let mut uses = Vec::new();
        for setup in self.setups() {
            let sampling = setup.sampling.as_ref();
            let elicitation = setup.elicitation.as_ref();
            uses.extend([
                (Feature::Roots, setup.roots.is_some()),
                (Feature::Sampling, sampling.is_some()),
                (Feature::SamplingTools, sampling.is_some_and(|sampling| sampling.tools)),
                (Feature::Elicitation, elicitation.is_some()),
                (Feature::ElicitationUrl, elicitation.is_some_and(|setup| setup.modes.contains(&ElicitationMode::Url))),
                (Feature::ElicitationDefaults, elicitation.is_some_and(|setup| setup.defaults)),
                (Feature::VersionsAuto, setup.detects == Some(Detects::Version)),
                (Feature::TransportsAuto, setup.detects == Some(Detects::Transport)),
                (Feature::TimeoutConnect, setup.timeout_ms.is_some()),
                (Feature::Headers, !setup.headers.is_empty()),
                (Feature::Notifications, setup.notifications),
                (Feature::Tasks, setup.tasks.is_some()),
                (Feature::TasksReceiver, setup.tasks.is_some_and(|tasks| tasks.receiver)),
                (Feature::Model, setup.model),
                (Feature::Proxy, setup.proxy),
            ]);
        }
        for action in self.actions() {
            match action {
                Do::SetRoots(_) => uses.push((Feature::RootsChange, true)),
                Do::BreakRoots => uses.push((Feature::RootsBreak, true)),
                Do::Cancel(_) => uses.push((Feature::Cancel, true)),
                Do::Listen(_) => uses.push((Feature::Subscriptions, true)),
                Do::NotificationOf { .. } => uses.push((Feature::SubscriptionsRouting, true)),
                Do::FinishTasks => uses.push((Feature::TasksReceiver, true)),
                Do::Request(request) => {
                    uses.extend([
                        (Feature::Timeout, request.timeout_ms.is_some()),
                        (Feature::Progress, request.progress),
                    ]);
                }
                Do::Connect | Do::Call | Do::Notification(_) | Do::Close => {}
            }
        }
        let mut features: Vec<_> =
            uses.into_iter().filter(|(_, is_used)| *is_used).map(|(feature, _)| feature).collect();
        features.extend(self.auth_features());
        features.sort_by_key(|feature| feature.name());
        features.dedup();
        features
    }

    /// Whether it takes an adapter: it sets the client up in a particular way, acts on it, or looks at what it returns.
    /// In a scenario of the official suite, the client does all that by itself.
    pub fn needs_adapter(&self) -> bool {
        if self.official.is_some() {
            return false;
        }
        let is_command = |step: &Step| match &step.verb {
            Verb::Do(Do::Connect | Do::Call) => false,
            Verb::Do(Do::Request(request)) => *request != Request::default(),
            Verb::Do(_) | Verb::Await { .. } => true,
            _ => false,
        };
        let calls = self.actions().filter(|action| matches!(action, Do::Call | Do::Request(_))).count();
        self.client.model
            || !self.takes_any_setup()
            || self.steps.iter().any(is_command)
            || calls > 1
            || self.auth_needs_adapter()
    }

    /// Whether a launched client is to make requests that its scenario names, where any call would do for other cases.
    pub fn names_its_requests(&self) -> bool {
        self.official.is_some() && self.actions().any(|action| matches!(action, Do::Request(_)))
    }

    /// Whether a client will do as its own application has set it up.
    pub(super) fn takes_any_setup(&self) -> bool {
        let client = &self.client;
        self.other.is_none()
            && (client.roots.is_none() || self.takes_any_root())
            && client.sampling.as_ref().is_none_or(|sampling| *sampling == Sampling::default())
            && client.elicitation.as_ref().is_none_or(|elicitation| *elicitation == Elicitation::default())
            && client.detects.is_none()
            && client.timeout_ms.is_none()
            && client.tasks.is_none()
            && !client.proxy
            && client.headers.is_empty()
            && client.url_suffix.is_empty()
    }

    /// Whether its root is just a workspace: the only one, with an ordinary name that no answer is checked for.
    fn takes_any_root(&self) -> bool {
        let Some([RootSpec::Named(name)]) = self.client.roots.as_deref() else { return false };
        let is_ordinary = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        let mut patterns = self.ask_steps().filter_map(|ask| ask.answer.as_ref());
        is_ordinary && !patterns.any(|pattern| pattern.to_string().contains(&format!("{name}\"")))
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
            && self.other.is_none()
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

    /// Whether it leaves a connection as it found it, for other cases to go on with.
    pub fn can_share_a_connection(&self) -> bool {
        let is_harmless = |step: &Step| match &step.verb {
            Verb::Ask(ask) => !ask.batch,
            Verb::Send(message) => !message.is_array(),
            Verb::Pause(_) | Verb::Do(Do::Connect) => true,
            _ => false,
        };
        self.steps.iter().all(is_harmless) && self.auth.is_none() && self.server == ServerSetup::default()
    }

    /// Whether a host would put a question to a person or a model.
    pub fn is_interactive(&self) -> bool {
        self.asks().any(|method| matches!(method, SAMPLING | ELICITATION) && !self.needs_client_without(method))
    }

    fn needs_client_without(&self, method: &str) -> bool {
        let (Some(declares), Some(capability)) = (&self.declares, capability_for(method)) else { return false };
        declares[capability] == pattern::ABSENT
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

    /// Whether its steps leave no connection on which a further call could work.
    pub fn ends_connection(&self, transport: Transport) -> bool {
        let ends = |step: &Step| match step.verb {
            Verb::Do(Do::Close) | Verb::Disrupt(Disruption::ExpireSession) => true,
            Verb::Disrupt(Disruption::Drop) => transport != Transport::Http,
            _ => false,
        };
        self.ends || self.steps.iter().any(ends)
    }

    /// Whether its last step is a plain call that is answered at once.
    pub fn ends_with_call(&self) -> bool {
        matches!(self.steps.last(), Some(Step { verb: Verb::Do(Do::Call | Do::Request(_)), name: None, .. }))
    }

    /// The rule of that call, which is about getting its result.
    pub fn rule_of_last_call(&self) -> Option<String> {
        self.steps.last().filter(|_| self.ends_with_call())?.rule.clone()
    }

    /// The rule of its only step, if that is a plain call. Such a case is about how the server answers any request.
    pub fn rule_of_only_call(&self) -> Option<String> {
        self.rule_of_last_call().filter(|_| matches!(self.steps[..], [Step { verb: Verb::Do(Do::Call), .. }]))
    }

    pub fn has_bad_roots(&self) -> bool {
        self.roots().any(|root| matches!(root, RootSpec::Bad { .. }))
    }

    /// Why a client that declares `capabilities` is not one that the case is about.
    ///
    /// An application that `was_told` what to set up has no such excuse for declaring more, so that is judged.
    pub fn unsuited(&self, capabilities: &Value, was_told: bool) -> Option<Skip> {
        let mut asked = self.asks().filter_map(capability_for);
        if self.breaks.is_none()
            && let Some(missing) = asked.find(|capability| capabilities.get(capability).is_none())
        {
            return Some(Skip::NotDeclared { capability: missing.to_owned() });
        }
        if self.expects().any(|method| method == LIST_CHANGED) && capabilities["roots"]["listChanged"] != true {
            return Some(Skip::NotDeclared { capability: "roots.listChanged".to_owned() });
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

    fn ask_steps(&self) -> impl Iterator<Item = &Ask> {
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

    fn expects(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Expect { pattern, .. } => Some(pattern.method()),
            _ => None,
        })
    }
}
