//! Validation of one message against the JSON Schema of its method and revision.
//!
//! A [`Catalog`] holds the message types of one revision, taken from `schemas/protocol/` or from a
//! published `schema.json`. The `jsonschema` crate gives the verdict; [`explain`] says what is wrong.

mod catalog;
#[cfg(test)]
mod differential;
mod embedded;
mod errata;
mod explain;
mod formats;
mod published;
mod shape;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::OnceLock;

use serde_json::Value;

use super::{Revision, Side};
use catalog::Catalog;
pub use shape::Shape;

/// The requests of 2025-11-25 that may be answered with a task instead of their own result.
const TASK_METHODS: [&str; 3] = ["tools/call", "sampling/createMessage", "elicitation/create"];

/// The message types of every revision. Each is compiled when it is first used.
pub struct Schemas {
    catalogs: [OnceLock<Catalog>; Revision::ALL.len()],
}

/// What a value claims to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject<'a> {
    /// A whole request, by its sender and method.
    Request(Side, &'a str),
    /// A whole notification, by its sender and method.
    Notification(Side, &'a str),
    /// The `result` member of a response, by the sender of the result and the method of the request.
    ///
    /// On 2026-07-28 a client's result is a member of `inputResponses`, and a server's may be
    /// `input_required`. On 2025-11-25 a method that can run as a task may also return that task.
    Result(Side, &'a str),
    /// A whole error response.
    Error,
}

/// One place where a value departs from its schema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// A JSON pointer to the offending value, or to where a missing member belongs.
    pub pointer: String,
    /// What is wrong there, worded to follow the pointer: "is missing".
    pub message: String,
    /// The value is a string, as it should be, and only its `format` is wrong.
    pub format: bool,
}

impl Schemas {
    /// The project's own schemas.
    pub fn embedded() -> Schemas {
        Schemas { catalogs: Default::default() }
    }

    /// The published `schema.json` documents, with their errata corrected. A revision that is not
    /// among them keeps the embedded schemas.
    ///
    /// # Errors
    ///
    /// Names the revision and the cause if a document is not an MCP schema.
    pub fn published(documents: Vec<(Revision, Value)>) -> Result<Schemas, String> {
        let mut schemas = Schemas::embedded();
        for (revision, document) in documents {
            let catalog = published::catalog(revision, document).map_err(|cause| {
                format!("the schema given for {revision} is not an MCP schema of that revision: {cause}")
            })?;
            schemas.catalogs[revision as usize] = OnceLock::from(catalog);
        }
        Ok(schemas)
    }

    /// The violations in `value`, at most 20, or `None` if the revision has no such subject.
    pub fn check(&self, revision: Revision, subject: Subject<'_>, value: &Value) -> Option<Vec<Violation>> {
        let catalog = self.catalog(revision);
        let own = catalog.get(subject)?;
        // From 2026-07-28 an extension defines tasks, and the revision's schema does not.
        if revision.is_modern()
            && subject == Subject::Result(Side::Server, "tools/call")
            && value["resultType"] == "task"
        {
            return None;
        }
        if let (Subject::Result(Side::Server, _), Some(input_required)) = (subject, &catalog.input_required)
            && value["resultType"] == "input_required"
        {
            return Some(catalog.check(input_required, value));
        }
        let violations = catalog.check(own, value);
        if let (Subject::Result(_, method), Some(task_created)) = (subject, &catalog.task_created)
            && !violations.is_empty()
            && TASK_METHODS.contains(&method)
            && value.get("task").is_some()
        {
            return Some(catalog.check(task_created, value));
        }
        Some(violations)
    }

    /// Compiles the types that nearly every run has: those of the handshake, of listing tools and of calling one.
    pub fn compile_common(&self, revision: Revision) {
        let catalog = self.catalog(revision);
        let exchanges = ["initialize", "tools/list", "tools/call"]
            .map(|method| [Subject::Request(Side::Client, method), Subject::Result(Side::Server, method)]);
        let subjects = exchanges.into_iter().flatten();
        let subjects = subjects.chain([Subject::Notification(Side::Client, "notifications/initialized")]);
        for kind in subjects.filter_map(|subject| catalog.get(subject)) {
            catalog.validator(kind);
        }
    }

    pub fn shape(&self, revision: Revision, subject: Subject<'_>) -> Option<Shape<'_>> {
        let catalog = self.catalog(revision);
        Some(catalog.shape(catalog.get(subject)?))
    }

    /// The type with this name in `schemas/protocol/`, such as `tools.Tool`.
    pub fn definition(&self, revision: Revision, name: &str) -> Shape<'_> {
        self.catalog(revision).definition(name)
    }

    /// Whether the revision defines the subject at all.
    #[cfg(test)]
    pub fn defines(&self, revision: Revision, subject: Subject<'_>) -> bool {
        self.catalog(revision).get(subject).is_some()
    }

    fn catalog(&self, revision: Revision) -> &Catalog {
        self.catalogs[revision as usize].get_or_init(|| embedded::catalog(revision))
    }
}
