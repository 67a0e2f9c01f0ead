//! The verdict of a published schema as it stands, sharing no logic with the loaders under test.

use std::{collections::BTreeSet, fs, path::Path};

use jsonschema::Validator;
use serde_json::{Map, Value, json};

use crate::protocol::{
    Revision,
    Side::{Client, Server},
    schema::{Subject, formats},
};

pub fn read_json(path: &Path) -> Value {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&bytes).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// One revision's `schema.json`.
pub struct Document {
    pub revision: Revision,
    pub json: Value,
}

/// A subject and the published definitions that say what it may be.
pub struct Kind<'a> {
    pub subject: Subject<'a>,
    /// All of these apply to an ordinary value.
    pub types: Vec<String>,
    /// The type of the result that may stand in for the ordinary one.
    pub substitute: Option<&'static str>,
}

impl Document {
    pub fn read(directory: &Path, revision: Revision) -> Document {
        let json = read_json(&directory.join(revision.as_str()).join("schema.json"));
        Document { revision, json }
    }

    fn section(&self) -> &'static str {
        if self.json.get("$defs").is_some() { "$defs" } else { "definitions" }
    }

    pub fn definitions(&self) -> &Map<String, Value> {
        self.json[self.section()].as_object().expect("a schema has definitions")
    }

    /// The members of a union, or the type itself if it is none.
    fn union<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let Some(schema) = self.definitions().get(name) else {
            return Vec::new();
        };
        match schema["anyOf"].as_array() {
            Some(branches) => branches.iter().filter_map(target).collect(),
            None => vec![target(schema).unwrap_or(name)],
        }
    }

    fn method(&self, name: &str) -> &str {
        let method = &self.definitions()[name]["properties"]["method"]["const"];
        method.as_str().expect("a message names its method")
    }

    /// Every message type that the document's unions list.
    pub fn kinds(&self) -> Vec<Kind<'_>> {
        let kind = |subject, types: &[&str]| Kind {
            subject,
            types: types.iter().map(ToString::to_string).collect(),
            substitute: None,
        };
        let error =
            ["JSONRPCError", "JSONRPCErrorResponse"].map(|name| self.definitions().contains_key(name).then_some(name));
        let mut kinds = vec![kind(Subject::Error, &[error[0].or(error[1]).unwrap()])];
        for (side, union) in [(Client, "ClientNotification"), (Server, "ServerNotification")] {
            for name in self.union(union) {
                kinds.push(kind(Subject::Notification(side, self.method(name)), &["JSONRPCNotification", name]));
            }
        }
        for (side, peer, union) in
            [(Client, Server, "ClientRequest"), (Server, Client, "ServerRequest"), (Server, Client, "InputRequest")]
        {
            for name in self.union(union) {
                let method = self.method(name);
                if union != "InputRequest" {
                    kinds.push(kind(Subject::Request(side, method), &["JSONRPCRequest", name]));
                }
                let result = name.replace("Request", "Result");
                let result = if self.definitions().contains_key(&result) { &result } else { "Result" };
                kinds.push(Kind {
                    substitute: self.substitute(name, union),
                    ..kind(Subject::Result(peer, method), &[result])
                });
            }
        }
        self.assert_results_covered(&kinds);
        kinds
    }

    fn substitute(&self, request: &str, union: &str) -> Option<&'static str> {
        if self.revision.is_modern() {
            return if union == "ClientRequest" { Some("InputRequiredResult") } else { None };
        }
        let params = target(&self.definitions()[request]["properties"]["params"])?;
        let takes_task = |name: &&str| self.definitions()[*name]["properties"].get("task").is_some();
        if self.union(params).iter().any(takes_task) { Some("CreateTaskResult") } else { None }
    }

    fn assert_results_covered(&self, kinds: &[Kind<'_>]) {
        let covered: BTreeSet<&str> =
            kinds.iter().flat_map(|kind| kind.types.iter().map(String::as_str).chain(kind.substitute)).collect();
        for name in ["ClientResult", "ServerResult", "InputResponse"].iter().flat_map(|union| self.union(union)) {
            assert!(name == "Result" || covered.contains(name), "no method returns {name}");
        }
    }

    /// A validator for all of `types`, in the document's own draft.
    fn validator(&self, types: &[impl AsRef<str>]) -> Validator {
        let mut json = self.json.clone();
        json["allOf"] =
            types.iter().map(|name| json!({ "$ref": format!("#/{}/{}", self.section(), name.as_ref()) })).collect();
        jsonschema::options()
            .should_validate_formats(true)
            .with_format("byte", formats::is_base64)
            .build(&json)
            .expect("the published schema compiles")
    }

    pub fn oracle(&self, kind: &Kind<'_>) -> Oracle {
        Oracle {
            ordinary: self.validator(&kind.types),
            substitute: kind.substitute.map(|name| self.validator(&[name])),
            modern: self.revision.is_modern(),
        }
    }
}

/// The name of the definition that a schema refers to.
pub fn target(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

pub struct Oracle {
    ordinary: Validator,
    substitute: Option<Validator>,
    modern: bool,
}

impl Oracle {
    pub fn accepts(&self, value: &Value) -> bool {
        match &self.substitute {
            Some(input_required) if self.modern && value["resultType"] == "input_required" => {
                input_required.is_valid(value)
            }
            Some(task) if !self.modern => self.ordinary.is_valid(value) || task.is_valid(value),
            _ => self.ordinary.is_valid(value),
        }
    }
}
