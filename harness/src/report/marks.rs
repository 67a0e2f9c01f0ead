//! Finds what a finding is about in its line of the conversation: a value of the message, a header or the status.

use crate::outcome::{Evidence, Finding, HttpHead, HttpPart, Line, Run};

fn split(before: &str, marked: &str, after: &str) -> Evidence {
    Evidence { before: before.to_owned(), marked: marked.to_owned(), after: after.to_owned() }
}

/// The lines of a head, with `parts` marked. A header that is missing gets a line that says so.
pub fn head(head: &HttpHead, parts: &[&HttpPart]) -> Vec<Evidence> {
    let is_marked = |part: HttpPart| parts.contains(&&part);
    let mut lines = vec![match head.status {
        Some(status) if is_marked(HttpPart::Status) => split("HTTP ", &status.to_string(), ""),
        None if is_marked(HttpPart::Method) => split("", &head.method, &format!(" {}", head.path)),
        None if is_marked(HttpPart::Path) => split(&format!("{} ", head.method), &head.path, ""),
        _ => split(&head.first_line(), "", ""),
    }];
    for (name, value) in &head.headers {
        let line = format!("{name}: {value}");
        lines.push(if is_marked(HttpPart::Header(name.clone())) { split("", &line, "") } else { split(&line, "", "") });
    }
    for part in parts {
        if let HttpPart::Header(name) = part
            && !head.headers.contains_key(name)
        {
            lines.push(split("", &format!("(no {name} header)"), ""));
        }
    }
    lines
}

/// The line's text, split around the offending value if it shows that. Either may have been shortened.
pub fn body(text: &str, finding: &Finding) -> Option<Evidence> {
    let evidence = finding.evidence.as_ref()?;
    let before = evidence.before.trim_start_matches('…');
    let after = evidence.after.trim_end_matches('…');
    let start = text.find(&format!("{before}{}{after}", evidence.marked))? + before.len();
    Some(split(&text[..start], &evidence.marked, &text[start + evidence.marked.len()..]))
}

/// Whether the finding is about the line's head, and not about its message.
pub fn is_about_head(finding: &Finding, line: &Line) -> bool {
    finding.http.is_some() && line.http.is_some()
}

/// The one line that best shows a finding.
pub fn offending(run: &Run, finding: &Finding) -> Option<Evidence> {
    let http = run.line_of(finding).and_then(|line| line.http.as_deref());
    let (Some(part), Some(http)) = (&finding.http, http) else { return finding.evidence.clone() };
    let mut line = head(http, &[part]).into_iter().find(|line| !line.marked.is_empty())?;
    if matches!(part, HttpPart::Header(_)) {
        line.before = format!("{} … ", http.first_line());
    }
    Some(line)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::report::samples::typical;

    #[test]
    fn the_context_decides_which_value_is_marked() {
        let evidence = Some(split("…\"b\":", "1", ",…"));
        let finding = Finding { evidence, ..typical().runs[0].findings[0].clone() };
        assert_eq!(body(r#"{"a":1,"b":1,"c":1}"#, &finding).unwrap().before, r#"{"a":1,"b":"#);
    }

    #[rstest]
    #[case(HttpPart::Method, "POST")]
    #[case(HttpPart::Path, "/mcp")]
    #[case(HttpPart::Status, "202")]
    #[case(HttpPart::Header("accept".into()), "accept: application/json")]
    #[case(HttpPart::Header("mcp-session-id".into()), "(no mcp-session-id header)")]
    fn each_part_of_a_head_can_be_marked(#[case] part: HttpPart, #[case] marked: &str) {
        let run = typical().runs.remove(1);
        let finding = Finding { http: Some(part), ..run.findings[0].clone() };
        assert_eq!(offending(&run, &finding).unwrap().marked, marked);
    }
}
