//! The steps of a case.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Reach, RootSpec, members, payload,
    written::{WrittenStep, each_without_defaults, without_defaults},
};
use crate::{
    boundary::TimeLimit,
    pattern,
    protocol::{extension::Extension, json},
    services::mcp::{Offer, Reply, skills},
    text,
    transcript::{
        Peers,
        adapter::{OptionUse, Request, Subscription},
        imitation::Stage,
        step::Closing,
    },
};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenStep")]
#[schemars(with = "WrittenStep")]
pub struct Step {
    pub verb: Verb,
    pub name: Option<String>,
    pub rule: Option<String>,
    /// With `expect`: what the client has sent since the step with this name counts.
    pub since: Option<String>,
    /// With `ask`, `send` or `disrupt`: the name of the request whose stream it concerns.
    pub inside: Option<String>,
    /// The client and the server that it concerns.
    pub peers: Peers,
    /// The server's name, if the step gives one. Preparing the case puts that server into `peers`.
    pub server: Option<String>,
    pub optional: bool,
    /// How long it waits, in place of `--timeout`.
    pub within: Option<TimeLimit>,
    /// The player has added it. It does not stand in the case's file.
    pub is_implicit: bool,
    /// It is part of the closing check.
    pub closing: Option<Closing>,
    /// It is the `connect` of a host, which lists the server's tools before it is done.
    pub lists_tools: bool,
    /// The part of a working day that begins with it.
    pub stage: Option<Stage>,
}

#[derive(Clone, Debug)]
pub enum Verb {
    Ask(Ask),
    Send(Value),
    Expect { pattern: Value, until: Option<String> },
    Reply { reply: Reply, to: Option<String> },
    Forbid(Value),
    Do(Do),
    Await { name: String, returns: Option<Value> },
    Offer(Offer),
    Disrupt(Disruption),
    Pause(Duration),
    Reach(Reach),
}

#[derive(Clone, Debug, Default)]
pub struct Ask {
    pub questions: Vec<Question>,
    pub alone: bool,
    pub batch: bool,
    pub state: Option<String>,
    pub answer: Option<Value>,
}

/// A request of the server's. On 2026-07-28 its `id` is its key in `inputRequests`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub method: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Value>,
}

/// Something for the application to do.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Do {
    Connect,
    /// The same as an empty `request`: a call of `add_numbers`.
    Call,
    /// The same, but it may fail, even before it reaches the server.
    TryCall,
    Request(#[serde(serialize_with = "without_defaults")] Request),
    /// Makes these calls at once. Those that are open together are answered last first.
    Together(#[serde(serialize_with = "each_without_defaults")] Vec<Request>),
    SetRoots(Vec<RootSpec>),
    BreakRoots,
    /// Cancels the request with this name.
    Cancel(String),
    /// Takes the next notification with this method that the application has received, and waits for one if need be.
    Notification(String),
    /// The same, of those that were handed to the subscription with this name.
    NotificationOf {
        subscription: String,
        method: String,
    },
    /// Opens a subscription with this filter.
    Listen(serde_json::Map<String, Value>),
    /// Finishes the work of the tasks that the client runs for the server.
    FinishTasks,
    /// From now on the application's callbacks for roots, sampling and elicitation wait before they answer.
    HoldCallbacks,
    ReleaseCallbacks,
    /// Takes the next request with this method that a callback has been given, and waits for one if need be.
    Callback(String),
    /// Ends the client, and starts it again with the same setup and the same store.
    Restart,
    /// The model ends its turn, and the user prompts it again.
    NextPrompt,
    /// Loads the skill that has this directory, or reads the file at `path` in a skill that has been loaded.
    ReadSkill {
        directory: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        path: Option<String>,
    },
    /// Subscribes to events of one type. It returns once the subscription is open.
    Subscribe(Subscription),
    /// Takes the next event of the subscription with this name, and waits for one if need be.
    Event(String),
    /// Lists the tools, and has the library sort them into those for the model and those for an app's page.
    SplitTools,
    /// Makes the call that belongs to one of the adapter's options.
    Use(OptionUse),
    Close,
}

/// Something that goes wrong with the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Disruption {
    /// Ends the open call's stream, or on stdio the server process.
    Drop,
    /// The same in the middle of a message. Over HTTP the connection dies, perhaps before any response.
    Break,
    /// Every later GET gets this HTTP status, and no event. With 200 it gets a stream that ends at once.
    AnswerGet(#[serde(deserialize_with = "crate::services::amendment::status")] u16),
    /// Answers 404 to the session id from now on.
    ExpireSession,
    /// In a case with `auth`: no access token that has been issued is good any more.
    ExpireTokens,
    /// Ends every stream and process of the server. It forgets its sessions, and keeps its address.
    Restart,
}

impl Do {
    /// The extension that the application must have turned on for it.
    pub(super) fn extension(&self) -> Option<Extension> {
        match self {
            Do::ReadSkill { .. } => Some(Extension::Skills),
            Do::Subscribe(_) | Do::Event(_) => Some(Extension::Events),
            Do::SplitTools => Some(Extension::Apps),
            _ => None,
        }
    }
}

impl Verb {
    /// All the JSON in it: its patterns, and what it sends.
    fn values_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Verb::Ask(ask) => {
                let values =
                    ask.questions.iter_mut().flat_map(|question| question.id.iter_mut().chain(&mut question.params));
                values.chain(&mut ask.answer).collect()
            }
            Verb::Send(value) | Verb::Forbid(value) | Verb::Expect { pattern: value, .. } => vec![value],
            Verb::Reply { reply, .. } => reply.values_mut().collect(),
            Verb::Do(Do::Request(request)) => vec![&mut request.params],
            Verb::Do(Do::Together(calls)) => calls.iter_mut().map(|call| &mut call.params).collect(),
            Verb::Do(Do::Subscribe(subscription)) => vec![&mut subscription.arguments],
            Verb::Do(Do::Use(call)) => vec![&mut call.with],
            Verb::Await { returns, .. } => returns.iter_mut().collect(),
            Verb::Offer(offer) => offer.values_mut().collect(),
            Verb::Do(_) | Verb::Reach(_) | Verb::Disrupt(_) | Verb::Pause(_) => Vec::new(),
        }
    }

    pub(super) fn generate_payloads(&mut self) -> Result<(), String> {
        if let Verb::Offer(offer) = self {
            offer.lists_mut().try_for_each(payload::generate_items)?;
            offer.skills.iter().try_for_each(|offered| skills::check(offered))?;
        }
        self.values_mut().into_iter().try_for_each(payload::generate)
    }
}

/// The plain call.
impl Default for Step {
    fn default() -> Step {
        Step::new(Verb::Do(Do::Call))
    }
}

impl Step {
    pub fn new(verb: Verb) -> Step {
        Step {
            verb,
            since: None,
            inside: None,
            name: None,
            rule: None,
            peers: Peers::MAIN,
            server: None,
            optional: false,
            within: None,
            is_implicit: false,
            closing: None,
            lists_tools: false,
            stage: None,
        }
    }

    /// A plain step for the same client and server.
    pub fn beside(&self, verb: Verb) -> Step {
        Step { peers: self.peers, ..Step::new(verb) }
    }

    /// Checks its patterns and arguments, and that the names in it are those of `earlier` steps.
    pub(super) fn check(&self, earlier: &[Step]) -> Result<(), String> {
        if let Verb::Expect { pattern, .. } | Verb::Forbid(pattern) = &self.verb {
            members::check_observed(pattern)?;
        }
        match &self.verb {
            Verb::Ask(Ask { answer: Some(answer), .. }) => members::check_answer(answer)?,
            Verb::Await { returns: Some(returns), .. } => members::check_returns(returns)?,
            _ => {}
        }
        if self.within == Some(TimeLimit::Exactly(Duration::ZERO)) {
            return Err("no client can do anything `within` no time".to_owned());
        }
        for value in self.verb.clone().values_mut() {
            members::check_references(value, earlier)?;
        }
        let (pattern, reference) = match &self.verb {
            Verb::Ask(ask) => (ask.answer.as_ref(), None),
            Verb::Expect { pattern, until } => (Some(pattern), until.as_ref()),
            Verb::Forbid(pattern) => (Some(pattern), None),
            Verb::Reply { to, .. } => (None, to.as_ref()),
            Verb::Await { name, returns } => (returns.as_ref(), Some(name)),
            Verb::Do(Do::Cancel(name) | Do::Event(name) | Do::NotificationOf { subscription: name, .. }) => {
                (None, Some(name))
            }
            Verb::Do(Do::SetRoots(roots)) => return roots.iter().try_for_each(RootSpec::check),
            Verb::Do(Do::Request(request)) if !request.params.is_null() && !request.params.is_object() => {
                return Err("`params` takes keys and values".to_owned());
            }
            Verb::Do(Do::Together(calls)) => return self.check_together(calls),
            Verb::Do(Do::TryCall) if self.name.is_some() => {
                return Err("`try_call` waits for its call to end, so it does not go with `as`".to_owned());
            }
            Verb::Disrupt(disruption)
                if self.inside.is_some() && !matches!(disruption, Disruption::Drop | Disruption::Break) =>
            {
                return Err("`to` names a stream, so it goes only with `drop` and `break`".to_owned());
            }
            _ => (None, None),
        };
        let names = earlier.iter().filter_map(|step| step.name.as_deref());
        for name in self.since.iter().chain(&self.inside) {
            if !names.clone().any(|known| known == name) {
                return Err(format!("no earlier step has `as: {name}`{}", text::suggestion(name, names)));
            }
        }
        if let Some(name) = reference {
            let Some(named) = earlier.iter().rfind(|step| step.name.as_ref() == Some(name)) else {
                return Err(format!("no earlier step has `as: {name}`{}", text::suggestion(name, names)));
            };
            if !matches!(self.verb, Verb::Reply { .. }) && !matches!(named.verb, Verb::Do(_)) {
                let verb =
                    if matches!(named.verb, Verb::Expect { .. }) { "an `expect`" } else { "a step of the server's" };
                return Err(format!("`{name}` names {verb}, and only a `do` returns"));
            }
        }
        pattern.map_or(Ok(()), |pattern| check_pattern(pattern, &names.chain(["bait"]).collect::<Vec<_>>()))
    }

    fn check_together(&self, calls: &[Request]) -> Result<(), String> {
        let is_plain_call = |call: &Request| call.params.is_object() && call.is_plain_call();
        if calls.len() < 2 || !calls.iter().all(is_plain_call) {
            return Err("`together` takes two or more calls of tools, each with only `params`".to_owned());
        }
        if self.name.is_some() {
            return Err("`together` waits for all its calls, so it does not go with `as`".to_owned());
        }
        Ok(())
    }
}

/// Checks a whole pattern. It must be an object, since a case compares patterns only with objects.
pub(super) fn check_pattern(pattern: &Value, names: &[&str]) -> Result<(), String> {
    if !pattern.is_object() {
        return Err(format!("the pattern {} needs keys and values, as in `{{method: ping}}`", json::brief(pattern)));
    }
    pattern::check(pattern, names)?;
    if members::can_never_fit(pattern) {
        return Err(format!("nothing can fit the pattern {}", json::brief(pattern)));
    }
    Ok(())
}
