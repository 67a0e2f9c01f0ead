//! What a name says about its value, and what a value's own spelling says.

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

/// A name that ends in one of these, or in its plural, is that of a credential: `apikey`, `X-Api-Key`.
const CREDENTIAL_ENDINGS: &[&str] = &[
    "assertion",
    "authorization",
    "cookie",
    "credential",
    "key",
    "passphrase",
    "passwd",
    "password",
    "secret",
    "token",
];

/// These count only as a whole last word, since they also end `bypass`, `compat` and `spin`.
const CREDENTIAL_LAST_WORDS: &[&str] = &["auth", "bearer", "jwt", "otp", "pass", "pat", "pin", "pwd"];

/// These count anywhere in a name, as in `SECRET_KEY_BASE` and `TOKEN_GITHUB`.
const CREDENTIAL_WORDS: &[&str] = &["apikey", "password", "secret", "token"];

/// A name that ends in one of these tells about a credential, and is none: `token_type`, `PASSWORD_FILE`.
const DESCRIBING_WORDS: &[&str] = &[
    "at",
    "count",
    "dir",
    "endpoint",
    "env",
    "file",
    "hint",
    "id",
    "in",
    "length",
    "limit",
    "method",
    "name",
    "path",
    "supported",
    "ttl",
    "type",
    "uri",
    "url",
    "usage",
    "var",
];

/// The words that an exporter writes in place of a value.
const REDACTION_WORDS: &[&str] = &[
    "censored",
    "filtered",
    "hidden",
    "masked",
    "obfuscated",
    "omitted",
    "redacted",
    "removed",
    "sanitised",
    "sanitized",
    "scrubbed",
    "stripped",
];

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
        _ if is_secret_name(name) => Some("token"),
        _ => None,
    }
}

pub fn is_name(text: &str) -> bool {
    text.len() <= 40 && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

pub fn is_scheme(word: &str) -> bool {
    ["apikey", "basic", "bearer", "dpop", "token"].iter().any(|scheme| word.eq_ignore_ascii_case(scheme))
}

/// Whether a header, a parameter, a member, an option or a variable of this name holds a credential.
pub fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let Some(last) = words.next_back() else { return false };
    // The protocol's own word for the id of a request's progress.
    if last == "progresstoken" {
        return false;
    }
    if name.starts_with("--no-") || name.trim_start_matches('-').starts_with("max") || DESCRIBING_WORDS.contains(&last)
    {
        return false;
    }
    let singular = last.strip_suffix('s').unwrap_or(last);
    CREDENTIAL_ENDINGS.iter().any(|ending| singular.ends_with(ending))
        || CREDENTIAL_LAST_WORDS.contains(&last)
        || words.any(|word| CREDENTIAL_WORDS.contains(&word))
}

/// Whether `value` reads like ordinary words or a date, and so may well stand elsewhere with another meaning:
/// `workspace`, `my-project`, `tools/call`, `2025-11-25`.
pub fn is_wordlike(value: &str) -> bool {
    let is_ordinary = |word: &str| {
        let is_all = |test: fn(&u8) -> bool| word.as_bytes().iter().all(test);
        let mut humps = word.split(|c: char| c.is_ascii_uppercase()).skip(1);
        let has_plain_case = is_all(u8::is_ascii_uppercase) || humps.all(|hump| hump.len() >= 2);
        let says_secret = ["key", "password", "secret", "token"].iter().any(|own| word.eq_ignore_ascii_case(own));
        is_all(u8::is_ascii_digit) && word.len() <= 4
            || is_all(u8::is_ascii_alphabetic) && word.len() <= 20 && has_plain_case && !says_secret
    };
    value.len() < 8 || value.split([' ', '-', '_', '.', '/', ':']).all(is_ordinary)
}

/// Whether `value` looks like a generated key, whatever it is called. A version or an address does not.
pub fn is_keylike(value: &str) -> bool {
    let is_one_word = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~+=%".contains(&byte));
    is_one_word && (!value.contains('.') || value.len() >= 24) && !is_wordlike(value)
}

/// The segments of an endpoint's path that may be its key, as in `/s/KEY/mcp` and `/mcp;key=KEY`.
pub fn keys_in_path(path: &str) -> impl Iterator<Item = &str> {
    let is_long_phrase = |segment: &str| segment.len() >= 16 && !segment.contains('.');
    let own_path = path.split_once("/.well-known/").map_or(path, |(before, _)| before);
    let segments = own_path.split(['/', ';', '?', '=', ':']);
    segments.filter(move |segment| is_keylike(segment) || is_long_phrase(segment))
}

/// Whether the program that saved a log wrote `value` in place of the real one: `[REDACTED]`, `***`, `eyJh…`, `xxxx`.
pub fn is_redaction(value: &str) -> bool {
    let value = value.trim();
    let is_enclosed = [("[", "]"), ("<", ">"), ("{{", "}}"), ("${", "}")]
        .iter()
        .any(|(opening, closing)| value.starts_with(opening) && value.ends_with(closing));
    let is_filler = !value.is_empty() && value.chars().all(|c| "xX*#-_".contains(c));
    let has_gap = value.contains("***") || value.contains("...") || value.contains(['…', '•', '█', '●']);
    let mut words = value.split(|c: char| !c.is_ascii_alphanumeric());
    let says_so = |word: &str| REDACTION_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known));
    is_enclosed || is_filler || has_gap || !value.contains("://") && words.any(says_so)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_tells_apart(test: fn(&str) -> bool, accepted: &str, refused: &str) {
        assert_eq!(Vec::from_iter(accepted.split('|').filter(|text| !test(text))), [""; 0]);
        assert_eq!(Vec::from_iter(refused.split('|').filter(|text| test(text))), [""; 0]);
    }

    #[test]
    fn names_of_credentials_are_recognised() {
        assert_tells_apart(
            is_secret_name,
            "X-Api-Key|apikey2|clientSecret|--pass|GH_PAT|SECRET_KEY_BASE|TOKEN_GITHUB|cookies",
            "keyword|x-auth-user|--max-tokens|maxTokens|--no-auth|token_type|PASSWORD_FILE|SSH_AUTH_SOCK|bypass|progressToken|",
        );
    }

    #[test]
    fn ordinary_words_are_told_from_generated_values() {
        assert_tells_apart(
            is_wordlike,
            "workspace|my-project|2025-11-25|tools/call|protocolVersion|hunter2",
            "sk-12345678|aBxKqLmZpQ|hunter2hunter2|my-secret-value|p@ssw0rd!",
        );
    }

    #[test]
    fn a_redaction_is_recognised_in_its_many_spellings() {
        assert_tells_apart(
            is_redaction,
            "[REDACTED]|REDACTED|<masked>|***|eyJh...9x|abc***|xxxxxxxx|••••|{{token}}|__redacted__|[Filtered]",
            "|SplxlOBeZQQYbYS6WxSbIA|a.b.c|https://hidden.example/cb",
        );
    }
}
