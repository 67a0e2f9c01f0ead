//! The Events extension, by poll and by push.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::Duration,
};

use serde_json::{Value, json};
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use super::{
    client::Client,
    failure::{Failure, Outcome},
    headers,
    lapse::Lapse,
    notifications::Notifications,
    requests::{HEADER_MISMATCH, InFlight},
    subscriptions::SUBSCRIPTION_ID,
};

const EXTENSION: &str = "io.modelcontextprotocol/events";
const LEAST_POLL_MS: u64 = 1000;
const RECONNECTION: Duration = Duration::from_millis(200);

/// The time limit that a fault applies to a stream.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Events {
    /// From the latest listing, by name.
    types: RefCell<HashMap<String, Value>>,
    subscriptions: RefCell<Vec<Rc<Subscription>>>,
}

#[derive(Default)]
struct Subscription {
    /// The `subscribe` command.
    command: Value,
    cursor: RefCell<Value>,
    in_flight: InFlight,
    /// Holds `open` once the server has taken the subscription, and then an `event` for each event and each gap.
    queue: Notifications,
    /// Why it has ended, or is to end.
    failure: RefCell<Option<Failure>>,
    /// The interval that the server has granted for the stream that is open.
    heartbeat_ms: Cell<Option<u64>>,
    heard: Notify,
}

impl Subscription {
    /// Takes in a poll's result, or the params of `notifications/events/active`.
    fn confirm(&self, confirmation: &Value) {
        self.queue.push(json!({"method": "open"}));
        if confirmation["truncated"] == true && !confirmation["cursor"].is_null() {
            self.deliver(&json!({"gap": true}));
        }
        self.cursor.replace(confirmation["cursor"].clone());
    }

    fn deliver(&self, event: &Value) {
        self.queue.push(json!({"method": "event", "params": event}));
    }

    fn hear(&self, notification: &Value) {
        let params = &notification["params"];
        match notification["method"].as_str().and_then(|method| method.strip_prefix("notifications/events/")) {
            Some("active") => {
                self.heartbeat_ms.set(params["heartbeatMs"].as_u64());
                self.confirm(params);
            }
            Some("event") => {
                self.deliver(params);
                self.cursor.replace(params["cursor"].clone());
            }
            Some("heartbeat") => drop(self.cursor.replace(params["cursor"].clone())),
            Some("terminated") => {
                let (code, message) = (params["error"]["code"].as_i64(), params["error"]["message"].as_str());
                self.failure.replace(Some(Failure { code, ..Failure::new(message.unwrap_or_default()) }));
            }
            _ => {}
        }
        self.heard.notify_one();
    }

    async fn take(&self, kind: &str) -> Outcome {
        let taken = self.queue.next(&json!({"method": kind})).await;
        taken.map(|mut item| item["params"].take()).map_err(|closed| self.failure.borrow().clone().unwrap_or(closed))
    }

    fn params(&self) -> Value {
        let mut params = json!({"name": self.command["name"], "cursor": self.cursor});
        if let Some(arguments) = self.command.get("arguments") {
            params["arguments"] = arguments.clone();
        }
        params
    }
}

impl Events {
    /// Hands a notification to the stream that it names.
    pub fn route(&self, notification: &Value) {
        for subscription in self.subscriptions.borrow().iter() {
            let id = subscription.in_flight.take();
            if id.as_ref() == Some(&notification["params"]["_meta"][SUBSCRIPTION_ID]) {
                subscription.hear(notification);
            }
            subscription.in_flight.set(id);
        }
    }

    /// Carries out an `event` command.
    pub async fn next(&self, command: &Value) -> Outcome {
        let named = self.subscriptions.borrow().iter().find(|it| it.command["id"] == command["subscription"]).cloned();
        named.ok_or(Failure::new("there is no such subscription"))?.take("event").await
    }

    pub fn input_schema(&self, name: &str) -> Option<Value> {
        Some(self.types.borrow().get(name)?["inputSchema"].clone())
    }

    pub fn close(&self) {
        for subscription in self.subscriptions.take() {
            subscription.queue.close();
        }
    }
}

impl Client {
    pub fn server_has_events(&self) -> bool {
        self.server_capabilities.borrow()["extensions"].get(EXTENSION).is_some() || self.has(Lapse::AssumesExtensions)
    }

    /// Remembers the event types. Over HTTP, drops those that ask for invalid headers.
    pub fn learn_event_types(&self, listing: &mut Value) {
        let Some(types) = listing["events"].as_array_mut() else { return };
        types.retain(|kind| self.connection.is_stdio() || headers::mirrored(&kind["inputSchema"]).is_some());
        let named = types.iter().filter_map(|kind| Some((kind["name"].as_str()?.to_owned(), kind.clone())));
        self.events.types.replace(named.collect());
    }

    pub async fn list_event_types(self: &Rc<Self>) -> Outcome {
        self.list(&json!({"method": "events/list", "params": {}}), "events", &InFlight::default()).await
    }

    /// Carries out a `subscribe` command. The subscription goes on after it has returned.
    pub async fn subscribe_to_events(self: &Rc<Self>, command: &Value) -> Outcome {
        if !self.server_has_events() {
            return Err(Failure::new("the server has no events"));
        }
        let name = command["name"].as_str().unwrap_or_default();
        if !self.events.types.borrow().contains_key(name) {
            self.list_event_types().await?;
        }
        let kind = self.events.types.borrow().get(name).cloned().ok_or(Failure::new("there is no such event type"))?;
        let is_pushed = kind["delivery"].as_array().is_some_and(|modes| modes.contains(&"push".into()));
        let cursor = RefCell::new(command["cursor"].clone());
        let subscription = Rc::new(Subscription { command: command.clone(), cursor, ..Subscription::default() });
        self.events.subscriptions.borrow_mut().push(subscription.clone());
        let (client, running) = (self.clone(), subscription.clone());
        self.connection.spawn(async move {
            let following = async {
                if is_pushed { client.follow_streams(&running).await } else { client.keep_polling(&running).await }
            };
            let outcome = client.until_cancelled(&running.command, &running.in_flight, following).await;
            running.failure.replace(outcome.err());
            if !client.has(Lapse::WaitsForClosingResult) {
                running.queue.close();
            }
        });
        subscription.take("open").await?;
        Ok(json!({}))
    }

    /// One request for the subscription. If its headers were out of date, it is sent once more.
    async fn ask_for_events(self: &Rc<Self>, method: &str, subscription: &Subscription) -> Outcome {
        let ask = || self.exchange(method, subscription.params(), Value::Null, &subscription.in_flight);
        match ask().await {
            Err(failure) if failure.code == Some(HEADER_MISMATCH) => {
                self.list_event_types().await?;
                ask().await
            }
            outcome => outcome,
        }
    }

    async fn keep_polling(self: &Rc<Self>, subscription: &Subscription) -> Outcome {
        let floor = if self.has(Lapse::PollsWithoutFloor) { 0 } else { LEAST_POLL_MS };
        loop {
            let result = self.ask_for_events("events/poll", subscription).await?;
            subscription.confirm(&result);
            for event in result["events"].as_array().into_iter().flatten() {
                subscription.deliver(event);
            }
            if result["hasMore"] != true {
                sleep(Duration::from_millis(result["nextPollMs"].as_u64().unwrap_or(0).max(floor))).await;
            }
        }
    }

    async fn follow_streams(self: &Rc<Self>, subscription: &Subscription) -> Outcome {
        loop {
            subscription.heartbeat_ms.take();
            let ending = tokio::select! {
                biased;
                ending = self.ask_for_events("events/stream", subscription) => ending.err(),
                () = self.watch(subscription) => None,
                () = sleep(REQUEST_TIMEOUT), if self.has(Lapse::TimesStreamsOut) => Some(Failure::new("timed out")),
            };
            let is_final = |failure: &Failure| !failure.is_lost || self.connection.is_stdio();
            if let Some(failure) = subscription.failure.take().or(ending.filter(is_final)) {
                return Err(failure);
            }
            sleep(RECONNECTION).await;
        }
    }

    /// Ends when the server has terminated the subscription, or over HTTP has been silent for too long.
    async fn watch(&self, subscription: &Subscription) {
        while subscription.failure.borrow().is_none() {
            let heard = subscription.heard.notified();
            let Some(ms) = subscription.heartbeat_ms.get().filter(|_| !self.connection.is_stdio()) else {
                heard.await;
                continue;
            };
            if timeout(Duration::from_millis(ms.saturating_mul(3)), heard).await.is_err() {
                return;
            }
        }
    }
}
