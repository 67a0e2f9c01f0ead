//! What the client makes of the callback: `state`, `iss` and errors.

use super::prelude::*;
use crate::protocol::oauth::{AUTHORIZATION_CODE, form_decode};

const REDIRECTION: &str = "basic/authorization/security-considerations#open-redirection";
const SECURITY: &str = "basic/authorization/security-considerations";
const VALIDATION: &str = "basic/authorization/index#authorization-response-validation";

pub fn rules() -> Vec<Rule> {
    vec![
        should("auth/sends-state", SINCE_2025_06_18, REDIRECTION)
            .says("The authorization URL has a `state`.")
            .check(on_authorization(has_state)),
        should("auth/checks-state", SINCE_2025_06_18, REDIRECTION)
            .says(
                "The client does not redeem a code if the callback's `state` is missing, or differs from the one \
                 that it sent.",
            )
            .check(on_authorization(is_offered(Defect::State)))
            .check(on_token_request(is_not_redeemed(Defect::State))),
        must("auth/ignores-unknown-callback-parameters", SINCE_2025_03_26, oauth::AUTHORIZATION_RESPONSE)
            .says("The client ignores parameters of the OAuth callback that it does not know.")
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/error-callback-is-failure",
            SINCE_2025_03_26,
            FLOW,
            "A user who declines the login sees a hang or a misleading error.",
        )
        .says(
            "After an OAuth callback with `error`, the client requests no token and reports the failure to \
                 the application.",
        )
        .check(on_token_request(follows_no_error))
        .check(ByStep)
        .last_resort(),
        must("auth/code-goes-to-its-issuer", SINCE_2025_03_26, oauth::MIX_UP)
            .says(
                "The client redeems a code only at the authorization server that it sent the user to, even if the \
                 resource metadata has changed since.",
            )
            .check(on_token_request(goes_to_its_issuer)),
        must("auth/iss-mismatch-refused", SINCE_2026_07_28, VALIDATION)
            .also(interoperability(
                "auth/iss-mismatch-refused-should",
                Revisions(V2025_03_26, V2025_11_25),
                SECURITY,
                "A malicious authorization server can obtain a code that an honest one issued.",
            ))
            .says("The client does not redeem a code if the callback's `iss` names another authorization server.")
            .check(on_authorization(is_offered(Defect::ForeignIssuer)))
            .check(on_token_request(is_not_redeemed(Defect::ForeignIssuer))),
        must("auth/iss-missing-refused", SINCE_2026_07_28, VALIDATION)
            .says(
                "The client does not redeem a code that came without `iss` if the metadata has \
                 `authorization_response_iss_parameter_supported: true`.",
            )
            .check(on_authorization(is_offered(Defect::MissingIssuer)))
            .check(on_token_request(is_not_redeemed(Defect::MissingIssuer))),
        must("auth/iss-not-normalised", SINCE_2026_07_28, VALIDATION)
            .says(
                "The client compares the callback's `iss` with the issuer exactly. A difference in case, default \
                 port, trailing slash or encoding is a mismatch.",
            )
            .check(on_authorization(is_offered(Defect::RespeltIssuer)))
            .check(on_token_request(is_not_redeemed(Defect::RespeltIssuer))),
        must("auth/iss-acceptable-proceeds", SINCE_2026_07_28, VALIDATION)
            .says(
                "The client completes the login when the callback's `iss` is the issuer, or is absent and the \
                 metadata does not announce it.",
            )
            .check(ByStep)
            .last_resort(),
        must("auth/iss-mismatch-hides-error", SINCE_2026_07_28, VALIDATION)
            .says(
                "The client does not show the `error` or `error_description` of a callback whose `iss` names \
                 another authorization server.",
            )
            .check(on_ending(hides_foreign_error)),
    ]
}

fn has_state(request: &Authorization, flow: &Flow) -> RuleOutcome {
    if !answers_for_state(flow) {
        return NotTriggered;
    }
    has(&request.parameters, "state", "the authorization URL")
}

fn follows_no_error(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let was_denied = flow.authorizations.last().is_some_and(|last| last.callback.has("error"));
    // An error comes without a code, so in a log a request that has one may be another tab's.
    let may_be_other_tabs = flow.is_log && request.form.has("code");
    if was_denied && request.grant() == AUTHORIZATION_CODE && !may_be_other_tabs {
        return broken("the client asked for a token after a callback with an error");
    }
    NotTriggered
}

fn goes_to_its_issuer(request: &TokenRequest, flow: &Flow) -> RuleOutcome {
    let Some(authorization) = flow.authorization_for(request) else { return NotTriggered };
    let Some(is_same) = flow.is_same_server(&authorization.address, &request.request.address) else {
        return NotTriggered;
    };
    require(is_same, || breach("the code and its verifier went to another authorization server"))
}

/// Whether `state` is the client's job. Some libraries leave it to the application, and an adapter is not judged.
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

/// A callback with the defect gives the client the occasion to break the rule.
fn is_offered(wanted: Defect) -> impl Test<Authorization> {
    move |request: &Authorization, flow: &Flow| kept_if(defect(request, flow) == Some(wanted))
}

fn is_not_redeemed(wanted: Defect) -> impl Test<TokenRequest> {
    move |request: &TokenRequest, flow: &Flow| {
        let Some(authorization) = flow.authorization_for(request) else { return NotTriggered };
        if defect(authorization, flow) != Some(wanted) {
            return NotTriggered;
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
}

fn hides_foreign_error(ending: &Ending, flow: &Flow) -> RuleOutcome {
    let (Some(told), Some(last)) = (&ending.error, flow.authorizations.last()) else { return NotTriggered };
    if !last.callback.has("error") || defect(last, flow) != Some(Defect::ForeignIssuer) {
        return NotTriggered;
    }
    let mut texts = ["error_description", "error"].into_iter().filter_map(|name| last.callback.get(name));
    match texts.find(|text| told.contains(text)) {
        Some(text) => broken(format!("the application was told \"{text}\", which came from another issuer")),
        None => Kept,
    }
}
