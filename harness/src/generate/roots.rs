//! The application's roots, and their changes. The rules on roots judge each listing.

use serde_json::{Value, json};

use super::script::Script;
use crate::protocol::message::LIST_CHANGED;

impl Script<'_> {
    pub fn have_roots(&mut self) {
        if self.state.roots.is_some() {
            return;
        }
        let roots = if self.can("setup") {
            self.at("first-roots", |script| script.draw_roots("app"))
        } else {
            vec!["app".into()]
        };
        self.set_up(json!({"client": {"roots": roots}}));
        if self.at("first-roots", |script| script.choices.has("announced")) {
            self.set_up(json!({"client": {"listChanged": true}}));
        }
        self.state.roots = Some(roots);
    }

    /// `plain` is the name of the first root that has no awkward one.
    fn draw_roots(&mut self, plain: &str) -> Vec<Value> {
        let mut roots = Vec::new();
        for place in self.filled_places(3) {
            let root = self
                .within(&place.to_string(), |script| script.pooled_where("root-names", |root| !roots.contains(root)));
            let mut usual = [plain, "web", "api"].into_iter().map(Value::from).filter(|usual| !roots.contains(usual));
            let usual = usual.next();
            roots.extend(Some(root).filter(|root| !root.is_null()).or(usual));
        }
        roots
    }

    pub fn change_roots(&mut self) {
        self.have_roots();
        self.make_room(false);
        let earlier = self.state.roots.take().unwrap_or_default();
        let roots = self.draw_roots(if earlier.contains(&"docs".into()) { "app" } else { "docs" });
        let differs = roots.len() != earlier.len() || roots.iter().any(|root| !earlier.contains(root));
        self.step(json!({"do": {"set_roots": roots}}));
        self.state.roots = Some(roots);
        // One announcement may stand for all changes until the next listing.
        let is_owed = differs && !self.state.has_unlisted_change && self.cell.revision.has_handshake();
        self.state.has_unlisted_change = true;
        if is_owed && self.choices.has_used("announced") && self.choices.keeps("announcement") {
            self.step(json!({"expect": {"method": LIST_CHANGED}, "rule": "roots/notify-on-change"}));
        }
        if self.choices.keeps("listing") {
            self.within("listing", |script| script.ask("roots"));
        }
    }

    pub fn break_roots(&mut self) {
        self.have_roots();
        self.make_room(false);
        self.step(json!({"do": "break_roots"}));
        self.ask("roots");
    }

    pub fn ask_second_client(&mut self) {
        self.have_roots();
        self.setup["other"] = json!({"roots": ["theirs"]});
        self.step(json!({"ask": "roots/list", "other": true}));
    }
}
