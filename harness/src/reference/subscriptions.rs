//! The subscriptions of 2026-07-28.

use std::{cell::RefCell, rc::Rc};

use serde_json::{Value, json};
use tokio::sync::Notify;

use super::{
    client::Client,
    failure::{Failure, Outcome},
    notifications::Notifications,
    requests::InFlight,
};

pub const LISTEN: &str = "subscriptions/listen";
pub const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
pub const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";

#[derive(Default)]
pub struct Subscriptions {
    all: RefCell<Vec<Rc<Subscription>>>,
    reconnected: Notify,
}

#[derive(Default)]
struct Subscription {
    /// The id of its `listen` command.
    command_id: Value,
    in_flight: InFlight,
    notifications: Notifications,
}

impl Subscriptions {
    /// Hands a notification to the subscription that it names.
    pub fn route(&self, notification: &Value) {
        for subscription in self.all.borrow().iter() {
            let Some(id) = subscription.in_flight.take() else { continue };
            if id == notification["params"]["_meta"][SUBSCRIPTION_ID] {
                subscription.notifications.push(notification.clone());
            }
            subscription.in_flight.set(Some(id));
        }
    }

    /// Carries out a `notification` command that names a subscription.
    pub async fn next(&self, command: &Value) -> Outcome {
        let named = self.all.borrow().iter().find(|own| own.command_id == command["subscription"]).cloned();
        named.ok_or(Failure::new("there is no such subscription"))?.notifications.next(command).await
    }

    pub fn note_reconnection(&self) {
        self.reconnected.notify_waiters();
    }

    pub fn close(&self) {
        for subscription in self.all.take() {
            subscription.notifications.close();
        }
    }
}

impl Client {
    /// Carries out a `listen` command. The subscription goes on after it has returned.
    pub async fn subscribe(self: &Rc<Self>, command: &Value) -> Outcome {
        let subscription = Rc::new(Subscription { command_id: command["id"].clone(), ..Subscription::default() });
        self.subscriptions.all.borrow_mut().push(subscription.clone());
        let params = json!({"notifications": command["notifications"]});
        let request = json!({"id": command["id"], "method": LISTEN, "params": params});
        let client = self.clone();
        let running = subscription.clone();
        self.connection.spawn(async move {
            let _ = client.request_in(&request, &running.in_flight).await;
            running.notifications.close();
        });
        let acknowledgement = subscription.notifications.next(&json!({"method": ACKNOWLEDGED})).await?;
        Ok(json!({"notifications": acknowledgement["params"]["notifications"]}))
    }

    /// Listens until the server ends the subscription, and again whenever a lost connection has been made anew.
    pub async fn stay_subscribed(self: &Rc<Self>, command: &Value, in_flight: &InFlight) -> Outcome {
        loop {
            let reconnected = self.subscriptions.reconnected.notified();
            match self.exchange(LISTEN, command["params"].clone(), Value::Null, in_flight).await {
                Err(failure) if failure.is_lost && self.connection.is_stdio() => reconnected.await,
                outcome => return outcome,
            }
        }
    }
}
