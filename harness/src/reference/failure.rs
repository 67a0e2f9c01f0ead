//! Why something that the client tried did not work.

use serde_json::Value;

pub type Outcome = Result<Value, Failure>;

#[derive(Clone, Debug, Default)]
pub struct Failure {
    pub message: String,
    /// The JSON-RPC error code.
    pub code: Option<i64>,
    /// The JSON-RPC error's `data`.
    pub data: Value,
    /// The HTTP status.
    pub status: Option<u16>,
    /// The stream or the process ended before the response.
    pub is_lost: bool,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), ..Failure::default() }
    }

    pub fn coded(code: i64, message: &str) -> Failure {
        Failure { code: Some(code), ..Failure::new(message) }
    }

    pub fn lost() -> Failure {
        Failure { is_lost: true, ..Failure::new("the connection was lost") }
    }

    /// True if only a server of 2026-07-28 or later would give this error.
    pub fn is_modern(&self) -> bool {
        matches!(self.code, Some(-32022..=-32020))
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        Failure::new(error.to_string())
    }
}
