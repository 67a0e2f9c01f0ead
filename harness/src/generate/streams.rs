//! Streams that end and come back, sessions and tokens that run out, and the end of the connection.

use serde_json::json;

use super::{
    calls::{MOST_ROUNDS, Wish},
    script::Script,
};
use crate::protocol::{Revision, Transport};

impl Script<'_> {
    /// Names the GET stream `stream`. The client opens it when it likes, so the step stands before all others.
    pub fn await_get_stream(&mut self) {
        let step = json!({"expect": {"http": {"method": "GET"}}, "as": "stream"});
        if !self.opening.contains(&step) {
            self.opening.push(step);
        }
    }

    /// An answered ping shows that the client has read all before it on that stream, event ids included.
    fn ping_on_get_stream(&mut self) {
        self.step(json!({"ask": "ping", "alone": true}));
    }

    pub fn resume(&mut self) {
        // A callback's answer is tied to no stream, but a client may be too busy with it to answer a ping.
        self.release_callbacks();
        let at = self.call_for(Wish::default());
        let is_other = |other: &usize| {
            *other != at && self.state.calls[*other].rounds < MOST_ROUNDS && !self.state.calls[*other].is_task
        };
        let other = (0..self.state.calls.len()).find(is_other).filter(|_| self.choices.has("streams-together"));
        let places: Vec<_> = other.into_iter().chain([at]).collect();
        let how = self.disruption();
        for &at in &places {
            let has_id = self.state.calls[at].has_stream || self.choices.has_used("priming");
            // A client may give up on a stream that keeps ending with no event.
            if !has_id || how == "break" || self.state.calls[at].rounds > 1 {
                self.step_inside(at, json!({"ask": "ping"}));
            }
        }
        for &at in &places {
            self.step_inside(at, json!({"disrupt": how}));
            self.state.calls[at].rounds += 1;
        }
        for at in places {
            self.expect_resumption(at, how);
        }
    }

    fn expect_resumption(&mut self, at: usize, how: &str) {
        let resumption = json!({"http": {"method": "GET", "headers": {"last-event-id": "$present"}}});
        let mut step = json!({"expect": resumption, "until": self.state.calls[at].name});
        match how {
            "drop" if self.cell.revision == Revision::V2025_11_25 => {
                step["rule"] = "http/reconnects-after-server-close".into()
            }
            "drop" if self.choices.ground.shown.contains("resume") => {
                step["rule"] = "http/resume-with-last-event-id".into()
            }
            _ => step["optional"] = true.into(),
        }
        self.step(step);
    }

    /// Where every stream ends with its response, none needs to be resumed.
    pub fn forbid_needless_resumption(&mut self) {
        let has_ids = self.choices.has_used("event-ids") || self.choices.has_used("priming");
        let is_undisturbed = self.steps.iter().all(|step| step.get("disrupt").is_none());
        if has_ids && is_undisturbed && !self.steps.is_empty() && self.choices.keeps("not-resumed") {
            let resumption = json!({"http": {"method": "GET", "headers": {"last-event-id": "$present"}}});
            self.opening.push(json!({"forbid": resumption, "rule": "http/no-needless-resumption"}));
            self.step(json!({"pause": "40ms"}));
        }
    }

    pub fn end_get_stream(&mut self) {
        self.release_callbacks();
        self.await_get_stream();
        self.ping_on_get_stream();
        let how = self.disruption();
        self.step(json!({"disrupt": how, "to": "stream"}));
        self.state.rule = Some("http/stream-end-spares-calls");
        // Without a `retry` time, a client takes a second or more to come back.
        if !self.choices.has_used("event-ids") || !self.choices.has("get-stream-returns") {
            self.state.has_lost_get_stream = true;
            return self.step(json!({"pause": "20ms"}));
        }
        if how == "drop" && self.choices.ground.shown.contains("get-stream-returns") {
            let resumption = json!({"http": {"method": "GET", "headers": {"last-event-id": "$present"}}});
            self.step(json!({"expect": resumption, "rule": "http/resume-with-last-event-id"}));
        } else {
            self.step(json!({"expect": {"http": {"method": "GET"}}, "optional": true}));
        }
        self.step(json!({"ask": "ping", "alone": true, "rule": "http/handles-request-on-get-stream"}));
    }

    /// The request that draws the 404 may fail, and the client may leave it to the application to connect again.
    pub fn expire_session(&mut self) {
        if self.state.latest.is_none() {
            self.open_call_for_move(Wish::default());
        }
        self.end_calls();
        self.step(json!({"disrupt": "expire-session"}));
        let name = self.name("refused");
        self.step(json!({"do": {"request": {"method": "prompts/list"}}, "as": name}));
        self.step(json!({"await": name, "rule": "http/error-ends-call"}));
        self.state.has_lost_get_stream = true;
        self.state.has_unlisted_change = true;
        self.state.level = 0;
        let wish = Wish { is_optional: true, is_of_own_tool: true, ..Wish::default() };
        self.within("next", |script| script.open_call_for_move(wish));
    }

    /// Whatever the client sends next draws a 401.
    pub fn expire_tokens(&mut self) {
        self.release_callbacks();
        // A GET that is still to come would draw a second 401 at the same time.
        if self.cell.revision.has_sessions() && !self.choices.has_used("no-get") {
            if self.state.has_lost_get_stream {
                return;
            }
            self.ping_on_get_stream();
        }
        self.step(json!({"disrupt": "expire-tokens"}));
        self.state.rule = Some("auth/recovers-from-early-401");
    }

    pub fn leave(&mut self) {
        if !self.state.calls.iter().all(|call| call.takes_default_result()) {
            self.end_calls();
        }
        self.release_callbacks();
        if self.state.calls.is_empty() {
            self.open_call_for_move(Wish { is_of_own_tool: true, ..Wish::default() });
        }
        let how = self.disruption();
        self.step(self.aimed(json!({"disrupt": how}), &self.state.calls[self.state.calls.len() - 1]));
        self.await_lost_calls();
    }

    fn await_lost_calls(&mut self) {
        for call in std::mem::take(&mut self.state.calls) {
            self.step(json!({"await": call.name, "rule": "lifecycle/lost-call-ends"}));
        }
        self.state.is_over = true;
    }

    pub fn close(&mut self) {
        if self.state.latest.is_none() {
            self.open_call_for_move(Wish::default());
        }
        if !self.state.calls.iter().all(|call| call.takes_default_result()) {
            self.end_calls();
        }
        self.make_room(false);
        self.release_callbacks();
        let has_session = self.cell.revision.has_sessions() && !self.choices.has_used("no-session");
        let is_in_doubt = self.choices.has_used("session-expiry") || self.choices.has_used("tokens-expire");
        let check = match self.cell.transport {
            Transport::Http if has_session && !is_in_doubt => {
                Some(json!({"expect": {"http": {"method": "DELETE"}}, "rule": "http/delete-ends-session"}))
            }
            Transport::Sse => Some(json!({"expect": {"event": "closed"}, "rule": "sse/shutdown-closes-connection"})),
            Transport::Http | Transport::Stdio => None,
        };
        let rule = self.choices.has_used("no-delete").then_some("http/tolerates-delete-405");
        self.checked_step(json!({"do": "close"}), rule);
        if let Some(check) = check.filter(|_| self.choices.keeps("ended")) {
            self.step(check);
        }
        self.await_lost_calls();
    }
}
