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

pub const OPTIONS: &[&str] =
    &["eventsDelivery", "eventsMaxAgeMs", "eventsOnDemand", "eventsPollFloorMs", "eventsProblems"];

const EXTENSION: &str = "io.modelcontextprotocol/events";
const NOT_FOUND: i64 = -32023;
const UNSUPPORTED: i64 = -32026;
const INTERNAL_ERROR: i64 = -32603;
const LEAST_POLL_MS: u64 = 1000;
const RECONNECTION: Duration = Duration::from_millis(200);

/// The time limit that a fault applies to a stream.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Events {
    /// From the latest listing, by name.
    types: RefCell<HashMap<String, Value>>,
    subscriptions: RefCell<Vec<Rc<Subscription>>>,
    /// The subscription that has opened last.
    latest: RefCell<Option<Rc<Subscription>>>,
    /// The failures that have ended no subscription, until the application asks for them.
    problems: RefCell<Vec<String>>,
}

#[derive(Default)]
struct Subscription {
    /// The `subscribe` command.
    command: Value,
    cursor: RefCell<Value>,
    max_age_ms: Option<u64>,
    /// Its events wait in the queue as `held`, until a `use` command takes them.
    is_on_demand: bool,
    is_open: Cell<bool>,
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
        self.open();
        if confirmation["truncated"] == true && !confirmation["cursor"].is_null() {
            self.tell_of_gap();
        }
        self.cursor.replace(confirmation["cursor"].clone());
    }

    fn open(&self) {
        if !self.is_open.replace(true) {
            self.queue.push(json!({"method": "open"}));
        }
    }

    fn tell_of_gap(&self) {
        self.queue.push(json!({"method": "event", "params": {"gap": true}}));
    }

    fn deliver(&self, event: &Value) {
        self.queue.push(json!({"method": if self.is_on_demand { "held" } else { "event" }, "params": event}));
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
        if let Some(ms) = self.max_age_ms.filter(|_| !params["cursor"].is_null()) {
            params["maxAgeMs"] = ms.into();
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

    /// Carries out a `use` command for one of `OPTIONS`.
    pub async fn use_option(&self, command: &Value) -> Outcome {
        if command["option"] == "eventsProblems" {
            return Ok(json!({"problems": self.problems.take()}));
        }
        let latest = self.latest.borrow().clone().ok_or(Failure::new("there is no subscription"))?;
        let mut last = Value::Null;
        for _ in 0..command["with"].as_u64().unwrap_or(0) {
            last = latest.take("held").await?;
        }
        Ok(json!({"last": last}))
    }

    fn offers(&self, name: &str, mode: &str) -> bool {
        let types = self.types.borrow();
        types.get(name).and_then(|kind| kind["delivery"].as_array()).is_some_and(|modes| modes.contains(&mode.into()))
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
        let wanted = self.option("eventsDelivery");
        let fits = |mode: &&str| (wanted.is_null() || wanted == *mode) && self.events.offers(name, mode);
        let mode = ["push", "poll"]
            .into_iter()
            .find(fits)
            .ok_or(Failure::new("the event type is not offered in a usable mode"))?;
        let is_pushed = mode == "push";
        let subscription = Rc::new(Subscription {
            command: command.clone(),
            cursor: RefCell::new(command["cursor"].clone()),
            max_age_ms: self.option("eventsMaxAgeMs").as_u64(),
            is_on_demand: self.option("eventsOnDemand") == true,
            ..Subscription::default()
        });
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
        self.events.latest.replace(Some(subscription));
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
        let usual_floor = if self.has(Lapse::PollsWithoutFloor) { 0 } else { LEAST_POLL_MS };
        let floor = self.option("eventsPollFloorMs").as_u64().unwrap_or(usual_floor);
        let mut has_failed = false;
        loop {
            let result = match self.ask_for_events("events/poll", subscription).await {
                Ok(result) => result,
                Err(failure) if self.may_pass(&failure) => {
                    self.events.problems.borrow_mut().push(failure.message);
                    subscription.open();
                    sleep(Duration::from_millis(floor)).await;
                    continue;
                }
                Err(failure) => {
                    self.recover_poll(subscription, failure, has_failed).await?;
                    has_failed = true;
                    continue;
                }
            };
            has_failed = false;
            subscription.confirm(&result);
            for event in result["events"].as_array().into_iter().flatten() {
                subscription.deliver(event);
            }
            if result["hasMore"] != true {
                sleep(Duration::from_millis(result["nextPollMs"].as_u64().unwrap_or(0).max(floor))).await;
            }
        }
    }

    /// Whether the same request may work later.
    fn may_pass(&self, failure: &Failure) -> bool {
        let is_cut_off = failure.is_lost && !self.connection.is_stdio();
        is_cut_off || failure.code == Some(INTERNAL_ERROR) || matches!(failure.status, Some(429 | 500..))
    }

    /// Lets a poll be sent again if its event type has changed and is still offered. Else gives the failure back.
    async fn recover_poll(
        self: &Rc<Self>,
        subscription: &Subscription,
        failure: Failure,
        has_failed: bool,
    ) -> Result<(), Failure> {
        if !matches!(failure.code, Some(NOT_FOUND | UNSUPPORTED)) {
            return Err(failure);
        }
        if let Err(listing) = self.list_event_types().await
            && !self.may_pass(&listing)
        {
            return Err(listing);
        }
        let is_outdated = failure.data["reason"] == "schema_changed";
        let is_offered = self.events.offers(subscription.command["name"].as_str().unwrap_or_default(), "poll");
        if !is_offered || failure.code == Some(UNSUPPORTED) && !is_outdated {
            return Err(failure);
        }
        if subscription.is_open.get() && !has_failed {
            return Ok(());
        }
        // Only starting from now is left to try.
        if !is_outdated || subscription.cursor.take().is_null() {
            return Err(failure);
        }
        subscription.tell_of_gap();
        Ok(())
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
