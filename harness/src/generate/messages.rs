//! Draws messages from the protocol's schemas, with each optional member present or absent.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{script::Script, values::Drawn};
use crate::protocol::schema::{Schemas, Shape, Subject};

static SCHEMAS: LazyLock<Schemas> = LazyLock::new(Schemas::embedded);

/// Members whose value must agree with the rest of the conversation. The moves that are about them add them.
const BOUND: [&str; 12] = [
    "resultType",
    "ttlMs",
    "cacheScope",
    "nextCursor",
    "structuredContent",
    "isError",
    "inputSchema",
    "outputSchema",
    "execution",
    "task",
    "tools",
    "toolChoice",
];

/// Booleans that mean the same when they are absent as when they are false.
const FALSE_BY_DEFAULT: [&str; 2] = ["required", "hasMore"];

/// Where a value stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The member that it is, or that it is an item of.
    name: &'a str,
    /// The `type` of the content that it belongs to.
    kind: &'a str,
}

impl Script<'_> {
    /// The whole message, result or params, without the members that the caller gives it.
    pub fn draw_message(&mut self, subject: Subject, own: &[&str]) -> Drawn {
        let shape = SCHEMAS.shape(self.cell.revision, subject).expect("the move exists in this revision");
        match subject {
            Subject::Notification(..) => self.draw_object(&shape.member("params"), "params", own),
            _ => self.draw_object(&shape, "result", own),
        }
    }

    /// An object of the type with this name in `schemas/protocol/`. Details call it `name`.
    pub fn draw_named(&mut self, definition: &str, name: &str, own: &[&str]) -> Drawn {
        self.draw_object(&SCHEMAS.definition(self.cell.revision, definition), name, own)
    }

    fn draw_object(&mut self, shape: &Shape, name: &str, own: &[&str]) -> Drawn {
        let mut drawn = Drawn::object();
        let kind = kind_of(shape);
        for member in shape.member_names().into_iter().filter(|it| !own.contains(it) && !BOUND.contains(it)) {
            let is_required = shape.required().any(|required| required == member);
            let detail = || (format!("{name}.{member}"), format!("`{member}` in `{name}`"));
            if !is_required && !self.choices.has_one("optional-members", member, detail) {
                continue;
            }
            let value = self.within(member, |script| script.draw(shape.member(member), Place { name: member, kind }));
            if is_required && !value.value.is_null() {
                drawn.set(member, value);
            } else if value.value == false && FALSE_BY_DEFAULT.contains(&member) {
                drawn.value[member] = value.value;
            } else {
                drawn.set_optional(member, value);
            }
        }
        let detail = || (format!("{name}.unknown"), format!("an unknown member in `{name}`"));
        if self.choices.has_one("unknown-members", "unknown", detail) {
            drawn.value["surprise"] = self.within("unknown", Self::any_json);
        }
        drawn
    }

    fn draw(&mut self, shape: Shape, place: Place) -> Drawn {
        if let Some(drawn) = self.draw_by_meaning(&shape, place) {
            return drawn;
        }
        let shape = self.pick_alternative(shape);
        if let Some(values) = shape.choices() {
            let differs = values.len() > 1 && self.choices.has("other-choice");
            let other = |script: &mut Self| 1 + script.choices.number("which", values.len() - 1);
            return Drawn::exact(values[if differs { self.within("other-choice", other) } else { 0 }].clone());
        }
        match type_of(&shape) {
            "object" if !shape.member_names().is_empty() => self.draw_object(&shape, place.name, &[]),
            "object" => Drawn::exact(self.any_object()),
            "array" => {
                // A sampling request needs something to go on from.
                let places = match place.name {
                    "messages" if self.state.sampler.is_some() => self.choices.places(3),
                    _ => self.filled_places(3),
                };
                let item = |at: usize| self.within(&at.to_string(), |script| script.draw(shape.items(), place));
                let mut items: Vec<_> = places.into_iter().map(item).collect();
                // Arguments go by their names.
                if place.name != "arguments" && !items.is_empty() && self.choices.has("repeated-item") {
                    items.extend(items.last().cloned());
                }
                Drawn::list(items)
            }
            "string" => Drawn::exact(self.text()),
            "boolean" => Drawn::exact((!self.choices.has("false")).into()),
            "integer" => Drawn::exact(self.pooled_where("integers", Value::is_u64)),
            "number" => Drawn::exact(self.pooled("weights")),
            _ => Drawn::exact(self.any_json()),
        }
    }

    /// The value of a member that has more to it than its schema says.
    fn draw_by_meaning(&mut self, shape: &Shape, place: Place) -> Option<Drawn> {
        let is_base64 = shape.keyword("format").any(|format| format == "byte");
        Some(Drawn::exact(match place.name {
            "_meta" => return Some(self.meta()),
            // The same time may be written in another way.
            "lastModified" => return Some(Drawn { value: self.pooled("times"), pattern: "$present".into() }),
            _ if is_base64 => self.pooled("base64"),
            "uri" => self.uri(|_| true),
            "uriTemplate" => self.pooled("uri-templates"),
            "src" => "data:image/png;base64,AA==".into(),
            "websiteUrl" => "https://example.invalid/about".into(),
            "mimeType" => self.mime_type(place.kind),
            "sizes" => self.pooled("icon-sizes"),
            "audience" => self.pooled("audiences"),
            "temperature" => self.pooled("temperatures"),
            "maxTokens" => self.pooled("token-limits"),
            // Its other values need a capability that no adapter declares.
            "includeContext" => "none".into(),
            _ => return None,
        }))
    }

    pub fn uri(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        let plain = json!("proctor://notes/a");
        match self.pooled_where("uris", &fits) {
            Value::Null if fits(&plain) => plain,
            Value::Null => format!("proctor://notes/{}", self.mark()).into(),
            uri => uri,
        }
    }

    fn mime_type(&mut self, kind: &str) -> Value {
        let (family, usual) = match kind {
            "audio" => ("audio", "/wav"),
            "blob" => ("application", "/pdf"),
            "image" | "icon" => ("image", "/png"),
            _ => ("text", "/plain"),
        };
        format!("{family}{}", self.pooled("mime-types").as_str().unwrap_or(usual)).into()
    }

    /// The first branch of a union is the plainest. Tool use is left to the move about it.
    fn pick_alternative<'s>(&mut self, shape: Shape<'s>) -> Shape<'s> {
        let mut branches = shape.alternatives();
        if branches.len() == 1 {
            return branches.swap_remove(0);
        }
        let position = |kind: &Value| branches.iter().position(|branch| kind == kind_of(branch));
        let kind = self.pooled_where("content-types", |kind| position(kind).is_some());
        branches.swap_remove(position(&kind).unwrap_or(0))
    }
}

/// What tells a branch of a union from the others.
fn kind_of<'s>(shape: &Shape<'s>) -> &'s str {
    let named = shape.member("type").choices().and_then(|kinds| kinds.first()?.as_str());
    match named {
        Some(kind) => kind,
        None if shape.required().any(|member| member == "blob") => "blob",
        None if shape.required().any(|member| member == "src") => "icon",
        None => type_of(shape),
    }
}

fn type_of<'s>(shape: &Shape<'s>) -> &'s str {
    shape.keyword("type").next().and_then(Value::as_str).unwrap_or_default()
}
