//! The notifications that the application has received, until the `notification` command reports them.

use std::cell::{Cell, RefCell};

use serde_json::{Value, json};
use tokio::sync::Notify;

use super::failure::{Failure, Outcome};

#[derive(Default)]
pub struct Notifications {
    /// Oldest first.
    unreported: RefCell<Vec<Value>>,
    is_closed: Cell<bool>,
    changed: Notify,
}

impl Notifications {
    pub fn push(&self, notification: Value) {
        self.unreported.borrow_mut().push(notification);
        self.changed.notify_waiters();
    }

    pub fn close(&self) {
        self.is_closed.set(true);
        self.changed.notify_waiters();
    }

    /// Carries out a `notification` command.
    pub async fn next(&self, command: &Value) -> Outcome {
        loop {
            if let Some(notification) = self.take(command) {
                return Ok(json!({"method": notification["method"], "params": notification["params"]}));
            }
            if self.is_closed.get() {
                return Err(Failure::new("the client is closed"));
            }
            self.changed.notified().await;
        }
    }

    fn take(&self, command: &Value) -> Option<Value> {
        let mut unreported = self.unreported.borrow_mut();
        let index = unreported.iter().position(|notification| notification["method"] == command["method"])?;
        Some(unreported.remove(index))
    }
}
