//! The events in the saved body of an event stream.

#[derive(Debug, Default, PartialEq)]
pub struct SseEvent {
    /// Empty if the event has no `event` field.
    pub name: String,
    pub data: String,
}

/// Events without data are left out. The last one is kept even if its blank line is missing, since tools trim bodies.
pub fn events(body: &str) -> Vec<SseEvent> {
    let body = body.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut events = Vec::new();
    let mut name = "";
    let mut data = Vec::new();
    for line in body.split(['\n', '\r']).chain([""]) {
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        match field {
            "event" => name = value,
            "data" => data.push(value),
            _ if line.is_empty() => {
                events.push(SseEvent { name: name.to_owned(), data: data.join("\n") });
                name = "";
                data.clear();
            }
            _ => {}
        }
    }
    events.retain(|event| !event.data.trim().is_empty());
    events
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_comments_and_several_data_lines_are_read() {
        let found = events(": hi\r\nid: 1\r\ndata: \r\n\r\nevent: endpoint\rdata:/a\r\rdata: {\ndata: }");
        let found: Vec<_> = found.iter().map(|event| (&*event.name, &*event.data)).collect();
        assert_eq!(found, [("endpoint", "/a"), ("", "{\n}")]);
    }
}
