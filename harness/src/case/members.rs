//! Finds names in a case that no message can have. A pattern with one would silently never fit.

use serde_json::Value;

use super::{Do, Step, Verb};
use crate::{pattern, services::mcp::answers, text::suggestion};

/// The members of all that `expect` and `forbid` see, and that a reference can start with.
const MEMBERS: [&str; 9] = ["jsonrpc", "id", "method", "params", "result", "error", "http", "event", "stdin"];
const HTTP_MEMBERS: [&str; 4] = ["method", "path", "query", "headers"];
const EVENTS: [&str; 4] = ["spawned", "input-closed", "signalled", "closed"];

/// What a client may add to the params that its application gives it.
const ADDED_PARAMS: [&str; 5] = ["_meta", "inputResponses", "requestState", "cursor", "task"];

/// Checks the members and the event that a pattern of `expect` or `forbid` names.
pub fn check_observed(pattern: &Value) -> Result<(), String> {
    for alternative in alternatives(pattern) {
        check_keys(alternative, &MEMBERS, "a message")?;
        for http in alternatives(&alternative["http"]) {
            check_keys(http, &HTTP_MEMBERS, "`http`")?;
            let mut names = alternatives(&http["headers"]).into_iter().flat_map(keys);
            if let Some(name) = names.find(|name| *name != name.to_ascii_lowercase()) {
                return Err(format!("write the header `{name}` in lower case"));
            }
        }
        let mut events = alternatives(&alternative["event"]).into_iter().filter_map(Value::as_str);
        if let Some(event) = events.find(|event| !event.starts_with('$') && !EVENTS.contains(event)) {
            return Err(format!("there is no event `{event}`{}", hint(event, &EVENTS)));
        }
    }
    Ok(())
}

/// Checks the members that the `answer` of an `ask` demands.
pub fn check_answer(pattern: &Value) -> Result<(), String> {
    check_demanded(pattern, &["result", "error", "id", "jsonrpc", "http"], "an answer")
}

/// Checks the members that the `returns` of an `await` demands.
pub fn check_returns(pattern: &Value) -> Result<(), String> {
    check_demanded(pattern, &["ok", "error"], "what a `do` returns")
}

fn check_demanded(pattern: &Value, known: &[&str], owner: &str) -> Result<(), String> {
    let mut demanded = keys(pattern).filter(|key| !pattern::matches(&pattern[key], None));
    demanded.try_for_each(|key| check_key(key, known, owner))
}

/// Whether no object fits `pattern`, because it rules out every object or demands one of no alternatives.
pub fn can_never_fit(pattern: &Value) -> bool {
    fn has_no_alternative(pattern: &Value) -> bool {
        pattern["$either"].as_array().is_some_and(Vec::is_empty)
            || keys(pattern).any(|key| has_no_alternative(&pattern[key]))
    }
    pattern["$not"].as_object().is_some_and(serde_json::Map::is_empty) || has_no_alternative(pattern)
}

/// The messages of a batch, or else the one message.
pub fn each(sent: &Value) -> impl Iterator<Item = &Value> {
    sent.as_array().map_or(std::slice::from_ref(sent), Vec::as_slice).iter()
}

/// Checks each reference in `value`, such as `$call.id`, against the earlier step that it names.
pub fn check_references(value: &Value, earlier: &[Step]) -> Result<(), String> {
    for reference in pattern::references(value) {
        let path: Vec<_> = reference[1..].split('.').collect();
        if let Some(named) = earlier.iter().rfind(|step| step.name.as_deref() == Some(path[0])) {
            check_path(&path[1..], named).map_err(|cause| format!("in `{reference}`, {cause}"))?;
            continue;
        }
        // In a message to be sent, a string such as `$5.00` may be meant as it is.
        let close = suggestion(path[0], earlier.iter().filter_map(|step| step.name.as_deref()));
        if !close.is_empty() {
            return Err(format!("in `{reference}`, no earlier step has `as: {}`{close}", path[0]));
        }
    }
    Ok(())
}

fn check_path(path: &[&str], named: &Step) -> Result<(), String> {
    match path {
        ["http", member, ..] => check_key(member, &HTTP_MEMBERS, "`http`"),
        ["params", member, ..] => {
            let Some(params) = params_of(named) else { return Ok(()) };
            check_key(member, &keys(&params).chain(ADDED_PARAMS).collect::<Vec<_>>(), "that request's `params`")
        }
        [member, ..] => check_key(member, &MEMBERS, "a message"),
        [] => Ok(()),
    }
}

/// The params of the request that a step has the application make.
fn params_of(step: &Step) -> Option<Value> {
    match &step.verb {
        Verb::Do(Do::Call) => Some(answers::call_params("tools/call")),
        Verb::Do(Do::Request(request)) if request.params.is_null() => Some(answers::call_params(&request.method)),
        Verb::Do(Do::Request(request)) => Some(request.params.clone()),
        _ => None,
    }
}

/// A pattern, and those that its operators hold for the same value.
fn alternatives(pattern: &Value) -> Vec<&Value> {
    let listed = ["$either", "$all"].into_iter().filter_map(|operator| pattern[operator].as_array()).flatten();
    let mut all = vec![pattern];
    all.extend(listed.chain(pattern.get("$not")).flat_map(alternatives));
    all
}

/// The keys of a pattern that are no operators.
fn keys(pattern: &Value) -> impl Iterator<Item = &str> {
    pattern
        .as_object()
        .into_iter()
        .flat_map(|members| members.keys())
        .map(String::as_str)
        .filter(|key| !key.starts_with('$'))
}

/// Refuses only keys that look like a typo of a known one. A case may well ask about a member that MCP does not define.
fn check_keys(pattern: &Value, known: &[&str], owner: &str) -> Result<(), String> {
    let is_typo = |key: &&str| !suggestion(key, known.iter().copied()).is_empty();
    keys(pattern).filter(is_typo).try_for_each(|key| check_key(key, known, owner))
}

fn check_key(key: &str, known: &[&str], owner: &str) -> Result<(), String> {
    if known.contains(&key) {
        return Ok(());
    }
    Err(format!("{owner} has no member `{key}`{}", hint(key, known)))
}

fn hint(typed: &str, known: &[&str]) -> String {
    let close = suggestion(typed, known.iter().copied());
    if close.is_empty() { format!("; there are {}", known.join(", ")) } else { close }
}
