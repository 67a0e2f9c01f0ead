//! The kinds of check that the rules of authorization have: one for each step of OAuth.

use super::prelude::*;
use crate::rules::check::{Check, Hook};

/// Is shown one step, and the [`Flow`] as it was before that step.
pub trait Test<T>: Fn(&T, &Flow) -> RuleOutcome + Send + Sync + 'static {}

impl<T, F: Fn(&T, &Flow) -> RuleOutcome + Send + Sync + 'static> Test<T> for F {}

/// Runs on each request for the MCP endpoint.
pub fn on_mcp_request(test: impl Test<Request>) -> Check {
    on(&[Hook::Event, Hook::Http], |current| current.call.as_ref(), test)
}

/// Runs on each request of the client's, whoever it is for.
pub fn on_any_request(test: impl Test<Request>) -> Check {
    on(&[Hook::Event, Hook::Http], |current| current.request.as_ref(), test)
}

/// Runs on each 401, and each 403 for want of scope, from the MCP endpoint.
pub fn on_refusal(test: impl Test<Refusal>) -> Check {
    on(&[Hook::Event], |current| current.refusal.as_ref(), test)
}

/// Runs on each request for resource metadata.
pub fn on_resource_lookup(test: impl Test<Lookup>) -> Check {
    on(&[Hook::Event], |current| current.resource_lookup.as_ref(), test)
}

/// Runs on each request for an authorization server's metadata.
pub fn on_server_lookup(test: impl Test<Lookup>) -> Check {
    on(&[Hook::Event], |current| current.server_lookup.as_ref(), test)
}

/// Runs on each dynamic registration.
pub fn on_registration(test: impl Test<Registration>) -> Check {
    on(&[Hook::Event], |current| current.registration.as_ref(), test)
}

/// Runs on each visit to an authorization endpoint.
pub fn on_authorization(test: impl Test<Authorization>) -> Check {
    on(&[Hook::Event], |current| current.authorization.as_ref(), test)
}

/// Runs on each request to a token endpoint.
pub fn on_token_request(test: impl Test<TokenRequest>) -> Check {
    on(&[Hook::Event], |current| current.token.as_ref(), test)
}

/// Runs on the end of each command of the application's, and the exit of a launched client.
pub fn on_ending(test: impl Test<Ending>) -> Check {
    on(&[Hook::Event, Hook::Return], |current| current.ending.as_ref(), test)
}

/// Runs at the end of each session whose revision is known.
pub fn on_session_end(test: fn(&Flow) -> RuleOutcome) -> Check {
    let run = move |context: &Context| context.session.revision.map_or(NotTriggered, |_| test(context.state()));
    OnOwnFact(&[Hook::End], Box::new(run))
}

fn on<T: 'static>(hooks: &'static [Hook], step: fn(&Current) -> Option<&T>, test: impl Test<T>) -> Check {
    let run = move |context: &Context| {
        let flow = context.state::<Flow>();
        step(&flow.current).map_or(NotTriggered, |step| test(step, flow))
    };
    OnOwnFact(hooks, Box::new(run))
}
