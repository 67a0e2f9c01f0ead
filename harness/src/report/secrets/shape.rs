//! Leaves only the shape of what users and tools said: `{"query":"<string>","limit":"<number>"}`.

use super::{
    Edits,
    roles::{self, Role},
    runs::pieces,
    scan::{self, Kind, Piece},
};
use crate::outcome::{Finding, HttpPart, Line, Run};

/// Begins a line about another client than the first.
const OTHER_CLIENT: &str = "(other client) ";

/// Keeps the protocol, the roots, and the value that each finding is about.
pub fn keep_only_shape(run: &mut Run) {
    for line in &mut run.conversation {
        shape_line(line, &run.findings);
    }
    for text in run.findings.iter_mut().map(|finding| &mut finding.message).chain(&mut run.reason) {
        let edits = in_prose(text);
        scan::replace_in(text, edits);
    }
    for evidence in run.findings.iter_mut().filter_map(|finding| finding.evidence.as_mut()) {
        // A finding that marks an object is about a member that it lacks, and not about all that it holds.
        let marks_one_value = !evidence.marked.starts_with(['{', '[']);
        let mut find = |text: &str| if scan::is_json_like(text.as_bytes()) { in_message(text) } else { in_prose(text) };
        for (index, (text, edits)) in pieces(evidence, &mut find).into_iter().enumerate() {
            if index != 1 || !marks_one_value {
                scan::replace_in(text, edits);
            }
        }
    }
}

/// Where the message begins in the text of a line.
pub(super) fn start_of_message(text: &str) -> usize {
    if text.starts_with(OTHER_CLIENT) { OTHER_CLIENT.len() } else { 0 }
}

fn shape_line(line: &mut Line, findings: &[Finding]) {
    // OAuth's bodies have nothing that a user said.
    if line.party.is_some() {
        return;
    }
    for text in line.raw.iter_mut().chain([&mut line.text]) {
        let mut message = text.split_off(start_of_message(text));
        let edits = match scan::is_json_like(message.as_bytes()) {
            true => in_message(&message),
            false if line.is_frame && !message.trim().is_empty() => vec![(0..message.len(), "<text>".to_owned())],
            false => in_prose(&message),
        };
        scan::replace_in(&mut message, edits);
        *text += &message;
    }
    line.raw.take_if(|raw| *raw == line.text);
    for (name, value) in line.http.iter_mut().flat_map(|head| &mut head.headers) {
        let is_about_it = |finding: &Finding| {
            finding.seq == Some(line.seq) && matches!(&finding.http, Some(HttpPart::Header(own)) if own == name)
        };
        if roles::in_header(name, value.as_bytes()) == Role::Content && !findings.iter().any(is_about_it) {
            "<string>".clone_into(value);
        }
    }
}

fn in_message(text: &str) -> Edits {
    let mut edits = Edits::new();
    scan::all_values(text.as_bytes(), &mut |piece| {
        let written = &text.as_bytes()[piece.range.clone()];
        let is_content = match piece.kind {
            Kind::String => roles::in_message(piece.keys, written) >= Role::Opaque,
            _ => roles::is_free_form(piece.keys),
        };
        edits.extend(shape_of(&piece, written, is_content).map(|shape| (piece.range, shape.to_owned())));
    });
    edits
}

/// A sentence may quote a whole message, or some object out of one, such as a call's arguments.
fn in_prose(text: &str) -> Edits {
    let mut edits = Edits::new();
    let mut position = 0;
    while let Some(offset) = text.get(position..).and_then(|rest| rest.find("{\"")) {
        let start = position + offset;
        let quoted = &text[start..];
        let mut found = Edits::new();
        let length = scan::first_value(quoted.as_bytes(), &mut |piece| {
            let written = &quoted.as_bytes()[piece.range.clone()];
            found.extend(shape_of(&piece, written, true).map(|shape| (piece.range, shape.to_owned())));
        });
        if quoted.starts_with("{\"jsonrpc\"") || quoted.starts_with("{\"method\"") {
            found = in_message(&quoted[..length]);
        }
        edits.extend(found.into_iter().map(|(range, shape)| (start + range.start..start + range.end, shape)));
        position = start + length;
    }
    edits
}

/// What stands in the place of a piece, unless it stays.
fn shape_of(piece: &Piece, written: &[u8], is_content: bool) -> Option<&'static str> {
    match piece.kind {
        Kind::String if is_content && piece.is_cut_off => Some("<string>…"),
        Kind::String if is_content && !written.is_empty() => Some("<string>"),
        Kind::Number if is_content => Some("\"<number>\""),
        Kind::Literal if is_content && matches!(written, b"true" | b"false") => Some("\"<boolean>\""),
        // What other languages write for a value shows why the message is not JSON.
        Kind::Garbage if !matches!(written, b"NaN" | b"Infinity" | b"undefined" | b"None" | b"True" | b"False") => {
            Some("<text>")
        }
        Kind::Key | Kind::String | Kind::Number | Kind::Literal | Kind::Garbage => None,
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        r#"{"id":7,"method":"tools/call","params":{"name":"find","arguments":{"name":"Ada","id":1,"all":true}}}"#,
        r#"{"id":7,"method":"tools/call","params":{"name":"find","arguments":{"name":"<string>","id":"<number>","all":"<boolean>"}}}"#
    )]
    #[case(
        r#"{"result":{"content":[{"type":"text","text":"Dear…"#,
        r#"{"result":{"content":[{"type":"text","text":"<string>…"#
    )]
    #[case(
        r#"{"result":{"action":"accept","content":{"type":"diabetes"}}}"#,
        r#"{"result":{"action":"accept","content":{"type":"<string>"}}}"#
    )]
    #[case(
        r#"{"result":{"roots":[{"uri":"file:///a","name":"A"}],"_meta":{"status":"x"}},"error":{"code":-1,"message":"No"}}"#,
        r#"{"result":{"roots":[{"uri":"file:///a","name":"A"}],"_meta":{"status":"<string>"}},"error":{"code":-1,"message":"<string>"}}"#
    )]
    #[case("{'a': 'private', 'b': None}", "{<text>: <text>, <text>: None}")]
    fn a_message_keeps_the_protocol_and_its_roots(#[case] message: &str, #[case] expected: &str) {
        let mut text = message.to_owned();
        scan::replace_in(&mut text, in_message(message));
        assert_eq!(text, expected);
    }

    #[test]
    fn a_sentence_keeps_the_shape_of_what_it_quotes() {
        let mut text = r#"it differs from "find" with {"id":"Ada"}, "twice""#.to_owned();
        let edits = in_prose(&text);
        scan::replace_in(&mut text, edits);
        assert_eq!(text, r#"it differs from "find" with {"id":"<string>"}, "twice""#);
    }
}
