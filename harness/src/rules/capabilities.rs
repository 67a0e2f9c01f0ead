//! Roots, sampling and elicitation: a client does what its adapter promises, and what it declares.
//!
//! No clause makes a client have a feature or retry a call, so these only warn. Without them, a client whose feature
//! never works would have nothing but runs that are not applicable or not observed.

use std::rc::Rc;

use serde_json::json;

use super::prelude::*;
use crate::{
    services::mcp::answers::question_params,
    transcript::adapter::{ElicitationAction, ElicitationMode, SamplingAnswer},
};

const METHODS: [&str; 3] = [ROOTS, SAMPLING, ELICITATION];
const ROOTS_PAGE: &str = "client/roots#capabilities";
const SAMPLING_PAGE: &str = "client/sampling#capabilities";
const ELICITATION_PAGE: &str = "client/elicitation#capabilities";

pub fn area() -> Area {
    let rules = [
        should("roots/promised-is-declared", ALL, ROOTS_PAGE)
            .says("A client whose adapter lists the feature `roots`, and that was given roots, declares them.")
            .check(OnEnd(|context| promised_is_declared(ROOTS, context))),
        should("sampling/promised-is-declared", ALL, SAMPLING_PAGE)
            .says("A client whose adapter lists the feature `sampling`, and that was given a callback, declares it.")
            .check(OnEnd(|context| promised_is_declared(SAMPLING, context))),
        should("elicitation/promised-is-declared", Revisions::since(V2025_06_18), ELICITATION_PAGE)
            .says("A client whose adapter lists the feature `elicitation`, and that was given a callback, declares it.")
            .check(OnEnd(|context| promised_is_declared(ELICITATION, context))),
        should("roots/declared-is-supplied", MODERN, ROOTS_PAGE)
            .says("A client that declares roots supplies them in the plainest round trip.")
            .check(OnEnd(|context| declared_is_supplied(ROOTS, context))),
        should("sampling/declared-is-supplied", MODERN, SAMPLING_PAGE)
            .says("A client that declares sampling supplies a result in the plainest round trip.")
            .check(OnEnd(|context| declared_is_supplied(SAMPLING, context))),
        should("elicitation/declared-is-supplied", MODERN, ELICITATION_PAGE)
            .says("A client that declares forms supplies a result in the plainest round trip.")
            .check(OnEnd(|context| declared_is_supplied(ELICITATION, context))),
    ];
    Area::new(rules.map(|rule| rule.since(2).last_resort())).state::<Inputs>(Scope::Session)
}

/// What became of the server's requests, for each of [`METHODS`].
#[derive(Default)]
struct Inputs([Input; METHODS.len()]);

#[derive(Default)]
struct Input {
    /// The message with the client's capabilities, when it was last asked.
    declaration: Option<Rc<Recorded>>,
    /// The call that was answered with the plainest request, until a retry comes.
    unretried_call: Option<Rc<Recorded>>,
    was_served: bool,
}

impl Inputs {
    fn of(&self, method: &str) -> Option<&Input> {
        Some(&self.0[METHODS.iter().position(|known| *known == method)?])
    }

    fn of_mut(&mut self, method: &str) -> Option<&mut Input> {
        Some(&mut self.0[METHODS.iter().position(|known| *known == method)?])
    }

    fn round_trip(&mut self, call: &Rc<Recorded>, result: &Value) {
        let Some(requests) = result["inputRequests"].as_object() else { return };
        let has_nothing_else = result.get("requestState").is_none() && result.get("_meta").is_none();
        let is_plain = requests.len() == 1 && has_nothing_else && call.method() == "tools/call" && !call.is_retry();
        for request in requests.values() {
            let Some(input) = self.of_mut(request.method()) else { continue };
            input.declaration = Some(call.clone());
            if is_plain && *request.params() == question_params(request.method()).unwrap_or(json!({})) {
                input.unretried_call = Some(call.clone());
            }
        }
    }
}

impl State for Inputs {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::ServerMessage(request) => {
                if let Some(input) = self.of_mut(request.method()) {
                    input.declaration = view.session.handshake.request.clone();
                }
            }
            Fact::ServerResponse(exchange) => self.round_trip(&exchange.request, &exchange.response["result"]),
            Fact::Request(request) if request.is_retry() => {
                for input in &mut self.0 {
                    input.unretried_call = None;
                }
            }
            Fact::Answer(answer) => {
                // A client without elicitation may turn a request down with a result.
                let is_refusal = |result: &Value| answer.method() == ELICITATION && result["action"] != "accept";
                if let Some(input) = self.of_mut(answer.method()) {
                    input.was_served |=
                        answer.result().is_some_and(|result| answer.is_declared() || !is_refusal(result));
                }
            }
            _ => {}
        }
    }
}

/// A case that needs the capability is not applicable, so this shows in those that ask whether or not it was declared.
fn promised_is_declared(method: &str, context: &Context) -> Outcome {
    let Some(setup) = &context.application.setup else { return NotMet };
    // A proxy has promised nothing.
    if context.record.begin.proxy {
        return NotMet;
    }
    let was_given = match method {
        ROOTS => setup.roots.is_some(),
        SAMPLING => setup.sampling.is_some(),
        _ => setup.elicitation.is_some(),
    };
    let Some(input) = context.state::<Inputs>().of(method) else { return NotMet };
    let Some(declaration) = &input.declaration else { return NotMet };
    let Some(name) = capability_for(method) else { return NotMet };
    if !was_given || !declaration.capabilities().is_some_and(Value::is_object) {
        return NotMet;
    }
    if declares(declaration, name) {
        return Kept;
    }
    // Serving what was not declared has a rule of its own.
    if input.was_served {
        return NotMet;
    }
    let at =
        if context.revision.has_handshake() { "/params/capabilities".to_owned() } else { shared::capabilities_at("") };
    Broken(
        breach(format!("its adapter set up {name}, but it does not declare the capability")).about(declaration).at(at),
    )
}

fn declared_is_supplied(method: &str, context: &Context) -> Outcome {
    let Some(input) = context.state::<Inputs>().of(method) else { return NotMet };
    let Some(name) = capability_for(method) else { return NotMet };
    if input.was_served {
        return kept_if(input.declaration.as_ref().is_some_and(|call| declares(call, name)));
    }
    let Some(call) = &input.unretried_call else { return NotMet };
    if !context.record.is_one_run || !declares(call, name) || !has_answer_ready(method, context.application) {
        return NotMet;
    }
    let found = breach(format!("it declares {name}, but did not retry a call that asked for nothing but {method}"));
    Broken(found.about(call).at(shared::capabilities_at(&format!("/{name}"))))
}

fn declares(message: &Value, name: &str) -> bool {
    message.capabilities().is_some_and(|capabilities| capabilities.get(name).is_some())
}

/// Whether nothing but the client stands in the way of an answer. Without an adapter, a person may have refused.
fn has_answer_ready(method: &str, application: &Application) -> bool {
    match method {
        ROOTS => !shared::roots_callback_fails(application) && !shared::has_bad_roots(application),
        SAMPLING => shared::planned_sampling(application) == Some(SamplingAnswer::Accept),
        _ => {
            let plan = application.setup.as_ref().and_then(|setup| setup.elicitation.as_ref());
            plan.is_some_and(|plan| {
                plan.action == ElicitationAction::Accept && plan.modes.contains(&ElicitationMode::Form)
            })
        }
    }
}
