//! The server's requests: by themselves up to 2025-11-25, and in round trips from 2026-07-28.

use serde_json::{Value, json};

use super::{
    calls::{Call, STAYS_USABLE, Wish},
    script::Script,
    values::Drawn,
};
use crate::protocol::{
    Side,
    message::{CANCELLED, ELICITATION, PROGRESS, ROOTS, SAMPLING},
    schema::Subject,
};

const ANSWER_AS_GIVEN: &str = "jsonrpc/answer-as-given";
const WORKS_DURING_CALLBACK: &str = "jsonrpc/works-during-callback";

pub struct Question {
    pub method: &'static str,
    /// Its pattern is for what the application's callback is given.
    pub params: Option<Drawn>,
    /// A pattern for the response.
    pub answer: Value,
}

/// A request that the application's callback is working on.
pub struct Held {
    /// The name of the call that it was sent in.
    pub call: String,
    /// The path of its choices.
    path: String,
    /// Its id, or its key in `inputRequests`.
    id: Value,
    answer: Value,
}

impl Question {
    pub fn written(&self) -> Value {
        let mut written = json!({"method": self.method});
        if let Some(params) = &self.params {
            written["params"] = params.value.clone();
        }
        written
    }
}

impl Script<'_> {
    /// `kind` is the name of the move.
    pub fn ask(&mut self, kind: &str) {
        if kind != "ping" && kind != "unknown-method" {
            self.release_callbacks();
        }
        let mut questions = Vec::from_iter(self.question(kind));
        let is_alone = matches!(kind, "ping" | "roots") && self.is_outside_a_call();
        let at = (!is_alone).then(|| self.call_for(Wish::default()));
        let mut written = Vec::from_iter(questions.iter().map(Question::written));
        let mut ids = Vec::new();
        if let Some(first) = written.first_mut() {
            self.give_id(first, at, &mut ids);
        }
        // A client may decline any request but a ping outside a call.
        let has_others = !is_alone && self.state.held.is_empty() && kind != "unknown-method" && kind != "state-only";
        for place in (1..3).filter(|_| has_others) {
            self.within(&format!("also-{place}"), |script| {
                let Some(question) = script.further_question() else { return };
                script.give_id(written.push_mut(question.written()), at, &mut ids);
                questions.push(question);
            });
        }
        let step = self.ask_step(kind, written, &questions, is_alone);
        match at {
            Some(at) => self.ask_inside(at, step),
            None => self.step(step),
        }
        if let Some(at) =
            at.filter(|at| self.cell.revision.has_round_trips() && self.is_players_call(&self.state.calls[*at]))
        {
            // The retry need not ask for progress again.
            let call = Call { wants_progress: false, ..self.state.calls[at].clone() };
            self.within("retry", |script| script.check_request(&call));
        }
        for method in [SAMPLING, ELICITATION] {
            self.check_callbacks(method, &questions);
        }
    }

    fn ask_step(&mut self, kind: &str, written: Vec<Value>, questions: &[Question], is_alone: bool) -> Value {
        let is_modern = self.cell.revision.is_modern();
        let shortest = |question: Value| {
            if question.as_object().is_some_and(|it| it.len() == 1) { question["method"].clone() } else { question }
        };
        let mut written: Vec<_> = written.into_iter().map(shortest).collect();
        let is_batch = kind == "ping" && self.choices.has("batch");
        let mut step = json!({"ask": if written.len() == 1 { written.swap_remove(0) } else { written.into() }});
        if is_alone {
            step["alone"] = true.into();
        }
        if is_batch {
            step["batch"] = true.into();
        }
        if kind == "state-only" || self.choices.has("state") {
            // With the same state in two calls, the judge could not tell whose it is.
            let used: Vec<_> = self.steps.iter().filter_map(|step| step.get("state").cloned()).collect();
            step["state"] = self.within("state", |script| script.pooled_where("opaque-text", |it| !used.contains(it)));
        }
        let is_for_callback = questions.iter().any(|question| matches!(question.method, SAMPLING | ELICITATION));
        let rule = if is_batch {
            Some("jsonrpc/receives-batches")
        } else if kind == "unknown-method" {
            step["answer"] = questions[0].answer.clone();
            Some("jsonrpc/unknown-method-is-32601")
        } else if is_for_callback && self.can("results") && self.choices.keeps("answer") {
            step["answer"] = match questions {
                [only] => only.answer.clone(),
                _ => json!({"$either": questions.iter().map(|question| &question.answer).collect::<Vec<_>>()}),
            };
            Some(ANSWER_AS_GIVEN)
        } else if !self.state.held.is_empty() {
            Some(WORKS_DURING_CALLBACK)
        } else {
            self.state.rule.or(is_modern.then_some(STAYS_USABLE))
        };
        if let Some(rule) = rule {
            step["rule"] = rule.into();
        }
        step
    }

    pub fn ask_inside(&mut self, at: usize, step: Value) {
        self.step_inside(at, step);
        if self.cell.revision.has_round_trips() {
            // The retry is a request of its own, and need not have the first one's progress token.
            let call = &mut self.state.calls[at];
            call.rounds += 1;
            call.has_stream = false;
            // A library may tell the application of a round trip as progress of its own.
            self.state.untaken.extend(call.wants_progress.then_some(PROGRESS));
        }
    }

    /// Whether the next message comes outside any call, which over HTTP takes the GET stream.
    pub fn is_outside_a_call(&mut self) -> bool {
        !self.state.has_lost_get_stream && self.choices.has("outside-a-call")
    }

    fn further_question(&mut self) -> Option<Question> {
        if !self.choices.has("several-requests") {
            return None;
        }
        let plainest = if self.cell.revision.is_modern() { "roots" } else { "ping" };
        let kind = self.choices.one_of("kind", 70, &["roots", "sampling", "elicitation"]).unwrap_or(plainest);
        (kind != "roots" || self.can("roots")).then(|| self.within("kind", |script| script.question(kind)))?
    }

    pub fn question(&mut self, kind: &str) -> Option<Question> {
        let (method, answer) = match kind {
            "sampling" => return Some(self.sampling_question()),
            "elicitation" => return Some(self.elicitation_question()),
            "state-only" => return None,
            "unknown-method" => ("com.example/unknown", json!({"error": {"code": -32601}})),
            "roots" => {
                self.have_roots();
                self.state.has_unlisted_change = false;
                // The rules on roots judge that answer.
                (ROOTS, json!({"$either": [{"result": {"roots": "$present"}}, {"error": {"code": -32603}}]}))
            }
            _ => ("ping", json!({"result": {"$exactly": {}}})),
        };
        let params = Some(self.pooled("params-forms")).filter(|params| !params.is_null());
        Some(Question { method, params: params.map(Drawn::exact), answer })
    }

    /// `in_round` has the keys of the other requests in the same round trip.
    fn give_id(&mut self, question: &mut Value, at: Option<usize>, in_round: &mut Vec<Value>) {
        if let Some(id) = self.unusual_id(at, in_round) {
            question["id"] = id;
        }
    }

    fn unusual_id(&mut self, at: Option<usize>, in_round: &mut Vec<Value>) -> Option<Value> {
        if self.cell.revision.has_round_trips() {
            let key = self.choices.variant_where("input-keys", |key| !in_round.contains(&key.value))?;
            return Some(in_round.push_mut(key.value.clone()).clone());
        }
        let used = &self.state.ids;
        let is_free = |id: &Value| !used.contains(id) && (at.is_some() || id != "own");
        let id = &self.choices.variant_where("request-ids", |id| is_free(&id.value))?.value;
        self.state.ids.push(id.clone());
        match at.filter(|_| id == "own") {
            Some(at) => Some(format!("${}.id", self.state.calls[at].name).into()),
            None => Some(id.clone()),
        }
    }

    fn check_callbacks(&mut self, method: &'static str, questions: &[Question]) {
        let given = |question: &Question| match &question.params {
            Some(params) => json!({"params": params.pattern}),
            None => json!({"method": method}),
        };
        let patterns: Vec<_> = questions.iter().filter(|question| question.method == method).map(given).collect();
        if !patterns.is_empty() {
            self.take("callback", method, patterns, "jsonrpc/request-reaches-callback");
        }
    }

    pub fn is_waiting_for_callback(&self, call: &Call) -> bool {
        self.cell.revision.has_round_trips() && self.state.held.iter().any(|held| held.call == call.name)
    }

    /// Sends a request that the application's callback goes on working on, until a later move needs it done.
    pub fn hold_callback(&mut self) {
        let kind = self.choices.one_of("kind", 40, &["elicitation"]).unwrap_or("sampling");
        // Its choices have the paths that they have under `ask`, so that shrinking can put that in this move's place.
        let mut question = self.question(kind).expect("both have a request");
        let at = self.call_for(Wish::default());
        if self.state.held.is_empty() {
            self.step(json!({"do": "hold_callbacks"}));
        }
        let params = question.params.take().map(|params| params.value);
        let params = params.or_else(|| crate::protocol::message::question_params(question.method));
        let plain = self.name("held");
        let id = if self.cell.revision.has_round_trips() {
            let requests = json!({&plain: {"method": question.method, "params": params}});
            self.ask_inside(
                at,
                json!({"reply": {"result": {"resultType": "input_required", "inputRequests": requests}}}),
            );
            plain.into()
        } else {
            let id = self.unusual_id(Some(at), &mut Vec::new()).unwrap_or_else(|| plain.into());
            self.step_inside(at, json!({"send": {"id": id, "method": question.method, "params": params}}));
            id
        };
        // A library may run one callback at a time.
        if self.state.held.is_empty() {
            self.step(json!({"do": {"callback": question.method}}));
        } else {
            self.state.untaken.insert(question.method);
        }
        let (call, path) = (self.state.calls[at].name.clone(), self.choices.path.clone());
        let is_checked = self.choices.keeps("answer") || question.answer.get("result").is_none();
        let answer = if is_checked { question.answer } else { json!({"result": "$present"}) };
        self.state.held.push(Held { call, path, id, answer });
    }

    pub fn release_callbacks(&mut self) {
        let mut answered = Vec::new();
        let all = std::mem::take(&mut self.state.held);
        if all.is_empty() {
            return;
        }
        for held in all {
            let at = self.state.calls.iter().position(|call| call.name == held.call).expect("it outlasts its requests");
            self.at(&held.path.clone(), |script| match script.choices.has("cancelled-callback") {
                true => script.within("cancelled-callback", |script| script.cancel_callback(at, &held)),
                false => answered.push(held),
            });
        }
        self.step(json!({"do": "release_callbacks"}));
        for held in answered {
            self.expect_answer(&held);
        }
    }

    /// Up to 2025-11-25 the server cancels its request. Later only the application can cancel, and that ends the call.
    fn cancel_callback(&mut self, at: usize, held: &Held) {
        if !self.cell.revision.has_round_trips() {
            // A late answer to 1 would be taken for a mistyped answer to "1", so that id is used up too.
            self.state.ids.push(match &held.id {
                Value::String(text) => serde_json::from_str(text).unwrap_or_default(),
                number => number.to_string().into(),
            });
            let mut params = self.draw_message(Subject::Notification(Side::Server, CANCELLED), &["requestId"]).value;
            params["requestId"] = held.id.clone();
            return self.step_inside(at, json!({"send": {"method": CANCELLED, "params": params}}));
        }
        let call = self.state.calls.remove(at);
        self.state.has_failed = true;
        self.step(json!({"forbid": retry_of(held, "$present".into()), "rule": "cancellation/ends-round-trip"}));
        self.step(json!({"do": {"cancel": call.name}}));
        self.step(json!({"pause": "100ms"}));
    }

    fn expect_answer(&mut self, held: &Held) {
        if !self.cell.revision.has_round_trips() {
            let mut response = held.answer.clone();
            response["id"] = held.id.clone();
            return self.step(json!({"expect": response, "rule": ANSWER_AS_GIVEN}));
        }
        let name = self.name("retry");
        let retry = retry_of(held, held.answer["result"].clone());
        self.step(json!({"expect": retry, "as": name, "until": held.call, "rule": ANSWER_AS_GIVEN}));
        if let Some(call) = self.state.calls.iter_mut().find(|call| call.name == held.call) {
            call.retry = Some(name);
        }
    }
}

fn retry_of(held: &Held, answer: Value) -> Value {
    json!({"params": {"inputResponses": {held.id.as_str().unwrap_or_default(): answer}}})
}
