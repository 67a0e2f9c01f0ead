//! What the name of a header, a parameter or a member says about its value.

const HARMLESS_HEADERS: &[&str] = &[
    "accept",
    "accept-encoding",
    "accept-language",
    "allow",
    "cache-control",
    "connection",
    "content-encoding",
    "content-length",
    "content-type",
    "host",
    "last-event-id",
    "mcp-method",
    "mcp-name",
    "mcp-protocol-version",
    "mcp-session-id",
    "origin",
    "retry-after",
    "transfer-encoding",
    "user-agent",
    "www-authenticate",
];

/// OAuth's public parameters and members, and those of a JSON-RPC envelope.
const HARMLESS_NAMES: &[&str] = &[
    "application_type",
    "audience",
    "authorization_servers",
    "client_assertion_type",
    "client_id",
    "client_name",
    "code_challenge_method",
    "error",
    "error_description",
    "grant_type",
    "grant_types",
    "iss",
    "issued_token_type",
    "issuer",
    "jsonrpc",
    "method",
    "prompt",
    "redirect_uri",
    "redirect_uris",
    "requested_token_type",
    "resource",
    "response_type",
    "response_types",
    "scope",
    "subject_token_type",
    "token_endpoint_auth_method",
    "token_type",
];

/// A name that ends in one of these words, or in its plural, is that of a credential. `keyword` and `x-auth-user` are not:
/// their values are ordinary words, and replacing those in messages would change the verdict.
const CREDENTIAL_WORDS: &[&str] =
    &["assertion", "auth", "authorization", "cookie", "credential", "key", "password", "secret", "token"];

pub fn is_harmless_header(name: &str) -> bool {
    HARMLESS_HEADERS.contains(&name) || name.starts_with("mcp-param-") || name.starts_with("access-control-")
}

pub fn is_harmless(name: &str) -> bool {
    HARMLESS_NAMES.contains(&name) || name.ends_with("_supported") || name.ends_with("_endpoint")
}

/// The first word of the symbol, if `name` is that of a credential.
pub fn credential_kind(name: &str) -> Option<&'static str> {
    match name {
        "code" => Some("code"),
        "code_challenge" => Some("challenge"),
        "state" => Some("state"),
        "refresh_token" => Some("refresh"),
        "client_secret" => Some("secret"),
        "nonce" | "dpop-nonce" => Some("nonce"),
        "dpop_jkt" => Some("key"),
        _ if CREDENTIAL_WORDS.iter().any(|word| name.trim_end_matches('s').ends_with(word)) => Some("token"),
        _ => None,
    }
}

pub fn is_name(text: &str) -> bool {
    text.len() <= 40 && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

pub fn is_scheme(word: &str) -> bool {
    ["basic", "bearer", "dpop", "token"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}
