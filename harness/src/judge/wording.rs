//! Missed steps and skipped cases, in words.

use serde_json::Value;

use crate::{
    decode,
    outcome::HttpPart,
    pattern::{
        departure, {self},
    },
    protocol::{Kind, Message, Revision, Transport, json::brief},
    text::shorten,
    transcript::{
        adapter::{Failure, Outcome},
        step::{BAIT_PATH, Closing, Disagreement, Goal, Miss, Obstacle, Skip, WaitEnd},
    },
};

const MAKE_A_CALL: &str = "have it call the tool add_numbers";
pub const NEEDS_HTTPS: &str = "the client refuses plain HTTP for OAuth, and the harness serves no HTTPS";
pub const WAIT_FOR_RESULT: &str = "have it call the tool add_numbers, and wait for the result";

/// `seen` is what the step looked at.
pub fn miss(miss: &Miss, seen: Option<&Value>) -> String {
    let seen = seen.unwrap_or(&Value::Null);
    let error = || reported_error(seen).unwrap_or_default();
    match miss {
        Miss::NeverCame { pattern, wait } => format!("{} did not come {}", describe(pattern), ended(wait)),
        Miss::NotReached { goal, wait } => not_reached(*goal, wait),
        Miss::CallDidNotFit { pattern } => format!("in its {}, {}", pattern.method(), departure(pattern, seen)),
        Miss::Forbidden => match forbidden_header(seen) {
            Some(name) => format!("the client sent the header {name} with {}", describe(seen)),
            None => format!("the client sent {}", describe(seen)),
        },
        Miss::CannotSend { obstacle, wait } => cannot_send(*obstacle, wait),
        Miss::Unanswered { wait, interactive: false, .. } => format!("the request {}", not_answered(wait)),
        Miss::Unanswered { wait, .. } => {
            format!("the request {}, and may have been waiting for a person", not_answered(wait))
        }
        Miss::AnswerDidNotFit { method, pattern, .. } => unfit_answer(method, pattern, seen),
        Miss::NotRetried { wait: WaitEnd::TimedOut, .. } => {
            "the client did not retry after input_required within the timeout".to_owned()
        }
        Miss::NotRetried { .. } => "the client did not retry after input_required".to_owned(),
        Miss::CalledAfresh => "the client called again without any answers".to_owned(),
        Miss::NeverArrived { command, wait, .. } => match wait {
            WaitEnd::Returned { error: Some(error) } => {
                format!("{command} never reached the server, and failed: {error}")
            }
            WaitEnd::Returned { error: None } => format!("{command} never reached the server, and returned"),
            _ => format!("{command} did not reach the server {}", ended(wait)),
        },
        Miss::NoCall { wait, has_control: true } => {
            format!("it makes its call to a plain server, but here none came {}", ended(wait))
        }
        Miss::FailedInScenario { how } => format!("the client {how}, which it does not after a plain call"),
        Miss::NoSignOfReading => "nothing shows that the client read the server's last message".to_owned(),
        Miss::NoCall { .. } => format!("the client made no call; {MAKE_A_CALL}"),
        Miss::NeverReturned { command, .. } if command == "notification" => {
            "the notification did not reach the application within the timeout".to_owned()
        }
        Miss::NeverReturned { command, .. } if command == "callback" => {
            "the application's callback did not hear of it within the timeout".to_owned()
        }
        Miss::NeverReturned { command, .. } => format!("{command} did not return within the timeout"),
        Miss::AttemptNeverEnded { is_commanded: true } => "the command did not return within the timeout".to_owned(),
        Miss::AttemptNeverEnded { is_commanded: false } => "the client did not return within the timeout".to_owned(),
        Miss::Failed { command } => format!("{command} failed: {}", error()),
        Miss::LacksText { command, text } => format!("{command} returned without the server's text, {text:?}"),
        Miss::ReturnDidNotFit { command, pattern } => unfit_return(command, pattern, seen),
        Miss::Unsupported { command } => format!("{command} is unsupported: {}", error()),
        Miss::AdapterFailed { command } => format!("the adapter failed at {command}: {}", error()),
        Miss::NeverClosed => "the client did not close within the timeout".to_owned(),
        Miss::AbandonedCall => "the client left its call before the answer".to_owned(),
        Miss::Unresolved { reference } => format!("the client sent nothing that `{reference}` stands for"),
        Miss::NothingToReplyTo => "the case has a `reply` with no open call".to_owned(),
        Miss::Described { text } => text.clone(),
    }
}

pub fn closing_miss(missed: &Miss, seen: Option<&Value>, closing: Closing) -> String {
    match missed {
        Miss::NoSignOfReading | Miss::Unanswered { .. } | Miss::NotRetried { .. } | Miss::CalledAfresh
            if !closing.has_control =>
        {
            format!("{}; have it print the text that its call returns", miss(&Miss::NoSignOfReading, None))
        }
        Miss::NoSignOfReading => "it prints the result of a plain call, but did not print this one".to_owned(),
        Miss::Unanswered { wait, .. } => {
            format!("it answers a ping in a plain call, but here that {}", not_answered(wait))
        }
        _ => format!("after the case's last step, {}", miss(missed, seen)),
    }
}

/// The JSON pointer to the value that a miss is about, in what the step looked at.
pub fn pointer(miss: &Miss, seen: &Value) -> String {
    match miss {
        Miss::CallDidNotFit { pattern }
        | Miss::AnswerDidNotFit { pattern, .. }
        | Miss::ReturnDidNotFit { pattern, .. } => pattern::place_of_departure(pattern, seen),
        _ => String::new(),
    }
}

/// The header that a miss is about, if it is about one.
pub fn http_part(miss: &Miss, seen: Option<&Value>) -> Option<HttpPart> {
    let Miss::CallDidNotFit { pattern } = miss else { return None };
    let sent = &seen?["http"]["headers"];
    let mut wanted = pattern["http"]["headers"].as_object()?.iter();
    let (name, _) = wanted.find(|(name, value)| !pattern::matches(value, sent.get(name)))?;
    Some(HttpPart::Header(name.clone()))
}

/// `seen` has only the headers that the `forbid` names. That of a resumption is part of the request's description.
fn forbidden_header(seen: &Value) -> Option<&String> {
    seen["http"]["headers"].as_object()?.keys().find(|name| *name != "last-event-id")
}

pub fn skip(skip: &Skip, revision: Revision, transport: Transport) -> String {
    match skip {
        Skip::TransportNotListed => format!("the adapter does not list the transport {transport}"),
        Skip::RevisionNotListed => format!("the adapter does not list the revision {revision}"),
        Skip::OptionNotListed { option } => format!("the adapter does not list the option {option}"),
        Skip::FeatureNotListed { feature } => format!("the feature {feature} is off, or the adapter does not list it"),
        Skip::OneClientAtATime => "the adapter's `parallel` allows only one client at a time".to_owned(),
        Skip::IllegalDirectoryName => "this system cannot have a directory of that name".to_owned(),
        Skip::NotDeclared { capability } => format!("the client does not declare {capability}"),
        Skip::Declared { capability } => format!("the client declares {capability}"),
        Skip::CapabilitiesDoNotFit { pattern } => format!("the client's capabilities do not fit {}", brief(pattern)),
        Skip::NotApplicable { reason } => reason.clone(),
        Skip::AuthUnused { extension: true } => "the client does not use this extension of authorization".to_owned(),
        Skip::AuthUnused { extension: false } => "the client does not use authorization".to_owned(),
        Skip::ExtensionUnused { id } => format!("the client does not use the extension {id}"),
        Skip::CannotRegister => "the client does not use dynamic registration, which is optional".to_owned(),
        Skip::NoClientId => {
            "the client read the authorization server's metadata, and then neither registered nor used a client id"
                .to_owned()
        }
        Skip::UnknownScenario { scenario } => {
            format!("the client does not know the official suite's scenario {scenario}")
        }
        Skip::AfterProbe { probe, needs_call } => {
            let advice = if *needs_call { format!("; {MAKE_A_CALL}") } else { String::new() };
            format!("skipped, since it builds on {probe}, which did not pass{advice}")
        }
        Skip::NeedsAdapter => {
            "it takes an adapter to set this up or to see the result; `mcp-proctor init` writes one".to_owned()
        }
        Skip::NeedsHost => "it needs an agent host and its user, as with --host".to_owned(),
        Skip::BeyondHosts => "a host's model and user cannot set this up, or see the result".to_owned(),
        Skip::RecipeLacks { key } => format!("it needs `{key}` in the host's recipe"),
        Skip::UserLogsIn => "it needs a second login, which this host leaves to its user's command".to_owned(),
        Skip::CallbackOutOfReach => {
            "without user namespaces, a confined host's login needs `network: true` in its recipe".to_owned()
        }
        Skip::GatewayRenames => "the gateway renames things, and only its names for tools are known".to_owned(),
        Skip::GatewayNamesUnknown => "the gateway renames tools in another way than by a prefix".to_owned(),
        Skip::NoListeningProxy => "it needs a proxy that serves HTTP, as with --proxy URL".to_owned(),
        Skip::OneServerForEachClient => {
            "it needs a host or a gateway with several servers, and an adapter's client has one".to_owned()
        }
        Skip::OnlyOneServerNamed => {
            "it needs several servers; a proxy gets them in {config}, and a host also in {servers}".to_owned()
        }
        Skip::NotAboutProxies => "behind a proxy, this is the application's work".to_owned(),
        Skip::SessionForEachRequest => "the proxy opens a session for each request, and has none in between".to_owned(),
        Skip::ProxyListens => "a proxy that listens may keep its server for the next client".to_owned(),
        Skip::NeedsCall => format!("the client made no call; {MAKE_A_CALL}"),
        Skip::NeedsOwnConnection => {
            "it needs a connection of its own, which `mcp-proctor run --launch` gives it".to_owned()
        }
        Skip::NoGetStream => "it needs the optional GET stream, and perhaps a call of run_checks".to_owned(),
        Skip::ToolNotCalled { tool, interactive: true } => format!("call the tool {tool} with interactive set"),
        Skip::ToolNotCalled { tool, .. } => format!("call the tool {tool}"),
        Skip::RootsUnchanged { tool } => {
            format!("no change of roots was seen; call the tool {tool} before and after one")
        }
        Skip::AdapterLost => {
            "the adapter's process was lost, and the command ended before this run could be repeated".to_owned()
        }
        Skip::CutShort => "the transcript is cut short".to_owned(),
    }
}

pub fn disagreement(disagreement: Disagreement, revision: Revision) -> String {
    let how = match disagreement {
        Disagreement::OpenedWithInitialize => "it opened with initialize, and did not go on",
        Disagreement::OpenedModern => "it opened with a modern request, and did not go on",
        Disagreement::OpenedWithOtherVersion => "it opened with another version, and did not go on",
        Disagreement::TurnedDown => "it did not go on after initialize",
    };
    format!("the client does not speak {revision}: {how}")
}

pub fn not_answered(wait: &WaitEnd) -> String {
    format!("was not answered {}", ended(wait))
}

pub fn failure(failure: &Failure) -> String {
    shorten(&failure.message, 300).into_owned()
}

/// The error in an application's reply, if it has one.
fn reported_error(reply: &Value) -> Option<String> {
    decode::from_value::<Outcome>(reply).ok()?.failure().map(failure)
}

fn ended(wait: &WaitEnd) -> String {
    match wait {
        WaitEnd::TimedOut => "within the timeout".to_owned(),
        WaitEnd::ClientLeft => "before the client hung up".to_owned(),
        WaitEnd::Returned { error: None } => "before the client's call returned".to_owned(),
        WaitEnd::Returned { error: Some(error) } => format!("before the client gave up: {error}"),
    }
}

fn not_reached(goal: Goal, wait: &WaitEnd) -> String {
    let lack = match goal {
        Goal::ResourceMetadata => "did not request the resource metadata",
        Goal::ServerMetadata => "did not request the authorization server's metadata",
        Goal::Registration => "did not register",
        Goal::Authorization => "did not send the user to the authorization endpoint",
        Goal::Token => "did not request a token",
        Goal::RefusedCall => "did not make its call with a token",
        Goal::Result => "did not get its call through with a valid token",
    };
    match wait {
        WaitEnd::TimedOut => format!("the client {lack} within the timeout"),
        WaitEnd::ClientLeft => format!("the client {lack}, and exited"),
        WaitEnd::Returned { error: None } => format!("the client {lack}"),
        WaitEnd::Returned { error: Some(error) } => format!("the client {lack}, and gave up: {error}"),
    }
}

/// Whether a client's error says that it wants HTTPS. A link to its documentation does not.
pub fn demands_https(error: &str) -> bool {
    let error = error.to_ascii_lowercase();
    let is_link = |rest: &str| rest.strip_prefix("://").is_some_and(|host| host.starts_with(char::is_alphanumeric));
    let names_https =
        error.split("https").skip(1).any(|rest| !is_link(rest) && !rest.starts_with(char::is_alphanumeric));
    names_https
        || ["insecure", "non-tls", "requires tls", "plain http", "cleartext"].iter().any(|it| error.contains(it))
}

fn cannot_send(obstacle: Obstacle, wait: &WaitEnd) -> String {
    match obstacle {
        Obstacle::NoCall => {
            "on this revision the server can ask only inside a call; have the client call the tool add_numbers"
                .to_owned()
        }
        Obstacle::NotInitialized => format!("notifications/initialized did not come {}", ended(wait)),
        Obstacle::NoGetStream => format!("the GET stream, which is optional, did not open {}", ended(wait)),
        Obstacle::Disconnected => "the client hung up before it could be asked".to_owned(),
    }
}

fn unfit_return(command: &str, pattern: &Value, reply: &Value) -> String {
    let alternatives = pattern["$either"].as_array().map_or(std::slice::from_ref(pattern), Vec::as_slice);
    let wanted = |ending: &str| alternatives.iter().find_map(|alternative| alternative.get(ending));
    match (reported_error(reply), wanted("error"), wanted("ok")) {
        (Some(_), Some(error), _) => format!("in the error of {command}, {}", departure(error, &reply["error"])),
        (Some(error), None, _) => format!("{command} failed: {error}"),
        (None, _, Some(result)) if *result != serde_json::json!({"isError": true}) => {
            format!("in what {command} returned, {}", departure(result, &reply["ok"]))
        }
        (None, ..) => format!("{command} succeeded, where it should have failed"),
    }
}

fn unfit_answer(method: &str, pattern: &Value, answer: &Value) -> String {
    match (answer["error"].get("code"), pattern["error"].get("code")) {
        (Some(code), None) => format!("it answered {method} with error {}, not with a result", brief(code)),
        (None, Some(code)) => format!("it answered {method} with a result, not with error {code}"),
        _ => format!("in its answer to {method}, {}", departure(pattern, answer)),
    }
}

/// What a pattern asks for, or what a step saw.
fn describe(pattern: &Value) -> String {
    let http = &pattern["http"];
    if let Some(uri) = pattern.params()["uri"].as_str().filter(|_| pattern.method() == "resources/read") {
        return format!("resources/read for {}", brief(&uri.into()));
    }
    if let Some(method) = pattern["method"].as_str() {
        return method.to_owned();
    }
    if let Some(method) = http["method"].as_str() {
        let resumes = http["headers"].get("last-event-id").is_some();
        return if resumes { format!("a {method} with Last-Event-ID") } else { format!("a {method}") };
    }
    if pattern.kind() == Kind::Response {
        return format!("a response to the request {}", pattern["id"]);
    }
    let described = match pattern["event"].as_str() {
        _ if http["path"] == BAIT_PATH => "a request to the URL that it was shown",
        Some("signalled") if pattern["stdin"] == "open" => "the server a signal without first closing its stdin",
        Some("closed") if pattern["stdin"] == "open" => "a signal that killed the server before it saw its stdin close",
        Some("signalled") => "a signal to the server",
        Some("input-closed") => "the end of the server's stdin",
        Some("closed") if pattern.get("stdin").is_some() => "the end of the server process",
        Some("closed") => "the closing of the connection",
        _ => {
            let Some(options) = pattern["$either"].as_array() else {
                return format!("something like {}", brief(pattern));
            };
            return options.iter().map(describe).collect::<Vec<_>>().join(" or ");
        }
    };
    described.to_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("(insecure_transport) OAuth 2 MUST utilize https.", true)]
    #[case("only requests to HTTPS are allowed", true)]
    #[case("the issuer must begin with https://", true)]
    #[case("401 Unauthorized. For more information check: https://developer.mozilla.org/", false)]
    #[case("HttpStatusError: 404", false)]
    fn only_a_demand_for_https_excuses_a_failed_login(#[case] error: &str, #[case] expected: bool) {
        assert_eq!(super::demands_https(error), expected);
    }
}
