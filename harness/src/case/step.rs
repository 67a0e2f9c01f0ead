//! The steps of a case.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{Goal, Reach, RootSpec, members, pattern, payload};
use crate::{
    boundary::TimeLimit,
    protocol::json,
    services::mcp::{Offer, Reply},
    text,
    transcript::{adapter::Request, step::Closing},
};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(with = "Written")]
pub struct Step {
    pub verb: Verb,
    pub name: Option<String>,
    pub rule: Option<String>,
    /// With `expect`: the name of the step since which things count.
    pub since: Option<String>,
    /// With `send`: the name of the request that the message is sent inside.
    pub inside: Option<String>,
    pub other: bool,
    pub optional: bool,
    /// How long it waits, in place of `--timeout`.
    pub within: Option<TimeLimit>,
    /// The player has added it, and no case has it written.
    pub is_implicit: bool,
    /// It is part of the closing check.
    pub closing: Option<Closing>,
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
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub method: String,
    pub id: Option<Value>,
    pub params: Option<Value>,
}

/// Something for the application to do.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Do {
    Connect,
    /// The same as an empty `request`: a call of `add_numbers`.
    Call,
    Request(Request),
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
    Close,
}

/// Something that goes wrong with the connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Disruption {
    /// Ends the open call's stream, or on stdio the server process.
    Drop,
    /// Answers 404 to the session id from now on.
    ExpireSession,
}

/// One verb, and the keys that go with it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Written {
    /// Sends one or more requests in the way that the revision allows, and waits for the answers.
    #[serde(deserialize_with = "questions")]
    #[schemars(with = "Option<Questions>")]
    ask: Option<Vec<Question>>,
    /// Sends a notification, or a list of them as a batch.
    send: Option<Value>,
    /// Waits for something from the client that fits this pattern.
    expect: Option<Value>,
    /// Answers a request that is being held.
    reply: Option<Reply>,
    /// Nothing that fits this pattern may come from here on.
    forbid: Option<Value>,
    #[serde(rename = "do")]
    action: Option<Do>,
    /// Waits for the named `do` to return.
    #[serde(rename = "await")]
    wait: Option<String>,
    /// Changes what the server lists and answers from now on.
    offer: Option<Offer>,
    disrupt: Option<Disruption>,
    /// Lets this long pass, such as `100ms`.
    pause: Option<String>,
    /// In a case with `auth`: the client connects and calls, and must come this far.
    reach: Option<Goal>,
    /// With `reach`: how many calls are made at once. Default 1.
    calls: Option<std::num::NonZeroU8>,
    /// With `do`, `expect`, `send` or `ask`: a name for later steps. A named `do` is not waited for.
    #[serde(rename = "as")]
    name: Option<String>,
    /// The rule that is broken if the step goes wrong. Without one, the run is then not observed.
    rule: Option<String>,
    /// The step concerns the second client.
    other: bool,
    /// A client that gives up here passes. With `ask` that means not retrying: a request always needs its response.
    optional: bool,
    /// With `ask`: outside any call. Over HTTP that is the GET stream.
    alone: bool,
    /// With `ask`: as one JSON-RPC batch.
    batch: bool,
    /// With `ask`, from 2026-07-28: the `requestState`.
    state: Option<String>,
    /// With `ask`: a pattern for each answer, as `{result: …}` or `{error: …}`.
    answer: Option<Value>,
    /// With `expect`: stops waiting once this named `do` has returned.
    until: Option<String>,
    /// With `expect`: all that has come since the step with this name counts, and not only what followed the latest step.
    since: Option<String>,
    /// With `reply` or `send`: the request's name. Default: the open call.
    to: Option<String>,
    /// With `await`: a pattern for the adapter's reply, as `{ok: …}` or `{error: …}`.
    returns: Option<Value>,
    /// With `await` or `expect`: how long to wait in place of `--timeout`, as a time or as `startup-timeout`.
    within: Option<String>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "describes for `schema case` what `questions` reads")]
enum Questions {
    Method(String),
    One(Question),
    Several(Vec<Questions>),
}

fn questions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Question>>, D::Error> {
    let question = |written: Value| match written {
        Value::String(method) => Ok(Question { method, ..Question::default() }),
        written => crate::decode::from_value(&written).map_err(|error| {
            let keys = written.as_object().into_iter().flat_map(|members| members.keys());
            let known = ["method", "id", "params"];
            let typos = keys.filter(|key| !known.contains(&key.as_str())).map(|key| text::suggestion(key, known));
            de::Error::custom(format!("{error}{}", typos.collect::<String>()))
        }),
    };
    let written = crate::protocol::message::members(Value::deserialize(deserializer)?);
    written.into_iter().map(question).collect::<Result<_, _>>().map(Some)
}

impl TryFrom<Written> for Step {
    type Error = String;

    fn try_from(w: Written) -> Result<Step, String> {
        let extras = [
            ("as", w.name.is_some(), &["do", "expect", "send", "ask"][..]),
            ("rule", w.rule.is_some(), &["ask", "expect", "forbid", "do", "await", "reach"]),
            ("calls", w.calls.is_some(), &["reach"]),
            ("optional", w.optional, &["ask", "expect", "do", "await"]),
            ("alone", w.alone, &["ask"]),
            ("batch", w.batch, &["ask"]),
            ("state", w.state.is_some(), &["ask"]),
            ("answer", w.answer.is_some(), &["ask"]),
            ("until", w.until.is_some(), &["expect"]),
            ("since", w.since.is_some(), &["expect"]),
            ("to", w.to.is_some(), &["reply", "send"]),
            ("returns", w.returns.is_some(), &["await"]),
            ("within", w.within.is_some(), &["await", "expect"]),
        ];
        let time = |text: String| {
            let time = humantime::parse_duration(&text).ok().filter(|time| time.as_secs() <= 3600);
            time.ok_or_else(|| format!("`{text}` is not a time of up to an hour, such as `100ms`"))
        };
        let within = |text: String| {
            if text == "startup-timeout" { Ok(TimeLimit::Startup) } else { time(text).map(TimeLimit::Exactly) }
        };
        let (pause, within) = (w.pause.map(time).transpose()?, w.within.map(within).transpose()?);
        let (alone, batch, state, answer) = (w.alone, w.batch, w.state, w.answer);
        let verbs = [
            ("ask", w.ask.map(|questions| Verb::Ask(Ask { questions, alone, batch, state, answer }))),
            ("send", w.send.map(Verb::Send)),
            ("expect", w.expect.map(|pattern| Verb::Expect { pattern, until: w.until })),
            ("reply", w.reply.map(|reply| Verb::Reply { reply, to: w.to.clone() })),
            ("forbid", w.forbid.map(Verb::Forbid)),
            ("do", w.action.map(Verb::Do)),
            ("await", w.wait.map(|name| Verb::Await { name, returns: w.returns })),
            ("offer", w.offer.map(Verb::Offer)),
            ("disrupt", w.disrupt.map(Verb::Disrupt)),
            ("pause", pause.map(Verb::Pause)),
            (
                "reach",
                w.reach.map(|goal| Verb::Reach(Reach { goal, calls: w.calls.map_or(1, |calls| calls.get().into()) })),
            ),
        ];
        let all = verbs.each_ref().map(|(word, _)| *word).join(", ");
        let mut given = verbs.into_iter().filter_map(|(word, verb)| Some((word, verb?)));
        let (word, mut verb) = given.next().ok_or_else(|| format!("a step needs one of {all}"))?;
        if let Some((second, _)) = given.next() {
            return Err(format!("`{word}` and `{second}` are two steps; begin each with `- `"));
        }
        if let Some((key, _, verbs)) = extras.iter().find(|(_, given, verbs)| *given && !verbs.contains(&word)) {
            return Err(format!("`{key}` goes with `{}`, not with `{word}`", verbs.join("` or `")));
        }
        if word == "forbid" && w.rule.is_none() {
            return Err("`forbid` needs a `rule`".to_owned());
        }
        if let Verb::Reply { reply, .. } = &verb
            && reply.body.is_some()
            && !reply.is_raw()
        {
            return Err("`body` stands in place of a message, so it does not go with `result` or `error`".to_owned());
        }
        verb.generate_payloads()?;
        let inside = if word == "send" { w.to } else { None };
        Ok(Step {
            verb,
            since: w.since,
            inside,
            name: w.name,
            rule: w.rule,
            other: w.other,
            optional: w.optional,
            within,
            is_implicit: false,
            closing: None,
        })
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
            Verb::Await { returns, .. } => returns.iter_mut().collect(),
            Verb::Offer(offer) => offer.values_mut().collect(),
            Verb::Do(_) | Verb::Reach(_) | Verb::Disrupt(_) | Verb::Pause(_) => Vec::new(),
        }
    }

    fn generate_payloads(&mut self) -> Result<(), String> {
        if let Verb::Offer(offer) = self {
            offer.lists_mut().try_for_each(payload::generate_items)?;
        }
        self.values_mut().into_iter().try_for_each(payload::generate)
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
            other: false,
            optional: false,
            within: None,
            is_implicit: false,
            closing: None,
        }
    }

    /// A plain step for the same client.
    pub fn beside(&self, verb: Verb) -> Step {
        Step { other: self.other, ..Step::new(verb) }
    }

    /// The number of the client that it concerns.
    pub fn client(&self) -> usize {
        usize::from(self.other)
    }

    /// Checks its patterns and arguments, and that the names in it are those of `earlier` steps.
    pub(super) fn check(&self, earlier: &[Step]) -> Result<(), String> {
        if let Verb::Expect { pattern, .. } | Verb::Forbid(pattern) = &self.verb {
            members::check_observed(pattern)?;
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
            Verb::Do(Do::Cancel(name) | Do::NotificationOf { subscription: name, .. }) => (None, Some(name)),
            Verb::Do(Do::SetRoots(roots)) => return roots.iter().try_for_each(RootSpec::check),
            Verb::Do(Do::Request(request)) if !request.params.is_null() && !request.params.is_object() => {
                return Err("`params` takes keys and values".to_owned());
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
}

/// All that a case matches against is an object, so no other pattern could fit.
pub(super) fn check_pattern(pattern: &Value, names: &[&str]) -> Result<(), String> {
    if !pattern.is_object() {
        return Err(format!("the pattern {} needs keys and values, as in `{{method: ping}}`", json::brief(pattern)));
    }
    pattern::check(pattern, names)
}
