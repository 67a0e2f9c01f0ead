//! Each kind of cause, from a fault of the reference client to the text that a user reads.

use rstest::rstest;

use super::*;
use crate::{
    reference::faults,
    simulation::{case, cells, play},
};

/// A run in which the fault breaks its rule, with that finding.
fn broken(fault: &str, rule: &str, id: &str) -> Option<(Run, Finding)> {
    let case = case(id);
    cells(&case).into_iter().rev().find_map(|cell| {
        let (run, _) = play(&case, cell, &[fault], 0);
        let finding = run.findings.iter().find(|finding| finding.rule == rule)?.clone();
        Some((run, finding))
    })
}

/// The finding of the first fault that this case shows, with `«»` around what is marked.
fn shown_in(case: &str) -> String {
    let fault = faults().into_iter().find(|fault| fault.case == case).unwrap_or_else(|| panic!("no fault for {case}"));
    let (run, finding) = broken(fault.name, fault.rule, case).unwrap();
    let mut text = finding.message.clone();
    for (label, sentence) in circumstances(&run, &finding) {
        text += &format!("\n{label} {sentence}");
    }
    for Row { label, text: Evidence { before, marked, after }, .. } in rows(&run, &finding) {
        let marked = if marked.is_empty() { marked } else { format!("«{marked}»") };
        text += &format!("\n{label} {}", crate::text::printable(&format!("{before}{marked}{after}")));
    }
    text
}

#[rstest]
#[case::line_ends("http/sse-crlf", &["setup the server ends the lines", r"server ← event: message\r\ndata: {", r"}\r\n\r\n"])]
#[case::data_lines("http/sse-multi-line", &[r",\ndata:"])]
#[case::cuts("stdio/split-writes", &[r"¦\x", "(¦ is where one write ended"])]
#[case::challenge("auth/challenge-among-others", &[r#"HTTP 401 www-authenticate: Basic realm="staff", Bearer"#, "(HTTP 404)"])]
#[case::member_of_metadata("auth/wider-resource", &["setup the case sets `resource`", r#"{"resource":"http://127.0.0.1:"#])]
#[case::missing_member("auth/no-pkce", &["metadata has no `code_challenge_methods_supported`"])]
#[case::parameter_of_callback("auth/iss-wrong", &["&iss=https://elsewhere.example"])]
#[case::parameter_of_request("auth/wider-resource", &["&…&«resource=http://127.0.0.1:"])]
#[case::definition_of_tool("tools/dialect-unknown", &[r#""outputSchema":{"$schema":"urn:example:dialect""#])]
#[case::definition_beside_a_member_of_that_name("tools/dialect-default", &["prefixItems"])]
#[case::redirect("http/redirect", &["HTTP 307 location: "])]
#[case::batch("jsonrpc/batch", &["server ← [{"])]
#[case::member_of_request("sampling/tools-undeclared", &[r#""tools":[{"name":"weather""#])]
#[case::offending_tool("http/invalid-param-header", &["where it should be left out", "x-mcp-header", "«"])]
#[case::header_of_response("http/media-type-json", &["server ← HTTP 200 content-type: "])]
#[case::body_that_is_no_message("http/error-page", &["and the body <"])]
fn a_finding_shows_its_cause(#[case] case: &str, #[case] parts: &[&str]) {
    let text = shown_in(case);
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
    assert!(!text.contains("{resource}") && !text.contains("{issuer}"), "{text}");
}

#[test]
fn the_lines_that_are_kept_give_the_same_excerpt() {
    for fault in faults().iter().step_by(12) {
        let Some((whole, finding)) =
            broken(fault.name, fault.rule, fault.case).filter(|(_, finding)| finding.verdict > Severity::Note)
        else {
            continue;
        };
        let mut short = whole.clone();
        keep_only_shown_lines(&mut short);
        assert_eq!(rows(&short, &finding), rows(&whole, &finding), "{}", fault.name);
    }
}

#[test]
fn a_long_list_keeps_the_item_that_is_named() {
    let tool =
        |index| serde_json::json!({"name": format!("t{index}"), "inputSchema": {"type": "object", "title": "A tool"}});
    let message =
        serde_json::json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": Value::from_iter((0..50).map(tool))}});
    let shown = abridge::json(&message.to_string(), &message, &Terms::only("t40"));
    assert_eq!(shown, format!(r#"{{"id":1,"result":{{"tools":[…,{},…]}}}}"#, tool(40)));
}

#[test]
fn a_message_keeps_the_name_of_its_server() {
    let message = r#"{"id":1,"result":{}}"#;
    let line = Line { raw: Some(message.into()), ..Line::new(1, Speaker::Server, format!("[files] {message}")) };
    assert_eq!(body(&line, &Terms::default()), line.text);
}

#[test]
fn a_cut_inside_a_character_shows_its_bytes() {
    let framing = crate::outcome::Framing { after: "\n".into(), length: 5, cuts: vec![2], ..Default::default() };
    assert_eq!(written("\"ï\"", &framing), "\"\\xc3¦\\xaf\"\n");
}
