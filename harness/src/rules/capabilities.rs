//! Roots, sampling and elicitation: the client declares the features that its application has set up, and serves them.
//!
//! No clause makes a client have a feature or retry a call, so these are interoperability rules. Without them, a
//! client whose feature never works would get no finding: its runs would be not applicable or not observed.

use std::rc::Rc;

use serde_json::json;

use super::{prelude::*, state::CapabilityUse};
use crate::transcript::adapter::{ElicitationAction, ElicitationMode, SamplingAnswer};

const METHODS: [&str; 3] = [ROOTS, SAMPLING, ELICITATION];
const ROOTS_PAGE: &str = "client/roots#capabilities";
const SAMPLING_PAGE: &str = "client/sampling#capabilities";
const ELICITATION_PAGE: &str = "client/elicitation#capabilities";

pub fn area() -> Area {
    let rules = [
        interoperability(
            "roots/promised-is-declared",
            ALL,
            ROOTS_PAGE,
            "Servers never ask for the roots that the application has set.",
        )
        .says("When the application has set roots, the client declares the `roots` capability.")
        .check(OnEnd(|context| promised_is_declared(ROOTS, context))),
        interoperability(
            "sampling/promised-is-declared",
            ALL,
            SAMPLING_PAGE,
            "Servers never call the application's sampling callback.",
        )
        .says("When the application has set a sampling callback, the client declares the `sampling` capability.")
        .check(OnEnd(|context| promised_is_declared(SAMPLING, context))),
        interoperability(
            "elicitation/promised-is-declared",
            Revisions::since(V2025_06_18),
            ELICITATION_PAGE,
            "Servers never call the application's elicitation callback.",
        )
        .says("When the application has set an elicitation callback, the client declares `elicitation`.")
        .check(OnEnd(|context| promised_is_declared(ELICITATION, context))),
        interoperability("roots/declared-is-supplied", MODERN, ROOTS_PAGE, "Tools that ask for roots never finish.")
            .says(
                "A client that declares `roots` retries with its roots when an `input_required` result asks for them.",
            )
            .check(OnEnd(|context| declared_is_supplied(ROOTS, context))),
        interoperability(
            "sampling/declared-is-supplied",
            MODERN,
            SAMPLING_PAGE,
            "Tools that ask for sampling never finish.",
        )
        .says(
            "A client that declares `sampling` retries with a sampling result when an `input_required` result asks \
             for one.",
        )
        .check(OnEnd(|context| declared_is_supplied(SAMPLING, context))),
        interoperability(
            "elicitation/declared-is-supplied",
            MODERN,
            ELICITATION_PAGE,
            "Tools that ask the user for input never finish.",
        )
        .says(
            "A client that declares `elicitation` retries with the user's answer when an `input_required` result has \
             a form.",
        )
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
    /// A call whose `input_required` result had only the default request for this method, until the client retries.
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
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, remarks: &mut Remarks) {
        note_use(fact, &mut remarks.capabilities);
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

fn note_use(fact: &Fact<'_>, used: &mut CapabilityUse) {
    match fact {
        Fact::Request(message) | Fact::Notification(message) => {
            let Some(capabilities) = message.capabilities() else { return };
            let is_declared =
                |method: &&str| capability_for(method).is_some_and(|name| capabilities.get(name).is_some());
            used.declared.extend(METHODS.into_iter().filter(is_declared));
        }
        Fact::Answer(answer) => {
            let method = METHODS.into_iter().find(|method| *method == answer.method());
            match answer.result() {
                Some(result) if has_result_mark(answer.method(), result) => used.served.extend(method),
                None if answer.is_declared() => used.refused.extend(method),
                _ => {}
            }
        }
        _ => {}
    }
}

/// Cases that need the capability are skipped when it is missing, so only cases that ask regardless trigger this.
fn promised_is_declared(method: &str, context: &Context) -> RuleOutcome {
    let Some(setup) = &context.application.setup else { return NotTriggered };
    // The setup is that of the client behind the proxy, which the proxy need not pass on.
    if context.record.begin.proxy {
        return NotTriggered;
    }
    let was_given = match method {
        ROOTS => setup.roots.is_some(),
        SAMPLING => setup.sampling.is_some(),
        _ => setup.elicitation.is_some(),
    };
    let Some(input) = context.state::<Inputs>().of(method) else { return NotTriggered };
    let Some(declaration) = &input.declaration else { return NotTriggered };
    let Some(name) = capability_for(method) else { return NotTriggered };
    if !was_given || !declaration.capabilities().is_some_and(Value::is_object) {
        return NotTriggered;
    }
    if declares(declaration, name) {
        return Kept;
    }
    // Serving what was not declared has a rule of its own.
    if input.was_served {
        return NotTriggered;
    }
    let at =
        if context.revision.has_handshake() { "/params/capabilities".to_owned() } else { shared::capabilities_at("") };
    Broken(
        breach(format!("its adapter set up {name}, but it does not declare the capability")).about(declaration).at(at),
    )
}

fn declared_is_supplied(method: &str, context: &Context) -> RuleOutcome {
    let Some(input) = context.state::<Inputs>().of(method) else { return NotTriggered };
    let Some(name) = capability_for(method) else { return NotTriggered };
    if input.was_served {
        return kept_if(input.declaration.as_ref().is_some_and(|call| declares(call, name)));
    }
    let Some(call) = &input.unretried_call else { return NotTriggered };
    if context.application.has_cancelled() {
        return NotTriggered;
    }
    if !context.record.is_one_run || !declares(call, name) || !has_answer_ready(method, context.application) {
        return NotTriggered;
    }
    let found = breach(format!("it declares {name}, but did not retry a call that asked for nothing but {method}"));
    Broken(found.about(call).at(shared::capabilities_at(&format!("/{name}"))))
}

fn declares(message: &Value, name: &str) -> bool {
    message.capabilities().is_some_and(|capabilities| capabilities.get(name).is_some())
}

/// Whether the application is known to have supplied an answer. Without an adapter, a user may have refused.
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
