//! Reading a list page by page.

use std::rc::Rc;

use serde_json::Value;

use super::{
    client::Client,
    failure::{Failure, Outcome},
    requests::InFlight,
};

const MOST_PAGES: usize = 100;

impl Client {
    /// Gives the last page, with the items of all pages under `member`.
    pub async fn list(self: &Rc<Self>, command: &Value, member: &str, in_flight: &InFlight) -> Outcome {
        let mut command = command.clone();
        let mut items = Vec::new();
        for _ in 0..MOST_PAGES {
            let outcome = self.complete(&command, in_flight).await;
            // The cursor may be what was refused, and then the pages that led to it are out of date.
            if outcome.as_ref().is_err_and(|failure| failure.code == Some(-32602)) {
                self.cache.discard(&command["method"]);
            }
            let mut page = outcome?;
            let Some(Value::Array(listed)) = page.get_mut(member) else {
                return Err(Failure::new(format!("the result has no list of {member}")));
            };
            items.append(listed);
            if page["nextCursor"].is_string() {
                command["params"]["cursor"] = page["nextCursor"].take();
                continue;
            }
            page[member] = items.into();
            if member == "tools" {
                self.learn_tools(&mut page);
            }
            return Ok(page);
        }
        Err(Failure::new("too many pages"))
    }
}
