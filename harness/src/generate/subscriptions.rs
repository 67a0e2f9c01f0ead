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
    fn meta(&self) -> Value {
        json!({SUBSCRIPTION_ID_KEY: format!("${}.id", self.request)})
    }
}

impl Script<'_> {
    /// A subscription with this filter. It opens one if need be.
    pub fn subscription_for(&mut self, filter: Value) -> Subscription {
        let open = self.state.subscriptions.iter().rfind(|open| open.granted == filter).cloned();
        if let Some(open) = open.filter(|_| !self.choices.has("second-subscription")) {
            return open;
        }
        self.make_room(false);
        self.set_up(json!({"server": {"hold": [LISTEN]}}));
        let mut asked = filter.clone();
        let is_wider = self.choices.has("wider-filter");
        if is_wider {
            merge(&mut asked, json!({"toolsListChanged": true, "promptsListChanged": true}));
        }
        let subscription =
            Subscription { command: self.name("listening"), request: self.name("listen"), granted: filter };
        let Subscription { command, request, granted } = &subscription;
        self.step(json!({"do": {"listen": asked}, "as": command}));
        self.step(json!({"expect": {"method": LISTEN}, "as": request, "until": command, "rule": STAYS_USABLE}));
        self.notify_subscriber(
            &subscription,
            "notifications/subscriptions/acknowledged",
            json!({"notifications": granted}),
        );
        let rule = if is_wider { "subscriptions/checks-acknowledgement" } else { STAYS_USABLE };
        self.step(json!({"await": command, "returns": {"ok": "$present"}, "rule": rule}));
        self.state.subscriptions.push_mut(subscription).clone()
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
}
