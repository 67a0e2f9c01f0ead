//! What a value is, by its place in a message: the protocol's own word, a name, or what a user or a tool said.

use crate::protocol::message::{CLIENT_INFO_KEY, SUBSCRIPTION_ID_KEY, VERSION_KEY};

/// In rising order of how freely it may be hidden.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Role {
    /// Rules judge its spelling: a method, a revision, a key, a root's URI.
    Vocabulary,
    /// Rules only compare it with others, and reports show it: an id, a tool's name.
    Label,
    /// The same, but reports do not show it: a cursor.
    Opaque,
    /// What a user or a tool said.
    Content,
    /// A program's own log, on which no verdict rests.
    Log,
}

/// Below these keys, senders choose the keys too, so no key means what it does in the protocol.
const FREE_FORM: &[&str] = &["arguments", "content", "data", "input", "metadata", "structuredContent"];

const VOCABULARY: &[&str] = &[
    "action",
    "audience",
    "cacheScope",
    "includeContext",
    "jsonrpc",
    "level",
    "method",
    "mimeType",
    "mode",
    "protocolVersion",
    "resultType",
    "role",
    "status",
    "stopReason",
    "supportedVersions",
    "taskSupport",
    "theme",
    "type",
];

const CONTENT_TYPES: &[&str] = &["audio", "image", "resource", "resource_link", "text", "tool_result", "tool_use"];

/// The role of `value`, to which `keys` lead from the root of a message.
pub fn in_message(keys: &[&str], value: &[u8]) -> Role {
    let is_content_type = || CONTENT_TYPES.iter().any(|known| known.as_bytes() == value);
    match keys {
        [.., "content", "type"] if is_content_type() && !keys.contains(&"arguments") => Role::Vocabulary,
        ["error", "data", "supported" | "requested"] => Role::Vocabulary,
        _ if keys.iter().any(|key| FREE_FORM.contains(key)) => Role::Content,
        [.., "_meta", VERSION_KEY | "io.modelcontextprotocol/logLevel"] => Role::Vocabulary,
        [.., "_meta", "progressToken" | SUBSCRIPTION_ID_KEY] => Role::Label,
        [.., "_meta", "traceparent" | "tracestate" | "baggage"] => Role::Opaque,
        [.., "clientInfo" | "serverInfo" | CLIENT_INFO_KEY, "name" | "title" | "version"] => Role::Label,
        [.., "io.modelcontextprotocol/related-task", "taskId"] => Role::Label,
        _ if keys.contains(&"_meta") => Role::Content,
        [.., "roots", "uri"] | [.., "roots"] => Role::Vocabulary,
        [.., last] if VOCABULARY.contains(last) => Role::Vocabulary,
        ["id"] | [.., "requestId" | "progressToken" | "taskId" | "taskIds" | "elicitationId" | "toolUseId"] => {
            Role::Label
        }
        [.., "params" | "tools" | "prompts" | "roots" | "ref" | "argument", "name"] | [.., "required"] => Role::Label,
        [.., "cursor" | "nextCursor" | "requestState" | "createdAt" | "lastUpdatedAt"] => Role::Opaque,
        _ => Role::Content,
    }
}

/// Whether a number or a boolean at this place is a user's or a tool's, and not a code, an id or a limit of the protocol.
pub fn is_free_form(keys: &[&str]) -> bool {
    keys.iter().any(|key| FREE_FORM.contains(key))
}

/// Whether a string at this place is a choice that a form offers, and so no secret of the person who picks it.
pub fn is_offered_choice(keys: &[&str]) -> bool {
    keys.contains(&"requestedSchema") && matches!(keys.last(), Some(&"enum" | &"const"))
}

/// The role of a header's value. These headers repeat parts of the message.
pub fn in_header(name: &str, value: &[u8]) -> Role {
    match name {
        // For `resources/read` it is the resource's URI.
        "mcp-name" if value.contains(&b':') || value.starts_with(b"=?") => Role::Content,
        "mcp-name" => Role::Label,
        _ if name.starts_with("mcp-param-") => Role::Content,
        _ => Role::Vocabulary,
    }
}

/// The role of `value`, to which `keys` lead from the root of a transcript's event.
pub fn in_event(keys: &[&str], value: &[u8]) -> Role {
    match keys {
        ["log" | "aborted" | "crashed", ..] => Role::Log,
        ["begin", "client", "name" | "version"] => Role::Label,
        [.., "headers", name] => in_header(name, value),
        [_, "seen", inside @ ..] | ["command", "command", inside @ ..] if !inside.is_empty() => match inside {
            ["event" | "cmd"] | ["http" | "server" | "auth", ..] => Role::Vocabulary,
            _ => in_message(inside, value),
        },
        ["reply", "outcome", "ok", inside @ ..] => in_message(inside, value),
        ["reply", "outcome", "error", "kind"] => Role::Vocabulary,
        ["model", "result", "texts"] | ["reply", ..] | ["step", .., "error"] => Role::Content,
        _ => Role::Vocabulary,
    }
}
