//! The steps in which the server speaks first: `ask` and `send`.

use serde_json::{Map, Value, json};

use super::{Done, Op, Player, Progress, WAIT};
use crate::{
    case::{Ask, Do, Question, Reply, Step, Verb, pattern},
    outcome::Verdict,
    protocol::{
        Message, Transport,
        json::brief,
        message::{CALLS, ELICITATION, SAMPLING, capability_for, same_call},
    },
    script::{
        answers,
        io::Patience,
        stage::{Carrier, Stage},
    },
    transcript::{Event, Mode, Seq},
};

/// How long a host's user gets to answer a question.
const PERSON: Patience = Patience::Exactly(std::time::Duration::from_secs(120));

impl Player {
    /// Makes sure of a way to the client, or says what to do instead of going on.
    fn prepare(&mut self, alone: bool, step: &Step, stage: &mut Stage) -> Result<Option<u64>, Progress> {
        let client = step.client();
        let is_modern = stage.servers[client].revision().is_modern();
        let unruled = Step { rule: None, optional: false, ..step.clone() };
        if is_modern && stage.carrier != Carrier::Call {
            let what =
                "on this revision the server can ask only inside a call; have the client call the tool add_numbers";
            return Err(self.miss(&unruled, what.to_owned(), None, stage));
        }
        let alone = !is_modern && (alone || stage.carrier == Carrier::Nothing);
        let call = self.held_call(client).filter(|_| !alone);
        if call.is_none() && !alone {
            let call = Step { name: Some(String::new()), other: step.other, ..Step::new(Verb::Do(Do::Call)) };
            self.then([Op::Step(call), Op::Step(step.clone())]);
            return Err(Done);
        }
        let server = &stage.servers[client];
        let obstacle = match server.transport {
            _ if !is_modern && !server.session().initialized => "notifications/initialized did not come",
            _ if server.can_send(call) => return Ok(call),
            Transport::Http if alone => "the GET stream, which is optional, did not open",
            _ => {
                return Err(self.miss(&unruled, "the client hung up before it could be asked".to_owned(), None, stage));
            }
        };
        match self.gave_up(client, stage) {
            true => Err(self.miss(&unruled, format!("{obstacle} {}", self.why_not()), None, stage)),
            false => Err(self.patience(stage)),
        }
    }

    pub(super) fn send(&mut self, message: &Value, step: &Step, stage: &mut Stage) -> Progress {
        let call = match self.prepare(false, step, stage) {
            Ok(call) => call,
            Err(progress) => return progress,
        };
        let message = match self.resolve(message, stage) {
            Value::Array(batch) => batch.into_iter().map(envelope).collect(),
            single => envelope(single),
        };
        let server = &mut stage.servers[step.client()];
        server.clear_inbox();
        server.send(call, vec![message], &mut stage.out);
        Done
    }

    pub(super) fn ask(&mut self, ask: &Ask, step: &Step, stage: &mut Stage) -> Progress {
        let call = match self.prepare(ask.alone, step, stage) {
            Ok(call) => call,
            Err(progress) => return progress,
        };
        let client = step.client();
        let request = |question: &Question| {
            let params = question.params.as_ref().map(|params| self.resolve(params, stage));
            let mut request = json!({"method": question.method});
            if let Some(params) = params.or_else(|| answers::question_params(&question.method)) {
                request["params"] = params;
            }
            (question.id.as_ref().map(|id| self.resolve(id, stage)), request)
        };
        let requests: Vec<_> = ask.questions.iter().map(request).collect();
        let server = &mut stage.servers[client];
        if let Some(errand) = self.open[client].filter(|_| server.revision().is_modern()) {
            let keyed = requests.into_iter().enumerate().map(|(index, (id, request))| match id {
                Some(Value::String(key)) => (key, request),
                Some(other) => (other.to_string(), request),
                None => (format!("input-{}", index + 1), request),
            });
            let inputs: Map<_, _> = keyed.collect();
            let keys = inputs.keys().cloned().collect();
            let members = [
                ("resultType", Some("input_required".into())),
                ("inputRequests", (!inputs.is_empty()).then(|| inputs.into())),
                ("requestState", ask.state.clone().map(Value::from)),
            ];
            let result = members.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
            self.then([Op::Retry(errand, keys, step.clone())]);
            return self.reply(errand, &Reply { result: Some(result), ..Reply::default() }, stage);
        }
        let mut messages = Vec::new();
        for (id, request) in requests {
            let mut message = json!({"jsonrpc": "2.0", "id": id.unwrap_or_else(|| server.next_id().into())});
            message.as_object_mut().expect("an object").extend(request.as_object().cloned().unwrap_or_default());
            messages.push(message);
        }
        server.clear_inbox();
        server.questions.clear();
        server.send(call, if ask.batch { vec![messages.into()] } else { messages }, &mut stage.out);
        self.then([Op::Answers(step.clone())]);
        Done
    }

    /// Whether a person or a model, and not just the client, may be what the answer is waiting for.
    fn waits_for_a_person(&self, step: &Step, stage: &Stage) -> bool {
        let Verb::Ask(ask) = &step.verb else { return false };
        let mut methods = ask.questions.iter().map(|question| question.method.as_str());
        !stage.is_driven()
            && self.case.is_interactive()
            && methods.any(|method| matches!(method, SAMPLING | ELICITATION))
    }

    fn wait_for_answer(&self, step: &Step, stage: &Stage) -> Progress {
        if stage.mode == Mode::Served && self.waits_for_a_person(step, stage) { Progress::Wait(PERSON) } else { WAIT }
    }

    pub(super) fn answers(&mut self, step: &Step, stage: &mut Stage) -> Progress {
        let client = step.client();
        if stage.servers[client].questions.iter().all(|sent| sent.answer.is_some()) {
            let answers: Vec<_> = stage.servers[client].questions.drain(..).filter_map(|sent| sent.answer).collect();
            return self.inspect(answers, step, stage);
        }
        if !self.gave_up(client, stage) {
            return self.wait_for_answer(step, stage);
        }
        self.missed = true;
        let why = format!("was not answered {}", self.why_not());
        let inside_call = !matches!(&step.verb, Verb::Ask(ask) if ask.alone) && self.held_call(client).is_some();
        // A client that is not driven may leave whenever it is not waiting for anything, and a host at any time.
        let owed = self.time_up || stage.is_driven() || inside_call && stage.mode == Mode::Launched;
        if self.waits_for_a_person(step, stage) {
            return self.stop(
                Verdict::NotObserved,
                format!("the request {why}, and may have been waiting for a person"),
                stage,
            );
        }
        for sent in stage.servers[client].questions.iter().filter(|sent| sent.answer.is_none() && owed) {
            let (seq, session, id) = (sent.seq, sent.session, sent.id.clone());
            stage.out.event(client, Event::Unanswered { seq, session, id, why: why.clone(), rule: step.rule.clone() });
        }
        let hint = if owed { "" } else { "; have it call the tool add_numbers, and wait for the result" };
        self.stop(Verdict::NotObserved, format!("the request {why}{hint}"), stage)
    }

    pub(super) fn retry(&mut self, index: usize, keys: &[String], step: &Step, stage: &mut Stage) -> Progress {
        let (client, returned, driven) = (step.client(), self.returned(index, stage), stage.is_driven());
        let (errand, server) = (&mut self.errands[index], &mut stage.servers[client]);
        // Without an adapter, another call may be one that the client had in mind all along.
        let continues = |message: &Value| driven || message.is_retry() || same_call(message, &errand.message);
        let mut calls = server.held.iter_mut().filter(|held| !held.claimed && CALLS.contains(&held.message.method()));
        if let Some(retry) = calls.find(|held| continues(&held.message)) {
            retry.claimed = true;
            (errand.held, errand.message) = (Some(retry.key), retry.message.clone());
            if !driven && !errand.message.is_retry() {
                return self.stop(
                    Verdict::NotObserved,
                    "the client called again without any answers".to_owned(),
                    stage,
                );
            }
            let seq = server.inbox.iter().find(|heard| heard.held == errand.held).map_or(0, |heard| heard.seq);
            let given = keys.iter().filter_map(|key| errand.message.params()["inputResponses"].get(key));
            let answers = given.map(|result| (seq, json!({"result": result}))).collect();
            return self.inspect(answers, step, stage);
        }
        if returned.is_none() && !self.gave_up(client, stage) {
            return self.wait_for_answer(step, stage);
        }
        let declared = self.errands[index].message.capabilities();
        let lacks = |capability| declared.is_none_or(|declared| declared.get(capability).is_none());
        let had_cause = step.optional || self.case.asks().filter_map(capability_for).any(lacks);
        let verdict = if had_cause && !self.time_up { Verdict::Pass } else { Verdict::NotObserved };
        self.missed |= verdict != Verdict::Pass;
        let how = if self.time_up { " within the timeout" } else { "" };
        self.stop(verdict, format!("the client did not retry after input_required{how}"), stage)
    }

    /// Holds each answer to the step's `answer` pattern.
    fn inspect(&mut self, answers: Vec<(Seq, Value)>, step: &Step, stage: &mut Stage) -> Progress {
        let Verb::Ask(ask @ Ask { answer: Some(pattern), .. }) = &step.verb else { return Done };
        let pattern = self.resolve(pattern, stage);
        let Some((seq, answer)) = answers.into_iter().find(|(_, answer)| !pattern::matches(&pattern, Some(answer)))
        else {
            return Done;
        };
        let method = ask.questions.first().map_or("", |question| &question.method);
        let what = match (answer["error"].get("code"), pattern["error"].get("code")) {
            (Some(code), None) => format!("it answered {method} with error {}, not with a result", brief(code)),
            (None, Some(code)) => format!("it answered {method} with a result, not with error {code}"),
            _ => format!("in its answer to {method}, {}", pattern::departure(&pattern, &answer)),
        };
        // A person may always decline, and a client may always decline what comes outside a call.
        let code = answer["error"]["code"].as_i64();
        let declined = self.waits_for_a_person(step, stage) && code == Some(-1)
            || stage.carrier != Carrier::Call && code == Some(-32602);
        let step = Step { rule: step.rule.clone().filter(|_| !declined), optional: false, ..step.clone() };
        self.miss(&step, what, Some((seq, answer)), stage)
    }
}

fn envelope(message: Value) -> Value {
    let Value::Object(members) = message else { return message };
    [("jsonrpc".to_owned(), "2.0".into())].into_iter().chain(members).collect::<Map<_, _>>().into()
}
