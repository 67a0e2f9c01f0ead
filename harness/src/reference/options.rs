//! The options that the built-in cases set.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{client::Client, failure::Outcome};

pub const NAMES: &[&str] = &[];

impl Client {
    /// The value that `connect` gave an option, or null.
    pub fn option(&self, name: &str) -> Value {
        self.setup.borrow()["options"][name].clone()
    }

    /// Carries out a `use` command.
    pub async fn use_option(self: &Rc<Self>, command: &Value) -> Outcome {
        Ok(json!({"a": self.option(command["option"].as_str().unwrap_or_default())}))
    }
}
