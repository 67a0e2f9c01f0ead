//! The string formats that the protocol uses.

use std::sync::OnceLock;

use jsonschema::{Draft, ValidationOptions, Validator};
use serde_json::{Value, json};

/// Each format, and what a violation calls it.
const FORMATS: [(&str, &str); 3] = [("uri", "a URI"), ("uri-template", "a URI template"), ("byte", "base64")];

/// Options for compiling a schema with format checks on.
pub(super) fn options() -> ValidationOptions<'static> {
    jsonschema::options().with_draft(Draft::Draft202012).should_validate_formats(true).with_format("byte", is_base64)
}

/// What `value` should have been, if it does not have the format.
pub(super) fn unmet(format: &str, value: &Value) -> Option<&'static str> {
    static VALIDATORS: [OnceLock<Validator>; FORMATS.len()] = [const { OnceLock::new() }; FORMATS.len()];
    let index = FORMATS.iter().position(|(name, _)| *name == format)?;
    let validator = VALIDATORS[index]
        .get_or_init(|| options().build(&json!({ "format": format })).expect("a lone format is a valid schema"));
    let (_, description) = FORMATS[index];
    if validator.is_valid(value) { None } else { Some(description) }
}

/// The standard alphabet of RFC 4648. The specification does not ask for padding, so it is optional.
pub(super) fn is_base64(text: &str) -> bool {
    let digits = text.trim_end_matches('=').as_bytes();
    let length_fits = matches!((digits.len() % 4, text.len() - digits.len()), (0 | 2 | 3, 0) | (2, 2) | (3, 1));
    // No early exit, so that the loop is vectorised: images run to megabytes.
    length_fits
        && digits
            .iter()
            .fold(true, |valid, digit| valid & (digit.is_ascii_alphanumeric() | matches!(digit, b'+' | b'/')))
}
