use rstest::rstest;
use serde_json::{Value, json};

use super::{Schemas, Subject, embedded, formats};
use crate::protocol::{
    Revision::{self, *},
    Side::{Client, Server},
};

const ROOTS: Subject<'_> = Subject::Result(Client, "roots/list");
const SAMPLE: Subject<'_> = Subject::Result(Client, "sampling/createMessage");
const ELICIT: Subject<'_> = Subject::Result(Client, "elicitation/create");
const CALL: Subject<'_> = Subject::Result(Server, "tools/call");

fn violations(schemas: &Schemas, revision: Revision, subject: Subject<'_>, value: &Value) -> Vec<String> {
    let violations = schemas.check(revision, subject, value).expect("the subject is defined");
    violations.iter().map(|found| format!("{} {}", found.pointer, found.message)).collect()
}

fn sample(content: Value) -> Value {
    json!({ "role": "assistant", "model": "m", "content": content })
}

#[test]
fn every_embedded_message_type_compiles() {
    for revision in Revision::ALL {
        assert_eq!(embedded::catalog(revision).verify(), Ok(()), "{revision}");
    }
}

#[test]
fn schemas_can_be_shared_between_threads() {
    fn shareable(_: impl Send + Sync) {}
    shareable(Schemas::embedded());
}

#[rstest]
#[case(V2025_11_25, Subject::Request(Server, "roots/list"), true)]
#[case(V2025_11_25, Subject::Request(Client, "roots/list"), false)]
#[case(V2025_11_25, Subject::Notification(Client, "ping"), false)]
#[case(V2025_11_25, Subject::Request(Client, "no/such"), false)]
#[case(V2025_03_26, ELICIT, false)]
#[case(V2026_07_28, Subject::Request(Server, "roots/list"), false)]
#[case(V2026_07_28, ROOTS, true)]
#[case(V2026_07_28, Subject::Notification(Client, "notifications/progress"), false)]
#[case(V2026_07_28, Subject::Notification(Server, "notifications/progress"), true)]
fn subjects_depend_on_revision_and_direction(
    #[case] revision: Revision,
    #[case] subject: Subject<'_>,
    #[case] defined: bool,
) {
    let schemas = Schemas::embedded();
    assert_eq!(schemas.defines(revision, subject), defined);
    assert_eq!(schemas.check(revision, subject, &json!({})).is_some(), defined);
}

#[rstest]
#[case::unknown_members(V2025_11_25, ROOTS, json!({ "roots": [], "extra": null }), &[])]
#[case::not_an_object(V2025_11_25, ROOTS, json!([]), &[" must be an object, not an array"])]
#[case::missing_and_null(V2025_11_25, ROOTS, json!({ "roots": [{ "name": null }] }),
    &["/roots/0/uri is missing", "/roots/0/name must be a string, not null"])]
#[case::before_a_member_exists(V2025_03_26, ROOTS, json!({ "roots": [{ "uri": "file:///", "_meta": 1 }] }), &[])]
#[case::once_it_exists(V2025_06_18, ROOTS, json!({ "roots": [{ "uri": "file:///", "_meta": 1 }] }),
    &["/roots/0/_meta must be an object, not 1"])]
#[case::choice(V2025_06_18, ELICIT, json!({ "action": "ok" }),
    &[r#"/action must be one of "accept", "decline", "cancel", not "ok""#])]
#[case::union_of_types(V2025_11_25, ELICIT, json!({ "action": "accept", "content": { "a/b": null } }),
    &["/content/a~1b must be a string, a number, a boolean or an array, not null"])]
#[case::selected_branch(V2025_11_25, SAMPLE, sample(json!([{ "type": "image", "data": "AA==" }])),
    &["/content/0/mimeType is missing"])]
#[case::no_discriminator(V2025_11_25, SAMPLE, sample(json!({ "text": "" })), &["/content/type is missing"])]
#[case::unknown_discriminator(V2024_11_05, SAMPLE, sample(json!({ "type": "audio" })),
    &[r#"/content/type must be one of "text", "image", not "audio""#])]
#[case::range(V2024_11_05, SAMPLE, sample(json!({ "type": "text", "text": "", "annotations": { "priority": 2 } })),
    &["/content/annotations/priority must be at most 1, not 2"])]
#[case::envelope(V2024_11_05, Subject::Request(Client, "ping"), json!({ "jsonrpc": 2, "id": 1.5, "method": "ping" }),
    &[r#"/jsonrpc must be "2.0", not 2"#, "/id must be a string or an integer, not 1.5"])]
#[case::input_required(V2026_07_28, CALL,
    json!({ "resultType": "input_required", "inputRequests": { "q": { "method": "elicitation/create" } } }),
    &["/inputRequests/q/params is missing"])]
#[case::complete(V2026_07_28, CALL, json!({ "resultType": "complete" }), &["/content is missing"])]
#[case::task(V2025_11_25, CALL,
    json!({ "task": { "taskId": "t", "status": "working", "createdAt": "", "lastUpdatedAt": "" } }),
    &["/task/ttl is missing"])]
#[case::fractional_answer(V2025_06_18, ELICIT, json!({ "action": "accept", "content": { "n": 0.5 } }), &[])]
#[case::unreadable_id(V2024_11_05, Subject::Error,
    json!({ "jsonrpc": "2.0", "id": null, "error": { "code": -32700, "message": "" } }), &[])]
#[case::cancel_needs_id(V2025_11_25, Subject::Notification(Client, "notifications/cancelled"),
    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": {} }),
    &["/params/requestId is missing"])]
fn violations_name_the_place_and_the_fault(
    #[case] revision: Revision,
    #[case] subject: Subject<'_>,
    #[case] value: Value,
    #[case] expected: &[&str],
) {
    assert_eq!(violations(&Schemas::embedded(), revision, subject, &value), expected);
}

#[test]
fn long_values_are_cut_and_control_characters_escaped() {
    let value = json!({ "roots": format!("\u{1b}{}", "é".repeat(100_000)) });
    let expected = format!("/roots must be an array, not \"\\u{{1b}}{}…\"", "é".repeat(54));
    assert_eq!(violations(&Schemas::embedded(), V2025_11_25, ROOTS, &value), [expected]);
}

#[test]
fn format_violations_are_marked_and_never_crowd_out_others() {
    let mut roots = vec![json!({ "uri": "file:///a b" }); 50];
    roots.push(json!({ "uri": 7 }));
    let found = Schemas::embedded().check(V2025_11_25, ROOTS, &json!({ "roots": roots })).unwrap();
    assert_eq!(found.len(), 20);
    assert_eq!(found[0].message, r#"must be a URI, not "file:///a b""#);
    assert!(found[0].format);
    assert_eq!((found[19].pointer.as_str(), found[19].format), ("/roots/50/uri", false));
}

#[test]
fn base64_may_leave_out_its_padding() {
    for valid in ["", "AA==", "AA", "AAA=", "a+/9"] {
        assert!(formats::is_base64(valid), "{valid}");
    }
    for invalid in ["A", "AA=", "====", "A=AA", "a-_9", "AA\nA"] {
        assert!(!formats::is_base64(invalid), "{invalid}");
    }
}

/// The least that passes for a published schema, with `result` as the result of `ping`.
fn document(result: Value) -> Value {
    let message = |method| json!({ "properties": { "method": { "const": method } } });
    json!({ "definitions": {
        "JSONRPCRequest": {}, "JSONRPCNotification": {}, "JSONRPCError": {},
        "ClientRequest": message("ping"), "ClientNotification": message("a"),
        "ServerRequest": message("ping"), "ServerNotification": message("b"),
        "EmptyResult": result,
    } })
}

#[test]
fn a_published_document_replaces_only_its_revision() {
    let result = json!({ "properties": { "a": { "minLength": 2 }, "next": { "$ref": "#/definitions/EmptyResult" } } });
    let schemas = Schemas::published(vec![(V2025_06_18, document(result))]).unwrap();
    let pong = Subject::Result(Client, "ping");
    let value = json!({ "next": { "a": "x" } });
    assert_eq!(violations(&schemas, V2025_06_18, pong, &value), ["/next/a does not match the schema"]);
    assert!(!schemas.defines(V2025_06_18, ROOTS));
    assert!(schemas.defines(V2025_11_25, ROOTS));
}

#[rstest]
#[case(json!(42), "neither `$defs` nor `definitions`")]
#[case(json!({ "$defs": {} }), "does not define ClientRequest")]
#[case(json!({ "$defs": { "ClientRequest": 1 } }), "ClientRequest names no method")]
#[case(document(json!({ "$ref": "#/definitions/Gone" })), "does not define Gone")]
#[case(document(json!({ "type": 5 })), "EmptyResult/type")]
fn other_documents_are_refused(#[case] document: Value, #[case] cause: &str) {
    let error = Schemas::published(vec![(V2025_06_18, document)]).err().unwrap();
    assert!(error.contains("2025-06-18") && error.contains(cause), "{error}");
}
