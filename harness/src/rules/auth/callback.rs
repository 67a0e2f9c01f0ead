//! What the client makes of the callback: `state`, `iss` and errors.

use super::prelude::*;
use crate::protocol::oauth::{AUTHORIZATION_CODE, form_decode};

const REDIRECTION: &str = "basic/authorization/security-considerations#open-redirection";
const SECURITY: &str = "basic/authorization/security-considerations";
const VALIDATION: &str = "basic/authorization/index#authorization-response-validation";

/// The checks of a rule that a callback with this defect is refused.
macro_rules! refuses {
    ($rule:expr, $defect:expr) => {
        $rule
            .judged(on!(authorization, |request, flow| kept_if(defect(request, flow) == Some($defect))))
            .judged(on!(token, |request, flow| is_not_redeemed(request, flow, $defect)))
    };
}

pub fn rules() -> Vec<Rule> {
    vec![
        should("auth/sends-state", SINCE_JUNE, REDIRECTION).says("The authorization URL has a `state`.").judged(on!(
            authorization,
            |request, flow| {
                if !answers_for_state(flow) {
                    return NotMet;
                }
                has(&request.parameters, "state", "the authorization URL")
            }
        )),
        refuses!(
            should("auth/checks-state", SINCE_JUNE, REDIRECTION)
                .says("A code is not redeemed if its callback's `state` is missing, or is not the one that was sent."),
            Defect::State
        ),
        must("auth/ignores-unknown-callback-parameters", SINCE_MARCH, FLOW)
            .says("Callback parameters that the client does not know have no effect.")
            .by_step(),
        should("auth/error-callback-is-failure", SINCE_MARCH, FLOW)
            .says("A callback with `error` leads to no token request, and the application learns of the failure.")
            .judged(on!(token, |request, flow| {
                let was_denied = flow.authorizations.last().is_some_and(|last| last.callback.has("error"));
                if was_denied && request.grant() == AUTHORIZATION_CODE {
                    return broken("the client asked for a token after a callback with an error");
                }
                NotMet
            }))
            .by_step(),
        must("auth/code-goes-to-its-issuer", SINCE_MARCH, SECURITY)
            .says("A code goes only to the issuer that the user was sent to, even if the metadata has changed since.")
            .judged(on!(token, |request, flow| {
                let Some(authorization) = flow.authorization_for(request) else { return NotMet };
                let Some(is_same) = flow.is_same_server(&authorization.address, &request.request.address) else {
                    return NotMet;
                };
                kept_unless(!is_same, || breach("the code and its verifier went to another authorization server"))
            })),
        refuses!(
            must("auth/iss-mismatch-refused", SINCE_JULY, VALIDATION)
                .also(should("auth/iss-mismatch-refused-should", Revisions(V2025_03_26, V2025_11_25), SECURITY))
                .says("A code that came with another issuer's `iss` is not redeemed."),
            Defect::ForeignIssuer
        ),
        refuses!(
            must("auth/iss-missing-refused", SINCE_JULY, VALIDATION)
                .says("A code that came without `iss` is not redeemed if the metadata promised one."),
            Defect::MissingIssuer
        ),
        refuses!(
            must("auth/iss-not-normalised", SINCE_JULY, VALIDATION).says(
                "An `iss` that differs only in case, a default port, a trailing slash or encoding is a mismatch."
            ),
            Defect::RespeltIssuer
        ),
        must("auth/iss-acceptable-proceeds", SINCE_JULY, VALIDATION)
            .says("The flow goes on when `iss` matches, or is absent and was not promised.")
            .by_step(),
        must("auth/iss-mismatch-hides-error", SINCE_JULY, VALIDATION)
            .says("The error in a callback with the wrong `iss` is not passed on.")
            .judged(on!(ending, hides_foreign_error)),
    ]
}

/// Some libraries leave `state` to the application, and an adapter's own work is not judged.
fn answers_for_state(flow: &Flow) -> bool {
    flow.provided.as_ref().is_none_or(|auth| auth.state)
}

/// Why a callback must be refused.
#[derive(Clone, Copy, PartialEq)]
enum Defect {
    State,
    MissingIssuer,
    ForeignIssuer,
    RespeltIssuer,
}

fn defect(request: &Authorization, flow: &Flow) -> Option<Defect> {
    if request.callback.0.is_empty() {
        return None;
    }
    let state = request.parameters.get("state");
    if state.is_some() && request.callback.get("state") != state && answers_for_state(flow) {
        return Some(Defect::State);
    }
    let server = flow.server_at(&request.address)?;
    let issuer = server["issuer"].as_str()?;
    match request.callback.get("iss") {
        None if server["authorization_response_iss_parameter_supported"] == true => Some(Defect::MissingIssuer),
        None => None,
        Some(iss) if iss == issuer => None,
        Some(iss) if Address::of(&form_decode(iss)) == Address::of(issuer) => Some(Defect::RespeltIssuer),
        Some(_) => Some(Defect::ForeignIssuer),
    }
}

fn is_not_redeemed(request: &TokenRequest, flow: &Flow, wanted: Defect) -> Outcome {
    let Some(authorization) = flow.authorization_for(request) else { return NotMet };
    if defect(authorization, flow) != Some(wanted) {
        return NotMet;
    }
    let how = match wanted {
        Defect::State if authorization.callback.has("state") => "with another `state` than was sent",
        Defect::State => "without the `state` that was sent",
        Defect::MissingIssuer => "without the `iss` that the metadata promised",
        Defect::ForeignIssuer => "with another issuer's `iss`",
        Defect::RespeltIssuer => "with an `iss` that is spelt differently from the issuer",
    };
    broken(format!("the client redeemed a code that came {how}"))
}

fn hides_foreign_error(ending: &Ending, flow: &Flow) -> Outcome {
    let (Some(told), Some(last)) = (&ending.error, flow.authorizations.last()) else { return NotMet };
    if !last.callback.has("error") || defect(last, flow) != Some(Defect::ForeignIssuer) {
        return NotMet;
    }
    let mut texts = ["error_description", "error"].into_iter().filter_map(|name| last.callback.get(name));
    match texts.find(|text| told.contains(text)) {
        Some(text) => broken(format!("the application was told \"{text}\", which came from another issuer")),
        None => Kept,
    }
}
