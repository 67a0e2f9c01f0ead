//! Skills and Events.

use serde_json::{Value, json};

use super::{
    feature::Feature,
    script::Script,
    values::{Drawn, merge},
};
use crate::protocol::{
    extension::{Extension, POLL_EVENTS, SKILL_FILE, STREAM_EVENTS},
    message::SUBSCRIPTION_ID_KEY,
};

const MOST_EVENTS: usize = 3;

const READS_FILES: &str = "skills/reads-valid-files";
const DELIVERS: &str = "events/reach-application";

/// A subscription to events by push.
#[derive(Clone)]
pub struct EventStream {
    /// The name of its event type.
    kind: String,
    /// The name of the application's command.
    command: String,
    /// The name of the request that the server holds.
    request: String,
    /// How many events it has had.
    events: usize,
}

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
        if let Some(Feature { value: further, .. }) = self.choices.variant("skill-metadata") {
            merge(&mut skill["frontmatter"], further["members"].clone());
            let name = directory.as_str().and_then(|uri| uri.rsplit('/').next()).unwrap_or_default();
            let yaml = further["yaml"].as_str().unwrap_or_default();
            let text = format!("---\nname: {name}\ndescription: {description}\n{yaml}---\nFollow these steps.\n");
            let line_end = further["lineEnd"].as_str().unwrap_or("\n");
            skill["files"] = json!([{"path": SKILL_FILE, "text": text.replace('\n', line_end)}]);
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
            let path = self.within("skill-file", |script| script.pooled("skill-paths"));
            let reading = json!({"read_skill": {"directory": directory, "path": path}});
            self.check_return("reading", reading, file.clone(), READS_FILES);
            file["path"] = path;
            merge(&mut skill, json!({"files": [file]}));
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

    /// Has the application take some events, of an earlier subscription or of a new one.
    pub fn follow_events(&mut self) {
        self.make_room(false);
        if self.state.event_streams.is_empty() || !self.choices.has("later-events") {
            return self.subscribe_to_events();
        }
        if self.state.event_streams.len() > 1 && self.choices.has("events-cancelled") {
            let latest = self.state.event_streams.pop().expect("there are several");
            self.step(json!({"do": {"cancel": latest.command}}));
        }
        let mut stream = self.state.event_streams.remove(0);
        let events = self.draw_events(&mut stream, true);
        self.take_events(&stream, events);
        self.state.event_streams.push(stream);
    }

    /// Subscribes to an event type of its own. The subscription stays open.
    fn subscribe_to_events(&mut self) {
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
        if is_pushed {
            let interval = self.pooled("event-intervals");
            self.push(&request, "active", json!({"cursor": "start", "truncated": false, "heartbeatMs": interval}));
        }
        let mut stream = EventStream { kind: name, command: subscription, request, events: 0 };
        let events = self.draw_events(&mut stream, is_pushed);
        if !is_pushed {
            self.answer_first_polls(&stream.request, &events, wanted.get("cursor").is_some(), &stream.kind);
        }
        self.step(json!({"await": stream.command, "returns": {"ok": "$present"}, "rule": DELIVERS}));
        self.take_events(&stream, events);
        self.state.event_streams.extend(is_pushed.then_some(stream));
    }

    fn draw_events(&mut self, stream: &mut EventStream, is_pushed: bool) -> Vec<Value> {
        let mut events = Vec::new();
        for place in self.choices.places(MOST_EVENTS) {
            events.push(self.within(&format!("event-{place}"), |script| {
                // An id need only be unique within its subscription.
                let is_counted = script.choices.has("counted-event-ids");
                let id = if is_counted { stream.events.to_string() } else { format!("event-{}", script.mark()) };
                let time = script.pooled("times");
                let event = json!({"eventId": id, "name": stream.kind, "timestamp": time, "data": script.any_object()});
                if is_pushed {
                    script.push_event(&stream.request, &event);
                }
                event
            }));
            stream.events += 1;
        }
        events
    }

    fn take_events(&mut self, stream: &EventStream, events: Vec<Value>) {
        for event in events {
            let pattern = json!({"eventId": event["eventId"], "data": Drawn::exact(event["data"].clone()).pattern});
            self.check_return("event", json!({"event": stream.command}), pattern, DELIVERS);
        }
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
        let result = json!({"events": events, "cursor": "end", "nextPollMs": self.pooled("event-intervals")});
        self.step(json!({"reply": {"result": result}, "to": poll}));
    }
}
