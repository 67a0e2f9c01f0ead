//! The values that narrow an entry to some cases, revisions or transports.

use std::{borrow::Cow, fmt, marker::PhantomData, str::FromStr};

use globset::{GlobBuilder, GlobMatcher};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::protocol::{Revision, Revisions, Transport};

/// One string or a list of them. An absent key gives the empty list, which allows everything.
#[derive(Clone, Debug)]
pub struct AnyOf<T>(pub Vec<T>);

/// A case id or a glob, in any letter case.
#[derive(Clone, Debug)]
pub struct CaseGlob(GlobMatcher);

/// Keeps its spelling, so that an open range is still open after an update.
#[derive(Clone, Debug)]
pub struct RevisionRange {
    spelling: String,
    range: Revisions,
}

/// A transport, in any letter case.
#[derive(Clone, Debug)]
pub struct TransportName(pub Transport);

impl<T> AnyOf<T> {
    pub fn is_open(&self) -> bool {
        self.0.is_empty()
    }

    pub fn allows(&self, test: impl FnMut(&T) -> bool) -> bool {
        self.is_open() || self.0.iter().any(test)
    }
}

impl<T> Default for AnyOf<T> {
    fn default() -> Self {
        AnyOf(Vec::new())
    }
}

impl<T: fmt::Display> fmt::Display for AnyOf<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(T::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl<T: fmt::Display> Serialize for AnyOf<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => serializer.collect_str(only),
            all => serializer.collect_seq(all.iter().map(T::to_string)),
        }
    }
}

impl<'de, T: FromStr<Err = String>> Deserialize<'de> for AnyOf<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyOfVisitor(PhantomData))
    }
}

struct AnyOfVisitor<T>(PhantomData<T>);

impl<'de, T: FromStr<Err = String>> de::Visitor<'de> for AnyOfVisitor<T> {
    type Value = AnyOf<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<AnyOf<T>, E> {
        text.parse().map(|only| AnyOf(vec![only])).map_err(E::custom)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<AnyOf<T>, A::Error> {
        let mut all = Vec::new();
        while let Some(AnyOf(items)) = list.next_element()? {
            all.extend(items);
        }
        if all.is_empty() {
            return Err(de::Error::custom("an empty list matches nothing; leave the key out to match everything"));
        }
        Ok(AnyOf(all))
    }
}

impl<T> JsonSchema for AnyOf<T> {
    fn schema_name() -> Cow<'static, str> {
        "OneOrMore".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1})
    }
}

impl CaseGlob {
    /// Matches `literal` followed by what the glob `rest` matches.
    pub fn starting_with(literal: &str, rest: &str) -> CaseGlob {
        format!("{}{rest}", globset::escape(literal)).parse().expect("an escaped glob is valid")
    }

    pub fn matches(&self, case: &str) -> bool {
        self.0.is_match(case)
    }
}

impl FromStr for CaseGlob {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let glob = GlobBuilder::new(text).case_insensitive(true).backslash_escape(false).build();
        glob.map(|glob| CaseGlob(glob.compile_matcher())).map_err(|error| error.to_string())
    }
}

impl fmt::Display for CaseGlob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.glob().fmt(f)
    }
}

impl RevisionRange {
    pub fn contains(&self, revision: Revision) -> bool {
        self.range.contains(revision)
    }
}

impl From<Revisions> for RevisionRange {
    fn from(range: Revisions) -> Self {
        RevisionRange { spelling: range.to_string(), range }
    }
}

impl FromStr for RevisionRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(RevisionRange { spelling: text.to_owned(), range: text.to_owned().try_into()? })
    }
}

impl fmt::Display for RevisionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl FromStr for TransportName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(TransportName)
    }
}

impl fmt::Display for TransportName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
