//! Skills and Events.

use serde_json::{Value, json};

use super::{script::Script, values::Drawn};
use crate::protocol::{
    extension::{Extension, POLL_EVENTS, STREAM_EVENTS},
    message::SUBSCRIPTION_ID_KEY,
};

const MOST_EVENTS: usize = 3;

/// Longer than a run takes, so that no timer of the client's runs out.
const LONG_MS: u64 = 600_000;

const READS_FILES: &str = "skills/reads-valid-files";
const DELIVERS: &str = "events/reach-application";

impl Script<'_> {
    fn turn_on(&mut self, extension: Extension) {
        let name = Value::from(extension.name());
        if !self.setup["client"]["extensions"].as_array().is_some_and(|names| names.contains(&name)) {
            self.set_up(json!({"client": {"extensions": [name]}}));
        }
    }

    /// Has the application do `action`, which must return what fits `pattern`.
    fn check_return(&mut self, kind: &'static str, action: Value, pattern: Value, rule: &str) {
        let name = self.name(kind);
        self.step(json!({"do": action, "as": name}));
        self.step(json!({"await": name, "returns": {"ok": pattern}, "rule": rule}));
    }

    pub fn use_skill(&mut self) {
        self.make_room(false);
        self.turn_on(Extension::Skills);
        let directory = self.pooled("skill-directory");
        let description = format!("Skill {}", self.mark());
        let mut skill = json!({"directory": directory, "frontmatter": {"description": description}});
        if self.choices.has("skill-metadata") {
            skill["frontmatter"]["metadata"] = json!({"version": "1.10", "com.example/owner": "naïve: #1"});
        }
        let is_unlisted = self.choices.has("unlisted-skill");
        if is_unlisted {
            skill["unlisted"] = true.into();
        }
        let loading = json!({"read_skill": {"directory": directory}});
        let rule = if is_unlisted { "skills/loads-by-uri" } else { READS_FILES };
        self.check_return("loading", loading, json!({"text": {"$contains": description}}), rule);
        if self.choices.has("skill-file") {
            let mut file = self.within("skill-file", Self::file_content);
            let reading = json!({"read_skill": {"directory": directory, "path": "references/a.txt"}});
            self.check_return("reading", reading, file.clone(), READS_FILES);
            file["path"] = "references/a.txt".into();
            skill["files"] = json!([file]);
        }
        self.set_up(json!({"server": {"skills": [skill]}}));
    }

    fn file_content(&mut self) -> Value {
        if self.choices.has("binary-skill-file") {
            json!({"blob": "iVBORw0KGgoA/w=="})
        } else {
            json!({"text": self.text()})
        }
    }

    /// Subscribes to an event type of its own, and takes some events. The subscription stays open.
    pub fn follow_events(&mut self) {
        self.make_room(false);
        self.turn_on(Extension::Events);
        let name = format!("thing.changed{}", self.mark());
        let is_pushed = self.choices.has("pushed-events");
        let delivery = if is_pushed { "push" } else { "poll" };
        self.set_up(json!({"server": {"eventTypes": [{"name": name, "delivery": [delivery]}]}}));
        let (mut wanted, mut params) = (json!({"name": name}), json!({"name": name}));
        if self.choices.has("event-arguments") {
            let arguments = Drawn::exact(self.within("event-arguments", Self::any_object));
            (wanted["arguments"], params["arguments"]) = (arguments.value, arguments.pattern);
        }
        if self.choices.has("stored-cursor") {
            wanted["cursor"] = self.within("stored-cursor", |script| script.pooled("opaque-text"));
            params["cursor"] = wanted["cursor"].clone();
        }
        let (subscription, request) = (self.name("subscription"), self.name("events"));
        let method = if is_pushed { STREAM_EVENTS } else { POLL_EVENTS };
        self.step(json!({"do": {"subscribe": wanted}, "as": subscription}));
        let pattern = json!({"method": method, "params": params});
        self.step(json!({"expect": pattern, "as": request, "until": subscription, "rule": DELIVERS}));
        let mut events = Vec::new();
        if is_pushed {
            self.push(&request, "active", json!({"cursor": "start", "truncated": false, "heartbeatMs": LONG_MS}));
        }
        for place in self.choices.places(MOST_EVENTS) {
            events.push(self.within(&format!("event-{place}"), |script| {
                let event = script.draw_event(&name);
                if is_pushed {
                    script.push_event(&request, &event);
                }
                event
            }));
        }
        if !is_pushed {
            self.answer_first_polls(&request, &events, wanted.get("cursor").is_some(), &name);
        }
        self.step(json!({"await": subscription, "returns": {"ok": "$present"}, "rule": DELIVERS}));
        for event in events {
            let pattern = json!({"eventId": event["eventId"], "data": Drawn::exact(event["data"].clone()).pattern});
            self.check_return("event", json!({"event": subscription}), pattern, DELIVERS);
        }
    }

    fn draw_event(&mut self, name: &str) -> Value {
        let id = format!("event-{}", self.mark());
        json!({"eventId": id, "name": name, "timestamp": "2026-01-02T03:04:05Z", "data": self.any_object()})
    }

    fn push(&mut self, stream: &str, kind: &str, mut params: Value) {
        params["_meta"] = json!({SUBSCRIPTION_ID_KEY: format!("${stream}.id")});
        self.step(json!({"send": {"method": format!("notifications/events/{kind}"), "params": params}, "to": stream}));
    }

    fn push_event(&mut self, stream: &str, event: &Value) {
        if self.choices.has("event-heartbeat") {
            self.push(stream, "heartbeat", json!({"cursor": "quiet"}));
        }
        if self.choices.has("event-error") {
            self.push(stream, "error", json!({"error": {"code": -32603, "message": "The upstream is down"}}));
        }
        let mut params = event.clone();
        params["cursor"] = event["eventId"].clone();
        self.push(stream, "event", params);
    }

    /// A poll without a cursor gets no events, so the client is told to poll again at once.
    fn answer_first_polls(&mut self, first: &str, events: &[Value], has_cursor: bool, name: &str) {
        let mut poll = first.to_owned();
        if !has_cursor {
            let cursor = self.within("cursor", |script| script.pooled("opaque-text"));
            self.step(json!({"reply": {"result": {"cursor": cursor, "hasMore": true}}, "to": poll}));
            poll = self.name("events");
            let pattern = json!({"method": POLL_EVENTS, "params": {"name": name, "cursor": cursor}});
            self.step(json!({"expect": pattern, "as": poll, "rule": "events/sends-latest-cursor"}));
        }
        self.step(json!({"reply": {"result": {"events": events, "cursor": "end"}}, "to": poll}));
    }
}
