//! The message types of one revision, each compiled on first use.

use std::{collections::HashMap, sync::OnceLock};

use jsonschema::Validator;
use serde_json::{Map, Value, json};

use super::{Shape, Subject, Violation, explain::explain, formats, wording};
use crate::protocol::Side;

/// Schemas by name. Every `$ref` in a catalog is `#/$defs/` and one of these names.
pub(super) type Definitions = Map<String, Value>;

const DEFS: &str = "#/$defs/";

/// The `$ref` that leads to a definition.
pub(super) fn reference(name: &str) -> String {
    format!("{DEFS}{name}")
}

/// The name of the definition that a schema's `$ref` leads to.
pub(super) fn referent(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(DEFS)
}

pub(super) struct MessageType {
    schema: Value,
    validator: OnceLock<Validator>,
}

impl MessageType {
    pub fn new(schema: Value) -> MessageType {
        MessageType { schema, validator: OnceLock::new() }
    }

    pub fn named(name: &str) -> MessageType {
        MessageType::new(json!({ "$ref": reference(name) }))
    }
}

/// What one side may send, by method.
#[derive(Default)]
pub(super) struct Sender {
    pub requests: HashMap<String, MessageType>,
    pub notifications: HashMap<String, MessageType>,
    pub results: HashMap<String, MessageType>,
}

pub(super) struct Catalog {
    definitions: Definitions,
    client: Sender,
    server: Sender,
    error: MessageType,
    pub input_required: Option<MessageType>,
    pub task_created: Option<MessageType>,
}

impl Catalog {
    pub fn new(definitions: Definitions, error: MessageType) -> Catalog {
        Catalog {
            definitions,
            client: Sender::default(),
            server: Sender::default(),
            error,
            input_required: None,
            task_created: None,
        }
    }

    /// What `side` sends, and what its peer sends.
    pub fn sender_and_peer(&mut self, side: Side) -> (&mut Sender, &mut Sender) {
        match side {
            Side::Client => (&mut self.client, &mut self.server),
            Side::Server => (&mut self.server, &mut self.client),
        }
    }

    pub fn get(&self, subject: Subject<'_>) -> Option<&MessageType> {
        let sender = |side| match side {
            Side::Client => &self.client,
            Side::Server => &self.server,
        };
        match subject {
            Subject::Request(side, method) => sender(side).requests.get(method),
            Subject::Notification(side, method) => sender(side).notifications.get(method),
            Subject::Result(side, method) => sender(side).results.get(method),
            Subject::Error => Some(&self.error),
        }
    }

    pub fn shape<'a>(&'a self, kind: &'a MessageType) -> Shape<'a> {
        Shape::new(&self.definitions, [&kind.schema])
    }

    pub fn definition(&self, name: &str) -> Shape<'_> {
        Shape::new(&self.definitions, [&self.definitions[name]])
    }

    pub fn validator<'a>(&self, kind: &'a MessageType) -> &'a Validator {
        kind.validator.get_or_init(|| {
            self.compile(&kind.schema).expect("tests verify the embedded schemas, and loading verifies published ones")
        })
    }

    pub fn check(&self, kind: &MessageType, value: &Value) -> Vec<Violation> {
        let validator = self.validator(kind);
        if validator.is_valid(value) {
            return Vec::new();
        }
        let mut violations = explain(&self.definitions, &kind.schema, value);
        if violations.is_empty() {
            // A keyword that no published revision uses, in a document from `--schema-dir`.
            violations.extend(validator.validate(value).err().map(|error| Violation {
                pointer: error.instance_path().to_string(),
                message: wording::UNEXPLAINED.to_owned(),
                format: false,
            }));
        }
        violations
    }

    /// Checks that every message type will compile.
    pub fn verify(&self) -> Result<(), String> {
        let schemas: Vec<&Value> = [&self.client, &self.server]
            .into_iter()
            .flat_map(|sender| [&sender.requests, &sender.notifications, &sender.results])
            .flat_map(HashMap::values)
            .chain([&self.error])
            .chain(&self.input_required)
            .chain(&self.task_created)
            .map(|kind| &kind.schema)
            .collect();
        self.compile(&json!({ "anyOf": schemas })).map(drop)
    }

    /// Compiles a schema together with only those definitions that it reaches.
    fn compile(&self, schema: &Value) -> Result<Validator, String> {
        let mut reached = Definitions::new();
        self.collect(schema, &mut reached)?;
        let mut document = schema.clone();
        document["$defs"] = Value::Object(reached);
        formats::options().build(&document).map_err(|error| format!("{} at {}", error.masked(), error.instance_path()))
    }

    fn collect(&self, schema: &Value, reached: &mut Definitions) -> Result<(), String> {
        if let Some(name) = referent(schema).filter(|name| !reached.contains_key(*name)) {
            let definition = self.definitions.get(name).ok_or_else(|| format!("it does not define {name}"))?;
            reached.insert(name.to_owned(), definition.clone());
            self.collect(definition, reached)?;
        }
        match schema {
            Value::Object(members) => members.values().try_for_each(|inner| self.collect(inner, reached)),
            Value::Array(items) => items.iter().try_for_each(|inner| self.collect(inner, reached)),
            _ => Ok(()),
        }
    }
}
