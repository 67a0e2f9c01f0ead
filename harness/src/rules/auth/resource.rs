//! The `resource` parameter.

use super::{authorization::is_absolute, prelude::*};
use crate::protocol::oauth::{AUTHORIZATION_CODE, REFRESH_TOKEN, TOKEN_EXCHANGE};

const PARAMETER: &str = "basic/authorization/index#resource-parameter-implementation";
const CANONICAL: &str = "basic/authorization/index#canonical-server-uri";

/// The checks of a rule that no request's `resource` has this defect.
macro_rules! lacks {
    ($rule:expr, $defect:expr) => {
        $rule.judged(on!(authorization, |request, flow| is_free_of($defect, &request.parameters, flow))).judged(on!(
            token,
            |request, flow| {
                if request.grant() == TOKEN_EXCHANGE || may_refresh_for_other_server(request, flow) {
                    return NotMet;
                }
                is_free_of($defect, &request.form, flow)
            }
        ))
    };
}

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/resource-in-authorization", SINCE_JUNE, PARAMETER)
            .says("The authorization URL has a `resource`.")
            .judged(on!(authorization, |request, flow| names_resource(
                &request.parameters,
                "the authorization URL",
                flow
            ))),
        must("auth/resource-in-token-request", SINCE_JUNE, PARAMETER)
            .says("Each token request has a `resource`, refreshes included.")
            .judged(on!(token, |request, flow| match request.grant() {
                AUTHORIZATION_CODE => names_resource(&request.form, "the token request", flow),
                REFRESH_TOKEN => names_resource(&request.form, "the refresh", flow),
                _ => NotMet,
            })),
        lacks!(
            must("auth/resource-is-canonical", SINCE_JUNE, CANONICAL)
                .says("`resource` is an absolute URI with no fragment."),
            Defect::Malformed
        ),
        lacks!(
            must("auth/resource-names-server", SINCE_JUNE, PARAMETER)
                .says("`resource` stands for the MCP server on which the token will be used."),
            Defect::Foreign
        ),
        lacks!(
            should("auth/resource-no-query", SINCE_JUNE, CANONICAL)
                .says("`resource` has no query that the server's own identifier lacks."),
            Defect::Query
        ),
        lacks!(
            should("auth/resource-most-specific", SINCE_JUNE, CANONICAL)
                .says("`resource` is as specific as the resource metadata's."),
            Defect::Wider
        ),
        lacks!(
            should("auth/resource-no-trailing-slash", SINCE_JUNE, CANONICAL)
                .says("`resource` has no trailing slash that the server's own identifier lacks."),
            Defect::Slash
        ),
        lacks!(
            should("auth/resource-as-published", SINCE_JUNE, CANONICAL)
                .says("`resource` is spelt as in the resource metadata."),
            Defect::Respelt
        ),
        should("auth/resource-any-case", SINCE_JUNE, CANONICAL)
            .says("A resource identifier with capitals in its scheme or host is accepted.")
            .by_step(),
    ]
}

/// In a log, the revision is not known yet. A client that has read resource metadata has one that demands `resource`.
pub fn names_resource(parameters: &Form, what: &str, flow: &Flow) -> Outcome {
    if flow.resource_metadata().is_none() {
        return NotMet;
    }
    has(parameters, "resource", what)
}

/// A log may hold several servers, and only the newest login is remembered.
fn may_refresh_for_other_server(request: &TokenRequest, flow: &Flow) -> bool {
    !flow.is_complete && request.grant() == REFRESH_TOKEN && flow.source_of_refresh(request).is_none()
}

#[derive(Clone, Copy, PartialEq)]
enum Defect {
    Malformed,
    Foreign,
    Query,
    Wider,
    Slash,
    Respelt,
}

fn is_free_of(wanted: Defect, parameters: &Form, flow: &Flow) -> Outcome {
    let Some(published) = flow.resource_metadata().and_then(|lookup| lookup.document["resource"].as_str()) else {
        return NotMet;
    };
    let Some(sent) = parameters.get("resource") else { return NotMet };
    match defect(sent, published, flow.resource.as_ref()) {
        None => Kept,
        Some(found) if found == wanted => {
            broken(format!("`resource` is {sent}, and the server's identifier is {published}"))
        }
        Some(_) => NotMet,
    }
}

/// The gravest way in which `sent` differs from `published`.
fn defect(sent: &str, published: &str, called: Option<&Address>) -> Option<Defect> {
    if sent.contains('#') || !is_absolute(sent) {
        return Some(Defect::Malformed);
    }
    // The canonical form has its scheme and host in lower case.
    if sent == published || sent == published.to_ascii_lowercase() {
        return None;
    }
    let (Some(address), Some(own)) = (Address::of(sent), Address::of(published)) else { return Some(Defect::Foreign) };
    if !address.covers(called.unwrap_or(&own)) && address != own {
        Some(Defect::Foreign)
    } else if sent.contains('?') && !published.contains('?') {
        Some(Defect::Query)
    } else if address != own && address.covers(&own) {
        Some(Defect::Wider)
    } else if sent.strip_suffix('/') == Some(published) {
        Some(Defect::Slash)
    } else {
        Some(Defect::Respelt)
    }
}
