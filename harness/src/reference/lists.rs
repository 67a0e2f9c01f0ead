//! Reading a list page by page.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{
    client::Client,
    failure::{Failure, Outcome},
    lapse::Lapse,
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
            match member {
                "tools" => self.learn_tools(&mut page),
                "events" => self.learn_event_types(&mut page),
                "skills" if self.has(Lapse::PrefetchesSkills) => {
                    self.ask("resources/read", json!({"uri": page["skills"][0]["uri"]})).await?;
                }
                "skills" => self.skills.learn(&page),
                _ => {}
            }
            return Ok(page);
        }
        Err(Failure::new("too many pages"))
    }
}
