//! Legal things that some servers do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something legal that some servers do. Those that shape replies begin after the handshake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// Answers calls on an event stream, opened at once.
    SseReplies,
    /// Answers all other requests on an event stream.
    SseHandshake,
    /// Answers every request but `initialize` on an event stream, which it begins when the answer is ready.
    SseResults,
    Crlf,
    Cr,
    /// Puts comments into event streams.
    Comments,
    /// Gives events a field that SSE does not define, and that readers must therefore ignore.
    UnknownField,
    /// Leaves out the `event` field, whose default is `message`.
    NoEventField,
    /// Spreads a message over several `data` lines.
    MultiLine,
    /// Opens each call's stream with an event that has an id, a `retry` time and no data.
    Priming,
    /// Gives each message on an event stream an id and a `retry` time.
    EventIds,
    /// With `event-ids`: puts the fields `id` and `retry` after `data`.
    IdsLast,
    /// Puts no space after the colon of a field.
    NoSpace,
    /// Sends a blank line, and an event with a type and no data, before each message.
    EmptyEvents,
    /// Begins each event stream with a byte order mark.
    ByteOrderMark,
    /// On stdio, ends each line with a carriage return and a line feed.
    CarriageReturn,
    /// Writes `/` and all that is not ASCII as JSON escapes.
    EscapedJson,
    /// Puts a space after each comma and colon of JSON.
    SpacedJson,
    /// Writes white space before and after each message.
    PaddedJson,
    /// Writes the members of each object last first, so that `jsonrpc` and `id` come at the end.
    ReversedMembers,
    /// Writes each message in pieces, cut inside characters, field names and line ends.
    SplitWrites,
    /// Sends an event of another type than `message` before each message, as some do to keep a stream alive.
    OtherEvents,
    /// Does not end a request's event stream after the response.
    OpenStreams,
    /// Names a whole URL in the `endpoint` event of HTTP+SSE.
    AbsoluteEndpoint,
    /// Names a path there that does not begin with a slash.
    RelativeEndpoint,
    /// Gives that URL a query with escapes.
    EscapedEndpoint,
    LowerCaseHeaders,
    NoSession,
    /// Sends the session id only with the result of `initialize`.
    SessionIdOnce,
    /// Answers 405 to a GET that resumes nothing.
    NoGet,
    NoDelete,
    /// Writes more to stderr than a pipe holds, before each message.
    StderrNoise,
    /// Keeps running after its stdin closes.
    Linger,
    IgnoreSigterm,
    /// Is started by a launcher that passes on no signal, as `npx` or a shell script may be.
    Launcher,
    /// Answers 307 to each POST after the first, until its path ends with a slash.
    Redirect,
    /// The same with 308.
    PermanentRedirect,
}

impl Habit {
    /// Whether it shows only on an event stream, so that over HTTP calls are answered on one.
    pub fn streams_replies(self) -> bool {
        use Habit::*;
        matches!(self, SseReplies | Crlf | Cr | Comments | UnknownField | MultiLine | Priming | SplitWrites)
            || matches!(
                self,
                NoEventField | OtherEvents | OpenStreams | EventIds | NoSpace | EmptyEvents | ByteOrderMark
            )
    }
}
