//! What a server may announce.

use serde_json::Value;

use super::{Allowed, Held, Model, require};
use crate::protocol::{
    Message,
    extension::STREAM_EVENTS,
    message::{CANCELLED, LISTEN, LOG, PROGRESS, SUBSCRIPTION_ID_KEY},
};

/// From the least severe.
pub const LOG_LEVELS: [&str; 8] = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
const ACTIVE: &str = "notifications/events/active";
const EVENTS_CHANGE: &str = "/extensions/io.modelcontextprotocol~1events/listChanged";

/// A level's place among the levels, from the lowest.
pub fn rank(level: &Value) -> Option<usize> {
    LOG_LEVELS.iter().position(|known| level == known)
}

/// Whether `uri` is one of those `subscribed` to, or lies below one.
fn is_subscribed(uri: &Value, subscribed: &[Value]) -> bool {
    let uri = uri.as_str().unwrap_or_default();
    subscribed.iter().filter_map(Value::as_str).any(|subscribed| uri.starts_with(subscribed))
}

impl Model<'_> {
    /// `inside` is the request on whose stream it goes.
    pub(super) fn allows_notification(&self, notification: &Value, inside: Option<&Held>) -> Allowed {
        let params = notification.params();
        match notification.method() {
            CANCELLED => {
                let ends_subscription =
                    self.referred_to(&params["requestId"]).is_some_and(|at| self.held[at].method == LISTEN);
                require(
                    self.unanswered.contains(&params["requestId"]) || ends_subscription,
                    "cancels what is not in progress",
                )
            }
            PROGRESS => self.allows_progress(params),
            LOG => self.allows_log(params, inside),
            ACKNOWLEDGED => self.allows_acknowledgement(notification),
            "notifications/tools/list_changed" => self.allows_change(notification, "tools"),
            "notifications/prompts/list_changed" => self.allows_change(notification, "prompts"),
            "notifications/resources/list_changed" => self.allows_change(notification, "resources"),
            "notifications/resources/updated" => {
                require(self.declares("/resources/subscribe"), "announces an update without the capability")?;
                let subscribed = match self.granted(notification)? {
                    Some(granted) => granted["resourceSubscriptions"].as_array().map_or(&[][..], Vec::as_slice),
                    None => &self.subscribed,
                };
                require(is_subscribed(&params["uri"], subscribed), "announces an update that nobody has subscribed to")
            }
            "notifications/events/list_changed" => {
                require(self.declares(EVENTS_CHANGE), "announces a change without the capability")?;
                self.allows_subscribed_change(notification, "events")
            }
            method if method.starts_with("notifications/events/") => self.allows_event(notification),
            _ => Ok(()),
        }
    }

    fn allows_event(&self, notification: &Value) -> Allowed {
        let named = self.referred_to(&notification.meta()[SUBSCRIPTION_ID_KEY]).map(|at| &self.held[at]);
        let stream = named.filter(|held| held.method == STREAM_EVENTS && !held.is_answered);
        let stream = stream.ok_or("sends events outside any open stream")?;
        require(stream.granted.is_some() || notification.method() == ACTIVE, "sends events before the stream is active")
    }

    pub(super) fn apply_notification(&mut self, notification: &Value) {
        let params = notification.params();
        match notification.method() {
            CANCELLED => self.unanswered.retain(|id| *id != params["requestId"]),
            PROGRESS if let Some(at) = self.referred_to(&params["progressToken"]) => {
                self.held[at].progress = params["progress"].as_f64();
            }
            ACKNOWLEDGED | ACTIVE if let Some(at) = self.referred_to(&notification.meta()[SUBSCRIPTION_ID_KEY]) => {
                self.held[at].granted = Some(params["notifications"].clone());
            }
            _ => {}
        }
    }

    fn allows_progress(&self, params: &Value) -> Allowed {
        let request = self.referred_to(&params["progressToken"]).map(|at| &self.held[at]);
        let request = request.filter(|request| request.wants_progress || !request.is_commanded);
        let request = request.ok_or("reports progress that no request has asked for")?;
        require(!request.is_answered || request.is_task, "reports progress after the response")?;
        require(params["progress"].as_f64() > request.progress, "reports progress that does not increase")
    }

    fn allows_log(&self, params: &Value, inside: Option<&Held>) -> Allowed {
        require(self.declares("/logging"), "logs without the capability")?;
        let lowest = match inside {
            _ if self.cell.revision.has_handshake() => rank(&self.level),
            Some(retry) if !retry.is_commanded && retry.method != LISTEN => None,
            _ => {
                let asked = inside.and_then(|call| rank(&call.params["_meta"]["io.modelcontextprotocol/logLevel"]));
                Some(asked.ok_or("logs although the request has no log level")?)
            }
        };
        require(rank(&params["level"]) >= lowest, "logs below the level that was asked for")
    }

    fn allows_acknowledgement(&self, notification: &Value) -> Allowed {
        let subscription = self.subscription(notification)?;
        require(subscription.granted.is_none(), "acknowledges a subscription twice")?;
        let mut granted = notification.params()["notifications"].as_object().into_iter().flatten();
        let was_asked = |(kind, grant): (&String, &Value)| match (grant, &subscription.filter[kind]) {
            (Value::Array(uris), Value::Array(asked)) => uris.iter().all(|uri| asked.contains(uri)),
            (grant, asked) => grant == false || grant == asked,
        };
        require(granted.all(was_asked), "grants more than was asked for")
    }

    fn allows_change(&self, notification: &Value, list: &str) -> Allowed {
        require(self.declares(&format!("/{list}/listChanged")), "announces a change without the capability")?;
        self.allows_subscribed_change(notification, list)
    }

    fn allows_subscribed_change(&self, notification: &Value, list: &str) -> Allowed {
        let is_wanted = self.granted(notification)?.is_none_or(|granted| granted[format!("{list}ListChanged")] == true);
        require(is_wanted, "announces a change that the subscription does not cover")
    }

    /// What the notification's subscription was granted. Up to 2025-11-25 it needs none.
    fn granted(&self, notification: &Value) -> Result<Option<&Value>, &'static str> {
        if self.cell.revision.has_handshake() {
            return Ok(None);
        }
        let granted = self.subscription(notification)?.granted.as_ref();
        granted.map(Some).ok_or("notifies a subscriber before it has acknowledged the subscription")
    }

    fn subscription(&self, notification: &Value) -> Result<&Held<'_>, &'static str> {
        let named = self.referred_to(&notification.meta()[SUBSCRIPTION_ID_KEY]).map(|at| &self.held[at]);
        named.filter(|held| held.method == LISTEN && !held.is_answered).ok_or("notifies outside any open subscription")
    }
}
