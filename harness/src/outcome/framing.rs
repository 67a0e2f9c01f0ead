//! The bytes around a message on the wire, and where the server cut them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Stands between two writes.
pub const CUT_MARK: &str = "¦";

/// How the server wrote a message, if not in the plain way. It holds nothing of the message, and so no secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Framing {
    /// The bytes before the message.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub before: String,
    /// The bytes after the message's first comma outside a string, where it is spread over two lines.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub inside: String,
    /// The bytes after the message.
    pub after: String,
    /// The number of bytes, with the message.
    pub length: usize,
    /// The offsets in those bytes at which one write ended and the next began.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<usize>,
}

fn first_separator(message: &str) -> Option<usize> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    message.bytes().position(|byte| {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        byte == b',' && !is_in_string
    })
}

impl Framing {
    /// The message as it goes onto the wire.
    pub fn around(&self, message: &str) -> String {
        let (first, rest) = message.split_at(first_separator(message).map_or(message.len(), |comma| comma + 1));
        let inside = if rest.is_empty() { "" } else { &self.inside };
        format!("{}{first}{inside}{rest}{}", self.before, self.after)
    }

    /// The writes. There is only one if `message` has been shortened or hidden, since the offsets then mean nothing.
    pub fn pieces(&self, message: &str) -> Vec<Vec<u8>> {
        let mut rest = self.around(message).into_bytes();
        let is_as_sent = rest.len() == self.length;
        let mut pieces = Vec::new();
        for &cut in self.cuts.iter().rev() {
            if is_as_sent && cut < rest.len() {
                pieces.push(rest.split_off(cut));
            }
        }
        pieces.push(rest);
        pieces.reverse();
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_apply_only_to_the_message_as_it_was_sent() {
        let framing = Framing { after: "\n".into(), length: 4, cuts: vec![1, 3, 99], ..Framing::default() };
        assert_eq!(framing.pieces("[1]"), [&b"["[..], b"1]", b"\n"]);
        assert_eq!(framing.pieces("[…]").len(), 1);
    }
}
