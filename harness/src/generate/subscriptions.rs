//! Subscriptions: to a resource up to 2025-11-25, and by `subscriptions/listen` from 2026-07-28.

use serde_json::{Value, json};

use super::{
    calls::{STAYS_USABLE, Wish},
    script::Script,
    values::merge,
};
use crate::protocol::message::{LISTEN, SUBSCRIPTION_ID_KEY};

const UPDATED: &str = "notifications/resources/updated";

#[derive(Clone)]
pub struct Subscription {
    /// The name of the application's command.
    command: String,
    /// The name of the request that the server holds.
    request: String,
    granted: Value,
}

impl Subscription {
    fn covers(&self, filter: &Value) -> bool {
        let has = |(name, wanted): (&String, &Value)| match (wanted.as_array(), self.granted[name].as_array()) {
            (Some(wanted), Some(granted)) => wanted.iter().all(|uri| granted.contains(uri)),
            _ => self.granted[name] == *wanted,
        };
        filter.as_object().into_iter().flatten().all(has)
    }

    fn meta(&self) -> Value {
        json!({SUBSCRIPTION_ID_KEY: format!("${}.id", self.request)})
    }
}

impl Script<'_> {
    /// A subscription with this filter. It opens one if need be.
    pub fn subscription_for(&mut self, mut filter: Value) -> Subscription {
        let open = self.state.subscriptions.iter().rfind(|open| open.covers(&filter)).cloned();
        if let Some(open) = open.filter(|_| !self.choices.has("second-subscription")) {
            return open;
        }
        if self.choices.has("broad-filter") {
            let announced = json!({"listChanged": true});
            let resources = json!({"listChanged": true, "subscribe": true});
            self.declare(json!({"tools": announced, "prompts": announced, "resources": resources}));
            let mut broad = json!({"toolsListChanged": true, "promptsListChanged": true, "resourcesListChanged": true});
            broad["resourceSubscriptions"] = json!(["proctor://news"]);
            merge(&mut broad, filter);
            filter = broad;
        }
        let mut asked = filter.clone();
        let is_wider = self.choices.has("wider-filter");
        if is_wider {
            merge(&mut asked, json!({"toolsListChanged": true, "promptsListChanged": true}));
        }
        let subscription = Subscription { granted: filter, ..self.listen(asked) };
        if self.is_known_to_overlap() && self.choices.has("listens-together") {
            self.declare(json!({"resources": {"subscribe": true}}));
            let granted = json!({"resourceSubscriptions": [format!("proctor://news/{}", self.mark())]});
            let later = Subscription { granted: granted.clone(), ..self.listen(granted) };
            self.acknowledge(later, STAYS_USABLE);
        }
        let rule = if is_wider { "subscriptions/checks-acknowledgement" } else { STAYS_USABLE };
        self.acknowledge(subscription.clone(), rule);
        subscription
    }

    fn acknowledge(&mut self, subscription: Subscription, rule: &str) {
        let Subscription { command, granted, .. } = &subscription;
        let params = json!({"notifications": granted});
        self.notify_subscriber(&subscription, "notifications/subscriptions/acknowledged", params);
        let told = json!({"notifications": {"$either": ["$absent", granted]}});
        self.step(json!({"await": command, "returns": {"ok": told}, "rule": rule}));
        self.state.subscriptions.push(subscription);
    }

    /// Has the application ask for a subscription, which the server then holds.
    fn listen(&mut self, filter: Value) -> Subscription {
        self.make_room(false);
        self.set_up(json!({"server": {"hold": [LISTEN]}}));
        let (command, request) = (self.name("listening"), self.name("listen"));
        self.step(json!({"do": {"listen": filter}, "as": command}));
        self.step(json!({"expect": {"method": LISTEN}, "as": request, "until": command, "rule": STAYS_USABLE}));
        Subscription { command, request, granted: Value::Null }
    }

    pub fn refuse_subscription(&mut self) {
        self.declare(json!({"tools": {"listChanged": true}}));
        let Subscription { command, request, .. } = self.listen(json!({"toolsListChanged": true}));
        self.state.has_failed = true;
        self.step(json!({"reply": {"error": {"code": -32603, "message": "Too many subscriptions"}}, "to": request}));
        self.step(json!({"await": command, "rule": "jsonrpc/error-message-reaches-application"}));
    }

    pub fn notify_subscriber(&mut self, subscription: &Subscription, method: &str, mut params: Value) {
        params["_meta"] = subscription.meta();
        self.step(json!({"send": {"method": method, "params": params}, "to": subscription.request}));
    }

    pub fn end_a_subscription(&mut self) {
        if self.state.subscriptions.is_empty() {
            self.declare(json!({"tools": {"listChanged": true}}));
            self.subscription_for(json!({"toolsListChanged": true}));
        }
        let at = self.choices.number("which", self.state.subscriptions.len());
        let subscription = self.state.subscriptions.remove(at);
        if !self.choices.has("unsubscribe") {
            return self.end_subscription(&subscription);
        }
        self.step(json!({"do": {"cancel": subscription.command}}));
        let id = format!("${}.id", subscription.request);
        self.step(match self.is_http() {
            true => json!({"expect": {"event": "closed"}, "rule": "cancellation/http-by-closing-stream"}),
            false => json!({
                "expect": {"method": "notifications/cancelled", "params": {"requestId": id}},
                "rule": "cancellation/stdio-by-notification",
            }),
        });
    }

    pub fn end_subscriptions(&mut self) {
        for subscription in std::mem::take(&mut self.state.subscriptions) {
            if self.choices.keeps(&format!("{}-ended", subscription.request)) {
                self.end_subscription(&subscription);
            }
        }
    }

    fn end_subscription(&mut self, subscription: &Subscription) {
        let result = json!({"resultType": "complete", "_meta": subscription.meta()});
        self.step(json!({"reply": {"result": result}, "to": subscription.request}));
    }

    /// A resource that the client may have cached is read again afterwards.
    pub fn update_resource(&mut self) {
        self.declare(json!({"resources": {"subscribe": true}}));
        self.make_room(false);
        let uri = self.state.cached.last().cloned().unwrap_or_else(|| self.uri(|_| true));
        let is_below = uri == "proctor://notes/a" && self.choices.has("sub-resource");
        let updated = if is_below { json!("proctor://notes/a/today") } else { uri.clone() };
        let is_modern = self.cell.revision.is_modern();
        if is_modern {
            let subscription =
                self.within("subscription", |it| it.subscription_for(json!({"resourceSubscriptions": [uri]})));
            if !self.unavailable_uris().contains(&uri) && self.choices.has("update-overtakes-read") {
                return self.within("update-overtakes-read", |script| script.update_during_read(&subscription, uri));
            }
            self.notify_subscriber(&subscription, UPDATED, json!({"uri": updated}));
        } else {
            self.step(json!({"do": {"request": {"method": "resources/subscribe", "params": {"uri": uri}}}}));
            let channel = self.channel(Wish::default());
            self.notify(channel, json!({"method": UPDATED, "params": {"uri": updated}}));
        }
        let rule = if is_below { "resources/update-for-sub-resource" } else { "jsonrpc/keeps-defined-members" };
        let has_arrived = self.take("notification", UPDATED, vec![json!({"params": {"uri": updated}})], rule);
        if !is_modern && self.choices.has("unsubscribe") {
            self.within("unsubscribe", |script| script.make_room(false));
            self.step(json!({"do": {"request": {"method": "resources/unsubscribe", "params": {"uri": uri}}}}));
        }
        if has_arrived && self.state.cached.pop_if(|cached| *cached == updated).is_some() {
            self.state.stale.push((updated.clone(), "caching/notification-invalidates"));
            self.open_call_for_move(Wish { uri: Some(updated), ..Wish::default() });
        }
    }

    /// The result of the read may be older than the update, so the next read must not come from a cache.
    fn update_during_read(&mut self, subscription: &Subscription, uri: Value) {
        let at = self.open_call_for_move(Wish { uri: Some(uri.clone()), ..Wish::default() });
        let read = self.state.calls.remove(at);
        self.notify_subscriber(subscription, UPDATED, json!({"uri": uri}));
        let pattern = json!({"params": {"uri": uri}});
        let has_arrived = self.take("notification", UPDATED, vec![pattern], "jsonrpc/keeps-defined-members");
        let ttl_ms = if has_arrived { 60_000 } else { 0 };
        self.step(self.aimed(json!({"reply": {"result": {"ttlMs": ttl_ms}}}), &read));
        self.step(json!({"await": read.name, "returns": {"ok": "$present"}, "rule": STAYS_USABLE}));
        self.state.stale.push((uri.clone(), "caching/notification-invalidates"));
        self.within("again", |script| script.open_call_for_move(Wish { uri: Some(uri), ..Wish::default() }));
    }
}
