//! `_meta`: its keys, and what every request carries in it from 2026-07-28.

use serde_json::Map;

use super::prelude::*;

const META: &str = "basic/index#_meta";
const WITH_KEY_RULES: Revisions = Revisions::since(V2025_06_18);

const LOG_LEVEL_KEY: &str = "io.modelcontextprotocol/logLevel";

pub fn area() -> Area {
    Area::new([
        must("meta/protocol-version-on-every-request", MODERN, META)
            .says("The client puts `io.modelcontextprotocol/protocolVersion` in the `_meta` of every request.")
            .check(Shape { covers: lacks_version, is_present: |message| message.has_meta(VERSION_KEY) }),
        must("meta/is-object", ALL, "schema#Result")
            .says("The client sends `_meta` as an object, or leaves it out.")
            .check(Shape { covers: is_meta_itself, is_present: has_meta }),
        must("meta/capabilities-on-every-request", MODERN, META)
            .says(
                "The client puts `io.modelcontextprotocol/clientCapabilities` in the `_meta` of every request, even \
                 if it is empty.",
            )
            .check(Shape {
                covers: |place| place.under_meta("clientCapabilities") && place.pointer.ends_with("clientCapabilities"),
                is_present: |message| message.has_meta(CAPABILITIES_KEY),
            }),
        should("meta/client-info-on-every-request", MODERN, META)
            .says(
                "The client puts `io.modelcontextprotocol/clientInfo` in the `_meta` of every request, unless it is \
                 configured not to.",
            )
            .check(OnRequest(has_client_info)),
        must("meta/client-info-shape", MODERN, "schema#RequestMetaObject")
            .says("The client's `io.modelcontextprotocol/clientInfo` has a string `name` and a string `version`.")
            .check(Shape {
                covers: |place| place.under_meta("clientInfo"),
                is_present: |message| message.has_meta(CLIENT_INFO_KEY),
            }),
        must("meta/log-level-value", MODERN, "schema#RequestMetaObject")
            .says(
                "The client's `io.modelcontextprotocol/logLevel` is one of the eight levels from `debug` to \
                 `emergency`.",
            )
            .check(Shape {
                covers: |place| place.under_meta("logLevel"),
                is_present: |message| message.has_meta(LOG_LEVEL_KEY),
            }),
        interoperability(
            "meta/application-keys-sent",
            ALL,
            META,
            "Traces and other extensions that use `_meta` break.",
        )
        .says("The client sends the keys that the application has put into a request's `_meta`, beside its own.")
        .check(ByStep)
        .since(3),
        must("meta/prefix-format", WITH_KEY_RULES, META)
            .says(
                "If a `_meta` key from the client has a prefix, that is labels joined by dots and then one slash, as \
                 in `com.example/name`.",
            )
            .check(OnMeta(prefix_format)),
        must("meta/label-format", WITH_KEY_RULES, META)
            .says(
                "In the prefix of a `_meta` key from the client, each label begins with a letter, ends with a letter \
                 or digit, and has only letters, digits and hyphens.",
            )
            .check(OnMeta(label_format)),
        must("meta/name-format", WITH_KEY_RULES, META)
            .says(
                "After its prefix, a `_meta` key from the client begins and ends with a letter or digit, and has only \
                 letters, digits, `-`, `_` and `.`.",
            )
            .check(OnMeta(name_format)),
        interoperability(
            "meta/reserved-prefix",
            Revisions::since(V2025_11_25),
            META,
            "A later revision may give the same key another meaning.",
        )
        .also(interoperability(
            "meta/reserved-prefix-2025-06",
            Revisions::only(V2025_06_18),
            META,
            "A later revision may give the same key another meaning.",
        ))
        .says(
            "The client's own `_meta` keys have no prefix that MCP reserves, such as one with `mcp` or \
             `modelcontextprotocol` in it.",
        )
        .check(OnMeta(no_reserved_prefix)),
        must("meta/trace-context-format", MODERN, META)
            .says("The client sends `traceparent`, `tracestate` and `baggage` in `_meta` only in their W3C formats.")
            .check(OnMeta(trace_context_format)),
    ])
}

/// Without `params` or their `_meta`, a request names no version.
fn lacks_version(place: &Place) -> bool {
    let is_whole_meta = !place.in_answer && matches!(place.pointer, "/params" | "/params/_meta");
    place.under_meta("protocolVersion") || is_whole_meta && !place.method.starts_with("notifications/")
}

fn is_meta_itself(place: &Place) -> bool {
    place.pointer == if place.in_answer { "/_meta" } else { "/params/_meta" }
}

fn has_meta(validated: &Validated) -> bool {
    let holder = if validated.is_answer { validated.value } else { validated.value.params() };
    holder.get("_meta").is_some()
}

fn has_client_info(request: &Value, _: &Context) -> RuleOutcome {
    let Some(meta) = request.meta().as_object() else { return NotTriggered };
    require(meta.contains_key(CLIENT_INFO_KEY), || {
        breach(format!("the request has no {CLIENT_INFO_KEY}")).at("/params/_meta")
    })
}

fn prefix_format(meta: &Map<String, Value>, _: &Context) -> RuleOutcome {
    each_key(meta, "has a prefix that is not labels joined by dots", |key| Some(is_dotted(split(key).0?)))
}

fn label_format(meta: &Map<String, Value>, _: &Context) -> RuleOutcome {
    each_key(meta, "has an invalid label in its prefix", |key| {
        let prefix = split(key).0.filter(|prefix| is_dotted(prefix))?;
        Some(prefix.split('.').all(is_label))
    })
}

fn name_format(meta: &Map<String, Value>, _: &Context) -> RuleOutcome {
    each_key(meta, "has an invalid name", |key| Some(is_name(split(key).1)))
}

fn no_reserved_prefix(meta: &Map<String, Value>, context: &Context) -> RuleOutcome {
    each_key(meta, "has a prefix that is reserved for MCP", |key| {
        // Official extensions keep adding keys under the specification's own prefix.
        let prefix = split(key).0.filter(|prefix| *prefix != "io.modelcontextprotocol")?;
        let is_reserved = |label: &str| matches!(label, "mcp" | "modelcontextprotocol");
        Some(match context.revision {
            V2025_06_18 => !prefix.rsplit('.').skip(1).any(is_reserved),
            _ => !prefix.split('.').nth(1).is_some_and(is_reserved),
        })
    })
}

fn trace_context_format(meta: &Map<String, Value>, _: &Context) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for key in ["traceparent", "tracestate", "baggage"] {
        let Some(value) = meta.get(key) else { continue };
        let fits = if key == "traceparent" { is_traceparent } else { is_pairs };
        if !value.as_str().is_some_and(fits) {
            return Broken(breach(format!("{key} is not in its W3C format")).at(json::pointer_step(key)));
        }
        outcome = Kept;
    }
    outcome
}

/// Holds each key of the client's own choosing to `is_right`, which gives `None` for one that the rule is not about.
fn each_key(meta: &Map<String, Value>, fault: &str, is_right: impl Fn(&str) -> Option<bool>) -> RuleOutcome {
    let mut outcome = NotTriggered;
    for key in meta.keys().filter(|key| ![VERSION_KEY, CAPABILITIES_KEY, CLIENT_INFO_KEY].contains(&key.as_str())) {
        match is_right(key) {
            None => {}
            Some(true) => outcome = Kept,
            Some(false) => {
                let found = breach(format!("the _meta key {} {fault}", brief(&key.as_str().into())));
                return Broken(found.at(json::pointer_step(key)));
            }
        }
    }
    outcome
}

/// The prefix, if there is one, and the name.
fn split(key: &str) -> (Option<&str>, &str) {
    key.rsplit_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name))
}

pub fn is_prefixed_key(key: &str) -> bool {
    matches!(split(key), (Some(prefix), name) if prefix.split('.').all(is_label) && is_name(name))
}

fn is_dotted(prefix: &str) -> bool {
    !prefix.contains('/') && prefix.split('.').all(|label| !label.is_empty())
}

fn is_label(label: &str) -> bool {
    label.starts_with(|c: char| c.is_ascii_alphabetic()) && is_word(label, "-")
}

fn is_name(name: &str) -> bool {
    name.is_empty() || is_word(name, "-_.")
}

/// Letters and digits, with `inside` allowed between them.
fn is_word(word: &str, inside: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric();
    word.starts_with(plain) && word.ends_with(plain) && word.chars().all(|c| plain(c) || inside.contains(c))
}

fn is_traceparent(text: &str) -> bool {
    let fields: Vec<_> = text.split('-').collect();
    let hex = |(field, length): (&&str, usize)| {
        field.len() == length && field.bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'))
    };
    // Versions after 00 may add fields.
    (fields.len() == 4 || fields.len() > 4 && fields[0] != "00") && fields.iter().zip([2, 32, 16, 2]).all(hex)
}

fn is_pairs(text: &str) -> bool {
    let mut entries = text.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    entries.all(|entry| entry.split_once('=').is_some_and(|(key, _)| !key.is_empty()))
}
