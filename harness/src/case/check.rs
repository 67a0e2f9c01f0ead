//! Finds what makes a case check nothing, or fail a correct client, before it is played.

use serde_json::Value;

use super::{Ask, Case, Disruption, Do, Question, RootSpec, Step, Verb, calls::Calls, members, step};
use crate::{
    pattern,
    protocol::{
        Cell, Kind, Message, Revisions, Transport,
        message::{ELICITATION, ROOTS, SAMPLING},
    },
    transcript::adapter::Request,
};

/// The part of a case's file that is to blame.
pub enum Place {
    Key(&'static str),
    Step(usize),
}

/// A mistake in a case, and its cause in words.
pub type Mistake = (Place, String);

/// What a step needs of the revision and the transport.
#[derive(Clone, Copy)]
enum Setting {
    AnyHttp,
    Stdio,
    HttpSession,
    RoundTrips,
    Modern,
}

impl Setting {
    fn is_given_in(self, cell: Cell) -> bool {
        match self {
            Setting::AnyHttp => cell.transport != Transport::Stdio,
            Setting::Stdio => cell.transport == Transport::Stdio,
            Setting::HttpSession => cell.transport == Transport::Http && cell.revision.has_sessions(),
            Setting::RoundTrips => cell.revision.has_round_trips(),
            Setting::Modern => Revisions::MODERN.contains(cell.revision),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Setting::AnyHttp => "an HTTP transport",
            Setting::Stdio => "the stdio transport",
            Setting::HttpSession => "the transport `http` on a revision up to 2025-11-25",
            Setting::RoundTrips | Setting::Modern => "the revision 2026-07-28 or a later one",
        }
    }

    /// Where something can come that fits this pattern of `expect` or `forbid`.
    fn of_pattern(pattern: &Value) -> Option<Setting> {
        if pattern.get("http").is_some_and(|http| !pattern::matches(http, None)) {
            return Some(Setting::AnyHttp);
        }
        matches!(pattern["event"].as_str()?, "spawned" | "input-closed" | "signalled").then_some(Setting::Stdio)
    }
}

impl Step {
    fn setting(&self) -> Option<Setting> {
        match &self.verb {
            Verb::Ask(ask) => ask.questions.is_empty().then_some(Setting::RoundTrips).filter(|_| !ask.batch),
            Verb::Expect { pattern, .. } | Verb::Forbid(pattern) => Setting::of_pattern(pattern),
            Verb::Reply { reply, .. } => reply.is_raw().then_some(Setting::AnyHttp),
            Verb::Disrupt(Disruption::ExpireSession | Disruption::AnswerGet(_)) => Some(Setting::HttpSession),
            Verb::Do(Do::Listen(_) | Do::ReadSkill { .. } | Do::Subscribe(_)) => Some(Setting::Modern),
            Verb::Disrupt(Disruption::Drop | Disruption::Break | Disruption::Restart | Disruption::ExpireTokens)
            | Verb::Do(_)
            | Verb::Await { .. } => None,
            Verb::Send(_) | Verb::Offer(_) | Verb::Pause(_) | Verb::Reach(_) => None,
        }
    }

    /// A `forbid` does no harm where nothing can fit it, so the rest of its case is still played there.
    pub(super) fn can_be_played_in(&self, cell: Cell) -> bool {
        matches!(self.verb, Verb::Forbid(_)) || self.setting().is_none_or(|setting| setting.is_given_in(cell))
    }
}

impl Case {
    pub(super) fn check(&self, check_rule: &dyn Fn(&str) -> Result<(), String>) -> Result<(), Mistake> {
        let at = |key| move |cause| (Place::Key(key), cause);
        if self.steps.is_empty() {
            return Err((Place::Key("steps"), "`steps` is empty, so the case would judge nothing".to_owned()));
        }
        if !Cell::all().any(|cell| self.names(cell)) {
            return Err((Place::Key("transports"), format!("none of its transports exists in {}", self.revisions)));
        }
        self.check_auth().map_err(at("auth"))?;
        for (key, setup) in ["client", "other"].into_iter().zip(self.setups()) {
            setup.roots.iter().flatten().try_for_each(RootSpec::check).map_err(at(key))?;
        }
        if self.other.as_ref().is_some_and(|other| other.model) {
            return Err((Place::Key("other"), "only the first client has a model; set it under `client`".to_owned()));
        }
        if self.setups().any(|setup| setup.runs_prompt && (!setup.model || self.has_several_turns())) {
            return Err((Place::Key("client"), "`runsPrompt` needs `model: true`, and a case of one turn".to_owned()));
        }
        if self.client.model && self.client.proxy {
            return Err((Place::Key("client"), "a client is a host (`model`) or a `proxy`, but not both".to_owned()));
        }
        self.declares.iter().try_for_each(|declares| step::check_pattern(declares, &[])).map_err(at("declares"))?;
        let mut calls = Calls::new(self);
        for (index, step) in self.steps.iter().enumerate() {
            let mut check_step = || {
                self.check_order(index)?;
                step.check(&self.steps[..index])?;
                step.rule.as_deref().map_or(Ok(()), check_rule)?;
                self.check_messages(step)?;
                self.check_setting(index)?;
                calls.play(step)
            };
            check_step().map_err(|cause| (Place::Step(index), cause))?;
        }
        Ok(())
    }

    /// A step for a client that is not there could only wait out the timeout.
    fn check_order(&self, index: usize) -> Result<(), String> {
        let step = &self.steps[index];
        let first = |is_it: fn(&Verb) -> bool| {
            self.steps.iter().position(|it| it.peers.client == step.peers.client && is_it(&it.verb))
        };
        let connect = first(|verb| matches!(verb, Verb::Do(Do::Connect)));
        let close = first(|verb| matches!(verb, Verb::Do(Do::Close)));
        let has_logged_in = first(|verb| matches!(verb, Verb::Reach(_))).is_none_or(|reach| reach < index);
        let Some(setup) = self.setup(step.peers.client) else {
            return Err("`other: true` needs a second client, set up under the case's `other`".to_owned());
        };
        let cause = match step.verb {
            Verb::Do(Do::Notification(_) | Do::NotificationOf { .. }) if !setup.notifications => {
                "`do: {notification: …}` needs `notifications: true` where the client is set up"
            }
            Verb::Do(Do::Request(Request { task: true, .. }) | Do::FinishTasks) if setup.tasks.is_none() => {
                "a step about tasks needs `tasks` where the client is set up"
            }
            Verb::Do(Do::Request(ref request))
                if setup.model && !["tools/call", "resources/read"].contains(&request.method.as_str()) =>
            {
                "with `model: true` the model makes the requests, and it can only call tools and read resources"
            }
            Verb::Do(ref action)
                if let Some(extension) = action.extension().filter(|needed| !setup.extensions.contains(needed)) =>
            {
                return Err(format!("it needs `extensions: [{}]` where the client is set up", extension.name()));
            }
            Verb::Do(Do::Event(ref name))
                if !self.steps[..index]
                    .iter()
                    .any(|it| it.name.as_ref() == Some(name) && matches!(it.verb, Verb::Do(Do::Subscribe(_)))) =>
            {
                "`event` takes the name of an earlier `do: {subscribe: …}`"
            }
            Verb::Do(Do::NextPrompt) if !setup.model => "`next_prompt` needs `model: true` where the client is set up",
            Verb::Do(Do::Cancel(_)) if setup.model => {
                "with `model: true` the model makes the calls, and it cannot cancel one"
            }
            Verb::Do(Do::Restart) if setup.model || setup.servers.len() > 1 => {
                "a host, which has `model: true` or several servers, cannot be restarted"
            }
            Verb::Do(Do::Restart) if connect.is_none() && !has_logged_in => {
                "it comes before the first `reach`, which connects the client"
            }
            Verb::Ask(ref ask) if self.holds_callbacks_at(index) && ask.questions.iter().any(needs_callback) => {
                "`ask` waits for an answer that `hold_callbacks` holds back; `send` the request, and `expect` its response"
            }
            Verb::Pause(_) | Verb::Forbid(_) | Verb::Offer(_) => return Ok(()),
            Verb::Do(Do::Connect) if connect < Some(index) => "the client has connected already",
            _ if connect > Some(index) => "it comes before `do: connect`",
            Verb::Do(_) | Verb::Ask(_) | Verb::Send(_) if close.is_some_and(|close| close < index) => {
                "it comes after `do: close`"
            }
            _ => return Ok(()),
        };
        Err(cause.to_owned())
    }

    /// Whether the application of this step's client is holding its callbacks.
    fn holds_callbacks_at(&self, index: usize) -> bool {
        let own = self.steps[..index].iter().filter(|step| step.peers.client == self.steps[index].peers.client);
        let mut changes = own.filter(|step| matches!(step.verb, Verb::Do(Do::HoldCallbacks | Do::ReleaseCallbacks)));
        changes.next_back().is_some_and(|step| matches!(step.verb, Verb::Do(Do::HoldCallbacks)))
    }

    /// A step must be possible on some revision and transport on which the steps before it are.
    fn check_setting(&self, index: usize) -> Result<(), String> {
        let Some(setting) = self.steps[index].setting() else { return Ok(()) };
        let is_reached_in =
            |cell| self.names(cell) && self.steps[..index].iter().all(|step| step.can_be_played_in(cell));
        if Cell::all().any(|cell| is_reached_in(cell) && setting.is_given_in(cell)) {
            return Ok(());
        }
        Err(format!("it needs {}, which the rest of the case rules out", setting.describe()))
    }

    /// Checks that the server has something to send, and that it is valid unless the case has `breaks`.
    fn check_messages(&self, step: &Step) -> Result<(), String> {
        let invalid = match &step.verb {
            Verb::Ask(Ask { questions, state: None, batch: false, .. }) if questions.is_empty() => {
                return Err("`ask` is empty, so it would check nothing; name a method, as in `ask: ping`".to_owned());
            }
            Verb::Ask(Ask { questions, answer: Some(_), .. }) if questions.is_empty() => {
                return Err("`ask` is empty, so nothing would be compared with `answer`".to_owned());
            }
            Verb::Ask(ask) if ask.questions.is_empty() && ask.batch => "an empty batch",
            Verb::Ask(ask) if has_repeated_id(ask) => "two requests with the same id",
            Verb::Send(Value::Array(batch)) if batch.is_empty() => "an empty batch",
            Verb::Send(sent) if members::each(sent).any(|message| message.kind() == Kind::Other) => {
                "something that is no message, such as `{method: …}`"
            }
            _ => return Ok(()),
        };
        match self.breaks {
            Some(_) => Ok(()),
            None => Err(format!("it sends {invalid}; if that is meant, say so in `breaks`")),
        }
    }
}

fn needs_callback(question: &Question) -> bool {
    [ROOTS, SAMPLING, ELICITATION].contains(&question.method.as_str())
}

fn has_repeated_id(ask: &Ask) -> bool {
    let ids: Vec<_> = ask.questions.iter().filter_map(|question| question.id.as_ref()).collect();
    (1..ids.len()).any(|index| ids[..index].contains(&ids[index]))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{
        files,
        protocol::describe_cells,
        simulation::{cells, inline_case},
    };

    /// The mistake, after its key or the number of its step.
    fn mistake(keys: &str, steps: &str) -> String {
        let mut case: Case = files::parse_yaml("", &format!("{{title: t, steps: [{steps}], {keys}}}")).unwrap();
        match case.prepare(&|_| Ok(())) {
            Ok(()) => "none".to_owned(),
            Err((Place::Key(key), cause)) => format!("{key}: {cause}"),
            Err((Place::Step(index), cause)) => format!("{}: {cause}", index + 1),
        }
    }

    const MODEL: &str = "client: {model: true}";
    const TWO: &str = "client: {servers: [main, files]}, servers: {files: {}}";
    const SHARED: &str = "revisions: 2025-11-25, client: {proxy: true}, other: {sameProxy: true}";
    const STDIO: &str = "transports: stdio";

    #[rstest]
    #[case("", "{ask: []}", "1: `ask` is empty")]
    #[case("breaks: x", "{ask: []}", "1: `ask` is empty")]
    #[case("", "{ask: [], state: s, answer: {result: {}}}", "1: `ask` is empty")]
    #[case("revisions: 2025-11-25", "{ask: [], state: s}", "1: it needs the revision 2026-07-28")]
    #[case("", "{ask: [], batch: true}", "1: it sends an empty batch")]
    #[case("", "{send: []}", "1: it sends an empty batch")]
    #[case("", "{send: notifications/message}", "1: it sends something that is no message")]
    #[case("", "{send: [{method: a}, {}]}", "1: it sends something that is no message")]
    #[case("", "{ask: [{method: ping, id: 1}, {method: ping, id: 1}]}", "1: it sends two requests with the same id")]
    #[case("", "{forbid: {method: {$either: []}}, rule: a}", "1: nothing can fit")]
    #[case("", "{expect: {$not: {}}}", "1: nothing can fit")]
    #[case("", "{ask: roots/list, answer: {roots: []}}", "1: an answer has no member `roots`")]
    #[case("", "{do: connect, as: c}, {await: c, returns: {result: {}}}", "2: what a `do` returns has no member")]
    #[case("", "{do: connect, as: c}, {await: c, within: 0s}", "2: no client can do anything `within` no time")]
    #[case(STDIO, "{forbid: {http: {method: GET}}, rule: a}", "1: it needs an HTTP transport")]
    #[case(STDIO, "{do: call, as: c}, {reply: {status: 500}}", "2: it needs an HTTP transport")]
    #[case(STDIO, "{disrupt: expire-session}", "1: it needs the transport `http`")]
    #[case("", "{expect: {event: signalled}}, {expect: {http: {}}}", "2: it needs an HTTP transport")]
    #[case("revisions: ..2025-11-25", "{do: {listen: {}}}", "1: it needs the revision 2026-07-28")]
    #[case("", "{do: call, as: c}, {disrupt: restart, to: c}", "2: `to` names a stream")]
    #[case("", "{disrupt: drop, to: c}", "1: no earlier step has `as: c`")]
    #[case("", "{do: {together: [{params: {name: a}}]}}", "1: `together` takes two or more")]
    #[case("", "{do: {together: [{params: {}}, {params: {}}]}, as: c}", "1: `together` waits for all")]
    #[case("", "{do: hold_callbacks}, {ask: roots/list}", "2: `ask` waits for an answer")]
    #[case("", "{do: {read_skill: {directory: a}}}", "1: it needs `extensions: [skills]`")]
    #[case("client: {extensions: [events]}", "{do: call, as: c}, {do: {event: c}}", "2: `event` takes the name of")]
    #[case("server: {skills: [{}]}", "{do: call}", "server: skills[0]: missing field")]
    #[case("", "{reply: {}}", "1: no call is open")]
    #[case("", "{do: call}, {reply: {error: {code: 1}}}", "2: no call is open")]
    #[case("", "{do: call, as: c}, {reply: {}}, {reply: {result: {a: 1}}, to: c}", "3: `c` is no request that")]
    #[case("", "{expect: {method: tools/list}, as: l}, {reply: {result: {a: 1}}, to: l}", "2: `l` is no request that")]
    #[case("", "{do: call, as: c}, {ask: ping}, {await: c}", "3: `c` cannot return")]
    #[case(MODEL, "{do: call, as: a}, {do: call, as: b}", "2: another call is still open")]
    #[case(MODEL, "{ask: ping}, {do: call}", "2: another call is still open")]
    #[case(MODEL, "{do: {request: {method: prompts/list}}}", "1: with `model: true`")]
    #[case(MODEL, "{do: call, as: a}, {do: {cancel: a}}", "2: with `model: true`")]
    #[case("other: {model: true}", "{do: call}", "other: only the first client")]
    #[case("client: {runsPrompt: true}", "{do: call}", "client: `runsPrompt` needs `model: true`")]
    #[case("client: {sameProxy: true}", "{do: call}", "client: `sameProxy` is for the second")]
    #[case("other: {sameProxy: true}", "{do: call}", "other: `sameProxy` needs `proxy: true`")]
    #[case("client: {proxy: true}, other: {sameProxy: true}", "{do: call}", "other: without sessions")]
    #[case(SHARED, "{ask: ping, other: true}", "1: the server sees only the proxy")]
    #[case("client: {model: true, proxy: true}", "{do: call}", "client: a client is a host")]
    #[case("client: {servers: [main, file]}, servers: {files: {}}", "{do: call}", "client: there is no server `file`")]
    #[case("client: {servers: [main, main]}", "{do: call}", "client: `servers` has `main` twice")]
    #[case("client: {servers: [files]}, servers: {files: {}}", "{do: call}", "client: the first client's `servers`")]
    #[case("servers: {files: {}}", "{do: call}", "servers: `files` is no client's server")]
    #[case("servers: {main: {}}", "{do: call}", "servers: `main` has the name of")]
    #[case("", "{do: call, server: files}", "1: the step's client has no server `files`")]
    #[case(TWO, "{do: close, server: files}", "1: `server` goes with a `do` only if")]
    #[case(TWO, "{do: call, as: c}, {reply: {}, to: c, server: files}", "2: `to` names a request to another server")]
    #[case(TWO, "{ask: ping}, {ask: ping, server: files}", "2: another call is still open")]
    #[case(TWO, "{do: restart}", "1: a host")]
    #[case("", "{do: call, as: c}, {disrupt: restart}, {reply: {result: {a: 1}}}", "3: no call is open")]
    fn a_case_that_checks_nothing_or_cannot_be_played_is_refused(
        #[case] keys: &str,
        #[case] steps: &str,
        #[case] beginning: &str,
    ) {
        let mistake = mistake(keys, steps);
        assert!(mistake.starts_with(beginning), "{mistake}");
    }

    #[rstest]
    #[case("breaks: x", "{send: []}, {send: 5}, {ask: [], batch: true}")]
    #[case("", "{do: call}, {reply: {}}")]
    #[case("", "{do: hold_callbacks}, {ask: ping}, {do: release_callbacks}, {ask: roots/list}")]
    #[case("", "{do: {request: {timeoutMs: 5}}, as: c}, {await: c}")]
    #[case("", "{ask: ping, answer: {roots: $absent}}")]
    #[case("server: {hold: [tools/list]}", "{expect: {method: tools/list}, as: l}, {reply: {result: {a: 1}}, to: l}")]
    #[case(MODEL, "{do: call, as: a}, {reply: {}}, {do: call}")]
    fn a_case_that_can_be_played_is_accepted(#[case] keys: &str, #[case] steps: &str) {
        assert_eq!(mistake(keys, steps), "none");
    }

    #[rstest]
    #[case("{ask: [], state: s}", "stdio 2026-07-28, http 2026-07-28")]
    #[case("{do: call}, {disrupt: expire-session}", "http 2025-03-26..2025-11-25")]
    #[case("{forbid: {http: {}}, rule: test/own}, {expect: {event: spawned}}", "stdio 2024-11-05..2026-07-28")]
    fn a_case_runs_only_where_its_steps_can_be_played(#[case] steps: &str, #[case] expected: &str) {
        assert_eq!(describe_cells(cells(&inline_case(&format!("title: t\nsteps: [{steps}]")))), expected);
    }

    #[test]
    fn a_case_that_waits_for_a_callback_needs_its_capability() {
        let case = crate::simulation::case("callbacks/ping");
        assert!(case.unsuited(&serde_json::json!({}), true).is_some());
        assert!(case.unsuited(&serde_json::json!({"sampling": {}}), true).is_none());
    }

    #[test]
    fn no_built_in_case_names_a_cell_that_its_steps_rule_out() {
        for case in crate::simulation::cases() {
            assert!(Cell::all().all(|cell| case.names(cell) == case.covers(cell)), "{}", case.id);
        }
    }

    #[rstest]
    #[case("{do: call, as: c}, {do: {cancel: c}}, {reply: {}}", true)]
    #[case("{do: {request: {timeoutMs: 5}}, as: c}, {await: c}, {reply: {}, to: c}", true)]
    #[case("{do: call, as: c}, {reply: {}}, {do: {cancel: c}}", false)]
    fn a_reply_to_a_cancelled_call_implies_breaks(#[case] steps: &str, #[case] breaks: bool) {
        assert_eq!(inline_case(&format!("title: t\nsteps: [{steps}]")).breaks.is_some(), breaks);
    }
}
