//! `_meta`: its keys, and what every request carries in it from 2026-07-28.

use serde_json::Map;

use super::prelude::*;

const META: &str = "basic/index#meta";
const WITH_KEY_RULES: Revisions = Revisions::since(V2025_06_18);

pub fn rules() -> Vec<Rule> {
    vec![
        must("meta/protocol-version-on-every-request", MODERN, META)
            .says("Every request's `_meta` names its protocol version.")
            .check(Shape(|place| {
                place.under_meta("protocolVersion")
                    || is_whole_meta(place) && !place.method.starts_with("notifications/")
            })),
        must("meta/is-object", ALL, "schema#Result")
            .says("`_meta` is an object or left out.")
            .check(Shape(|place| place.pointer == if place.in_answer { "/_meta" } else { "/params/_meta" })),
        must("meta/capabilities-on-every-request", MODERN, META)
            .says("Every request's `_meta` has the client's capabilities, even if there are none.")
            .check(Shape(|place| {
                place.under_meta("clientCapabilities") && place.pointer.ends_with("clientCapabilities")
            })),
        should("meta/client-info-on-every-request", MODERN, META)
            .says("Every request's `_meta` names the client, unless it was configured not to.")
            .check(OnRequest(|request, _| {
                (!request.meta().as_object()?.contains_key(CLIENT_INFO_KEY))
                    .then(|| breach(format!("the request has no {CLIENT_INFO_KEY}")).at("/params/_meta"))
            })),
        must("meta/client-info-shape", MODERN, "schema#RequestMetaObject")
            .says("The client's info has a string `name` and a string `version`.")
            .check(Shape(|place| place.under_meta("clientInfo"))),
        must("meta/log-level-value", MODERN, "schema#RequestMetaObject")
            .says("A log level in `_meta` is one of the defined levels.")
            .check(Shape(|place| place.under_meta("logLevel"))),
        must("meta/prefix-format", WITH_KEY_RULES, META)
            .says("The prefix of a `_meta` key is labels joined by dots, and ends with the key's only slash.")
            .check(OnMeta(|meta, _| {
                key_where(meta, "has a prefix that is not labels joined by dots", |prefix, _| {
                    prefix.is_some_and(|prefix| !is_dotted(prefix))
                })
            })),
        must("meta/label-format", WITH_KEY_RULES, META)
            .says(
                "A label in a prefix begins with a letter, ends with a letter or digit, and has only those and \
                 hyphens.",
            )
            .check(OnMeta(|meta, _| {
                key_where(meta, "has an invalid label in its prefix", |prefix, _| {
                    prefix.is_some_and(|prefix| is_dotted(prefix) && !prefix.split('.').all(is_label))
                })
            })),
        must("meta/name-format", WITH_KEY_RULES, META)
            .says(
                "The name in a `_meta` key begins and ends with a letter or digit, and has only those, `-`, `_` and \
                 `.`.",
            )
            .check(OnMeta(|meta, _| key_where(meta, "has an invalid name", |_, name| !is_name(name)))),
        should("meta/reserved-prefix", Revisions::since(V2025_11_25), META)
            .also(should("meta/reserved-prefix-2025-06", Revisions::only(V2025_06_18), META))
            .says("A client's own `_meta` keys do not use a prefix that is reserved for MCP.")
            .check(OnMeta(|meta, context| {
                key_where(meta, "has a prefix that is reserved for MCP", |prefix, _| {
                    // Official extensions keep adding keys under the specification's own prefix.
                    let Some(prefix) = prefix.filter(|prefix| *prefix != "io.modelcontextprotocol") else {
                        return false;
                    };
                    let reserved = |label: &str| matches!(label, "mcp" | "modelcontextprotocol");
                    match context.revision {
                        V2025_06_18 => prefix.rsplit('.').skip(1).any(reserved),
                        _ => prefix.split('.').nth(1).is_some_and(reserved),
                    }
                })
            })),
        must("meta/trace-context-format", MODERN, META)
            .says("`traceparent`, `tracestate` and `baggage` are in their W3C formats.")
            .check(OnMeta(|meta, _| {
                let formats = [
                    ("traceparent", is_traceparent as fn(&str) -> bool),
                    ("tracestate", is_pairs),
                    ("baggage", is_pairs),
                ];
                let (key, _) = formats
                    .iter()
                    .find(|(key, fits)| meta.get(*key).is_some_and(|value| !value.as_str().is_some_and(fits)))?;
                Some(breach(format!("{key} is not in its W3C format")).at(json::pointer_step(key)))
            })),
    ]
}

/// Without `params` or their `_meta`, a request names no version.
fn is_whole_meta(place: &Place) -> bool {
    !place.in_answer && matches!(place.pointer, "/params" | "/params/_meta")
}

fn split(key: &str) -> (Option<&str>, &str) {
    key.rsplit_once('/').map_or((None, key), |(prefix, name)| (Some(prefix), name))
}

fn key_where(meta: &Map<String, Value>, fault: &str, is_wrong: impl Fn(Option<&str>, &str) -> bool) -> Option<Breach> {
    let key = meta
        .keys()
        .filter(|key| ![VERSION_KEY, CAPABILITIES_KEY, CLIENT_INFO_KEY].contains(&key.as_str()))
        .find(|key| {
            let (prefix, name) = split(key);
            is_wrong(prefix, name)
        })?;
    Some(breach(format!("the _meta key {} {fault}", brief(&key.as_str().into()))).at(json::pointer_step(key)))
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
