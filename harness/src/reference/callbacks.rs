//! The application's callbacks for roots, sampling and elicitation: what they were given, and holding them back.

use std::{cell::RefCell, collections::HashMap};

use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};

use super::{failure::Outcome, notifications::Notifications};

const METHODS: [&str; 3] = ["roots/list", "sampling/createMessage", "elicitation/create"];

#[derive(Default)]
pub struct Callbacks {
    /// The requests that they were given, and the cancellations that they heard of.
    given: Notifications,
    is_held: watch::Sender<bool>,
    /// By the id of each request whose callback is waiting. Dropping one stops that callback.
    stoppers: RefCell<HashMap<String, oneshot::Sender<()>>>,
}

impl Callbacks {
    pub fn set_held(&self, is_held: bool) -> Value {
        self.is_held.send_replace(is_held);
        json!({})
    }

    /// Whether the message is a request that a callback would not answer at once.
    pub fn would_wait(&self, message: &Value) -> bool {
        *self.is_held.borrow() && is_for_callback(message)
    }

    pub fn is_working(&self) -> bool {
        self.stoppers.borrow().values().any(|stopper| !stopper.is_closed())
    }

    /// Carries out a `callback` command.
    pub async fn next(&self, command: &Value) -> Outcome {
        self.given.next(command).await
    }

    pub fn close(&self) {
        self.given.close();
    }

    /// Takes a message or a batch.
    pub fn give(&self, frame: &Value) {
        let messages = frame.as_array().map_or(std::slice::from_ref(frame), Vec::as_slice);
        for request in messages.iter().filter(|message| is_for_callback(message)) {
            self.given.push(request.clone());
        }
    }

    /// Ends when the callback is ready to answer.
    pub async fn run(&self, request: &Value) {
        self.give(request);
        self.released().await;
    }

    pub async fn released(&self) {
        // The sender is `self`, so it cannot be gone.
        let _ = self.is_held.subscribe().wait_for(|is_held| !is_held).await;
    }

    /// Gives a receiver that ends when the server cancels the request with this id.
    pub fn stopper(&self, id: &Value) -> oneshot::Receiver<()> {
        let (stopper, stopped) = oneshot::channel();
        self.stoppers.borrow_mut().insert(id.to_string(), stopper);
        stopped
    }

    pub fn hear(&self, notification: &Value) {
        if notification["method"] != "notifications/cancelled" {
            return;
        }
        let stopper = self.stoppers.borrow_mut().remove(&notification["params"]["requestId"].to_string());
        if stopper.is_some_and(|stopper| !stopper.is_closed()) {
            self.given.push(notification.clone());
        }
    }
}

fn is_for_callback(request: &Value) -> bool {
    METHODS.iter().any(|method| request["method"] == *method)
}
