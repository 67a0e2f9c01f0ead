//! Protocol revisions, ranges of them, and transports.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A published revision of the specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Revision {
    /// 2024-11-05
    #[serde(rename = "2024-11-05")]
    V2024_11_05,
    /// 2025-03-26
    #[serde(rename = "2025-03-26")]
    V2025_03_26,
    /// 2025-06-18
    #[serde(rename = "2025-06-18")]
    V2025_06_18,
    /// 2025-11-25
    #[serde(rename = "2025-11-25")]
    V2025_11_25,
    /// 2026-07-28
    #[serde(rename = "2026-07-28")]
    V2026_07_28,
}

use Revision::*;

impl Revision {
    pub(crate) const ALL: [Revision; 5] = [V2024_11_05, V2025_03_26, V2025_06_18, V2025_11_25, V2026_07_28];
    pub(crate) const LATEST: Revision = V2026_07_28;
    pub(crate) const LATEST_LEGACY: Revision = V2025_11_25;

    /// The revision as it is spelled on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            V2024_11_05 => "2024-11-05",
            V2025_03_26 => "2025-03-26",
            V2025_06_18 => "2025-06-18",
            V2025_11_25 => "2025-11-25",
            V2026_07_28 => "2026-07-28",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Revision> {
        Self::ALL.into_iter().find(|revision| revision.as_str() == name)
    }

    /// Whether a connection begins with `initialize`, after which the server may send requests of its own.
    pub(crate) fn has_handshake(self) -> bool {
        !self.is_modern()
    }

    /// Whether Streamable HTTP has session ids, a GET stream and resumption.
    pub(crate) fn has_sessions(self) -> bool {
        !self.is_modern()
    }

    /// Whether messages may come in JSON-RPC batches.
    pub(crate) fn has_batches(self) -> bool {
        self == V2025_03_26
    }

    /// Whether the server asks through `input_required` results, which the client answers by retrying.
    pub(crate) fn has_round_trips(self) -> bool {
        self.is_modern()
    }

    /// Whether it is of the era in which each request carries its version and capabilities.
    pub(crate) fn is_modern(self) -> bool {
        self >= V2026_07_28
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Revision {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Revision::named(name.trim()).ok_or_else(|| {
            let known = Revision::ALL.map(Revision::as_str).join(", ");
            format!("unknown revision `{name}`; the revisions are {known}")
        })
    }
}

/// An inclusive range of revisions, written `A`, `A..B`, `A..` or `..B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Revisions(pub Revision, pub Revision);

impl Revisions {
    pub const ALL: Revisions = Revisions::since(V2024_11_05);
    pub const LEGACY: Revisions = Revisions(V2024_11_05, Revision::LATEST_LEGACY);
    pub const MODERN: Revisions = Revisions::since(V2026_07_28);

    pub const fn since(first: Revision) -> Revisions {
        Revisions(first, Revision::LATEST)
    }

    pub const fn only(revision: Revision) -> Revisions {
        Revisions(revision, revision)
    }

    pub fn contains(self, revision: Revision) -> bool {
        self.0 <= revision && revision <= self.1
    }

    pub fn iter(self) -> impl Iterator<Item = Revision> {
        Revision::ALL.into_iter().filter(move |revision| self.contains(*revision))
    }
}

impl Default for Revisions {
    fn default() -> Self {
        Revisions::ALL
    }
}

impl fmt::Display for Revisions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == self.1 { self.0.fmt(f) } else { f.pad(&format!("{}..{}", self.0, self.1)) }
    }
}

/// A range that reaches the latest revision is left open, so that it will take in later ones.
impl From<Revisions> for String {
    fn from(range: Revisions) -> String {
        if range.1 == Revision::LATEST { format!("{}..", range.0) } else { range.to_string() }
    }
}

impl TryFrom<String> for Revisions {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let Some((first, last)) = text.split_once("..") else {
            return text.parse().map(Revisions::only);
        };
        let end = |name: &str, open| {
            if name.trim().is_empty() { Ok(open) } else { name.parse() }
        };
        let range = Revisions(end(first, Revisions::ALL.0)?, end(last, Revisions::ALL.1)?);
        if range.0 > range.1 {
            return Err(format!("`{text}` is empty: write the older revision first"));
        }
        Ok(range)
    }
}

/// How messages travel between client and server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Transport {
    /// The client spawns the server and talks over its standard streams.
    Stdio,
    /// Streamable HTTP, from 2025-03-26.
    Http,
    /// The HTTP+SSE transport of 2024-11-05.
    Sse,
}

impl Transport {
    pub(crate) const ALL: [Transport; 3] = [Transport::Stdio, Transport::Http, Transport::Sse];

    /// The name used in options, cases and reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Transport::Stdio => "stdio",
            Transport::Http => "http",
            Transport::Sse => "sse",
        }
    }

    /// The revisions that define this transport.
    pub(crate) fn revisions(self) -> Revisions {
        match self {
            Transport::Stdio => Revisions::ALL,
            Transport::Http => Revisions::since(V2025_03_26),
            Transport::Sse => Revisions::only(V2024_11_05),
        }
    }
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Transport {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Transport::ALL
            .into_iter()
            .find(|transport| transport.as_str().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| format!("unknown transport `{name}`; the transports are stdio, http, sse"))
    }
}

/// One end of a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Client,
    Server,
}
