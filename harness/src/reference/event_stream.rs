//! Parsing server-sent events.

use std::mem::{replace, take};

pub struct Event {
    pub kind: String,
    pub data: String,
}

#[derive(Default)]
pub struct EventParser {
    line: Vec<u8>,
    after_carriage_return: bool,
    has_read_a_line: bool,
    kind: String,
    data_lines: Vec<String>,
    pub last_id: Option<String>,
    pub retry_ms: Option<u64>,
}

impl EventParser {
    /// The events that `bytes` complete.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            match byte {
                b'\n' if self.after_carriage_return => {}
                b'\n' | b'\r' => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
            self.after_carriage_return = byte == b'\r';
        }
        events
    }

    fn end_line(&mut self) -> Option<Event> {
        let whole = String::from_utf8_lossy(&take(&mut self.line)).into_owned();
        let is_first = !replace(&mut self.has_read_a_line, true);
        let line = whole.strip_prefix('\u{feff}').filter(|_| is_first).unwrap_or(&whole);
        if line.is_empty() {
            return Some(Event { kind: take(&mut self.kind), data: take(&mut self.data_lines).join("\n") });
        }
        let (field, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.strip_prefix(' ').unwrap_or(value).to_owned();
        match field {
            "event" => self.kind = value,
            "data" => self.data_lines.push(value),
            "id" => self.last_id = Some(value),
            "retry" => self.retry_ms = value.parse().ok(),
            _ => {}
        }
        None
    }
}
