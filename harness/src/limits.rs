//! How much a client may send before the harness refuses to go on. `docs/limits.md` lists the same figures.

/// Bytes in one message, or in one line from an adapter or a recording.
pub const MESSAGE_BYTES: usize = 32 << 20;

/// Bytes in a log that is one JSON document, such as a HAR file, which is read whole.
pub const DOCUMENT_BYTES: usize = 512 << 20;

/// Arrays and objects inside one another. This is serde_json's own limit.
pub const DEPTH: usize = 127;

/// JSON values in one message.
pub const VALUES: usize = 2_000_000;

/// Entries in the transcript of one scripted run.
pub const RUN_ENTRIES: u64 = 20_000;

/// Bytes from the client in one scripted run.
pub const RUN_BYTES: usize = 128 << 20;

/// JSON values from the client in one scripted run. Each takes far more room in memory than on the wire.
pub const RUN_VALUES: usize = 2 * VALUES;

/// Bytes kept of a client's log for one run.
pub const LOG_BYTES: usize = 4 << 10;

/// Says that something was longer than [`MESSAGE_BYTES`].
pub fn too_long(what: &str) -> String {
    format!("{what} is longer than the limit of {} MiB", MESSAGE_BYTES >> 20)
}

/// Says that a run was past [`RUN_ENTRIES`], [`RUN_BYTES`] or [`RUN_VALUES`].
pub fn too_much() -> String {
    let limits = format!("{RUN_ENTRIES} entries, {} MiB or {RUN_VALUES} JSON values", RUN_BYTES >> 20);
    format!("the client sent more than the limit for one run: {limits}")
}

/// An estimate of how large a JSON text will be once it is parsed.
#[derive(Debug, Default, PartialEq)]
pub struct Extent {
    pub values: usize,
    pub depth: usize,
}

impl Extent {
    /// Counts brackets and commas, without parsing.
    pub fn of(mut text: &[u8]) -> Extent {
        let mut extent = Extent { values: 1, depth: 0 };
        let mut depth = 0_usize;
        while let [byte, rest @ ..] = text {
            text = rest;
            match byte {
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                b'"' => text = after_string(text),
                _ => {}
            }
            extent.values += usize::from(matches!(byte, b'[' | b'{' | b','));
            extent.depth = extent.depth.max(depth);
        }
        extent
    }

    pub fn is_past_limits(&self) -> bool {
        self.values > VALUES || self.depth > DEPTH
    }
}

/// What follows the closing quote of the string that `text` is inside of.
fn after_string(mut text: &[u8]) -> &[u8] {
    while let Some(index) = memchr::memchr2(b'"', b'\\', text) {
        if text[index] == b'"' {
            return &text[index + 1..];
        }
        text = text.get(index + 2..).unwrap_or_default();
    }
    &[]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_in_strings_does_not_count() {
        assert_eq!(Extent::of(br#"{"a":[1,"[,\"[\\"],"b":2}"#), Extent { values: 5, depth: 2 });
        assert_eq!(Extent::of(br#"]]"\"#), Extent { values: 1, depth: 0 });
    }
}
