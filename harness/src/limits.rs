//! How much a client may send before the harness refuses to go on. `docs/limits.md` lists the same figures.

/// Bytes in one message, or in one line from an adapter or a recording.
pub const MESSAGE_BYTES: usize = 32 << 20;

/// Arrays and objects inside one another. This is serde_json's own limit.
pub const DEPTH: usize = 127;

/// JSON values in one message.
pub const VALUES: usize = 2_000_000;

/// Entries in the transcript of one scripted run.
pub const RUN_ENTRIES: u64 = 20_000;

/// Bytes from the client in one scripted run.
pub const RUN_BYTES: usize = 128 << 20;

/// Bytes kept of a client's log for one run.
pub const LOG_BYTES: usize = 4 << 10;

/// Says that something was longer than [`MESSAGE_BYTES`].
pub fn too_long(what: &str) -> String {
    format!("{what} is longer than the limit of {} MiB", MESSAGE_BYTES >> 20)
}
