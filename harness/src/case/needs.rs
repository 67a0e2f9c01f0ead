//! What a case needs of a client, worked out from its steps.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Case, Detects, Do, RootSpec, ServerSetup, Verb, pattern};
use crate::{
    protocol::{
        Message,
        json::brief,
        message::{ELICITATION, LIST_CHANGED, SAMPLING, capability_for},
    },
    transcript::adapter::{Elicitation, ElicitationMode, Request, Sampling},
};

/// The probe that every other case depends on.
pub const BASIC_PROBE: &str = "connect";

/// The probe that cases depend on whose replies come on an event stream.
const STREAM_PROBE: &str = "sse";

impl Case {
    /// The adapter features that it uses.
    pub fn features(&self) -> BTreeSet<&'static str> {
        let mut uses = Vec::new();
        for setup in self.setups() {
            let (sampling, elicitation) = (setup.sampling.as_ref(), setup.elicitation.as_ref());
            uses.extend([
                ("roots", setup.roots.is_some()),
                ("sampling", sampling.is_some()),
                ("sampling.tools", sampling.is_some_and(|sampling| sampling.tools)),
                ("elicitation", elicitation.is_some()),
                ("elicitation.url", elicitation.is_some_and(|setup| setup.modes.contains(&ElicitationMode::Url))),
                ("elicitation.defaults", elicitation.is_some_and(|setup| setup.defaults)),
                ("versions.auto", setup.detects == Some(Detects::Version)),
                ("transports.auto", setup.detects == Some(Detects::Transport)),
                ("timeout.connect", setup.timeout_ms.is_some()),
            ]);
        }
        for step in &self.steps {
            match &step.verb {
                Verb::Do(Do::SetRoots(_)) => uses.push(("roots.change", true)),
                Verb::Do(Do::BreakRoots) => uses.push(("roots.break", true)),
                Verb::Do(Do::Cancel(_)) => uses.push(("cancel", true)),
                Verb::Do(Do::Request(request)) => {
                    uses.extend([("timeout", request.timeout_ms.is_some()), ("progress", request.progress)]);
                }
                _ => {}
            }
        }
        uses.into_iter().filter_map(|(feature, used)| used.then_some(feature)).collect()
    }

    /// Whether it takes an adapter: it sets the client up in a particular way, acts on it, or looks at what it returns.
    pub fn needs_adapter(&self) -> bool {
        let client = &self.client;
        let plain = self.other.is_none()
            && client.roots.as_deref().is_none_or(|roots| matches!(roots, [RootSpec::Named(name)] if name == "app"))
            && client.sampling.as_ref().is_none_or(|sampling| *sampling == Sampling::default())
            && client.elicitation.as_ref().is_none_or(|elicitation| *elicitation == Elicitation::default())
            && client.detects.is_none()
            && client.timeout_ms.is_none();
        let calls = self.steps.iter().filter(|step| matches!(step.verb, Verb::Do(Do::Call | Do::Request(_))));
        let acts = self.steps.iter().any(|step| match &step.verb {
            Verb::Do(Do::Connect | Do::Call) => false,
            Verb::Do(Do::Request(request)) => *request != Request::default(),
            Verb::Do(_) | Verb::Await { .. } => true,
            _ => false,
        });
        !plain || acts || calls.count() > 1
    }

    /// Whether it is about a call of the client's, so that no other request can stand in for one.
    pub fn needs_own_call(&self) -> bool {
        self.steps.iter().any(|step| {
            matches!(step.verb, Verb::Do(Do::Call | Do::Request(_))) && (step.name.is_some() || step.rule.is_some())
        })
    }

    /// Whether it can run inside one call on a connection that other cases share.
    pub fn fits_in_a_call(&self) -> bool {
        let harmless = self.steps.iter().all(|step| match &step.verb {
            Verb::Ask(ask) => !ask.batch,
            Verb::Send(message) => !message.is_array(),
            Verb::Pause(_) | Verb::Do(Do::Connect) => true,
            _ => false,
        });
        harmless && !self.needs_adapter() && self.server == ServerSetup::default()
    }

    /// Whether a host would put a question to a person or a model.
    pub fn is_interactive(&self) -> bool {
        self.asks().any(|method| matches!(method, SAMPLING | ELICITATION) && !self.expects_no(method))
    }

    fn expects_no(&self, method: &str) -> bool {
        let declares = self.declares.as_ref().zip(capability_for(method));
        declares.is_some_and(|(declares, capability)| declares[capability] == pattern::ABSENT)
    }

    /// Whether it asks outside any call, which over HTTP takes the GET stream.
    pub fn asks_alone(&self) -> bool {
        self.steps.iter().any(|step| matches!(&step.verb, Verb::Ask(ask) if ask.alone))
    }

    /// The methods of the server's requests.
    pub fn asks(&self) -> impl Iterator<Item = &str> {
        let asks = self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Ask(ask) => Some(&ask.questions),
            _ => None,
        });
        asks.flatten().map(|question| question.method.as_str())
    }

    fn expects(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match &step.verb {
            Verb::Expect { pattern, .. } => Some(pattern.method()),
            _ => None,
        })
    }

    /// Whether it is skipped when the probe of this name goes wrong.
    pub fn depends_on(&self, probe: &str) -> bool {
        self.probe.as_deref() != Some(probe)
            && !self.despite.iter().any(|name| name == probe)
            && (probe == BASIC_PROBE
                || probe == STREAM_PROBE && self.server.habits.iter().any(|habit| habit.streams_replies())
                || self.after.iter().any(|name| name == probe)
                || self.asks().chain(self.expects()).any(|method| method == probe))
    }

    /// Why a client that declares `capabilities` is not one that the case is about.
    ///
    /// An adapter has been told what to set up, so if its client is `driven` and declares more, that too is judged.
    pub fn unsuited(&self, capabilities: &Value, driven: bool) -> Option<String> {
        let mut asked = self.asks().filter_map(capability_for).filter(|_| self.breaks.is_none());
        if let Some(missing) = asked.find(|capability| capabilities.get(capability).is_none()) {
            return Some(format!("the client does not declare {missing}"));
        }
        let announces = self.expects().any(|method| method == LIST_CHANGED);
        if announces && !pattern::matches(&json!({"roots": {"listChanged": true}}), Some(capabilities)) {
            return Some("the client does not declare roots.listChanged".to_owned());
        }
        let declares = self.declares.as_ref().filter(|declares| !pattern::matches(declares, Some(capabilities)))?;
        match declares.as_object().and_then(|members| members.iter().next()) {
            Some((name, wanted)) if wanted == pattern::ABSENT => {
                (!driven).then(|| format!("the client declares {name}"))
            }
            _ => Some(format!("the client's capabilities do not fit {}", brief(declares))),
        }
    }
}
