//! The optional extensions Skills, Events and Apps. The revisions' schemas do not have their messages.

mod apps;
mod events;
mod skills;

pub use self::apps::is_for_model;
use super::{coverage::Unjudged, prelude::*};
use crate::protocol::extension::Extension;

pub fn area() -> Area {
    let events = events::rules().into_iter().map(|rule| rule.of_beta_extension("Events"));
    let rules = skills::rules().into_iter().chain(events).chain(apps::rules());
    Area::new(rules.map(|rule| rule.since(3)))
        .state::<ServerCapabilities>(Scope::Server)
        .state::<events::Polls>(Scope::Server)
        .state::<apps::HiddenTools>(Scope::Client)
}

pub fn unjudged() -> impl Iterator<Item = &'static Unjudged> {
    skills::UNJUDGED.iter().chain(&events::UNJUDGED).chain(&apps::UNJUDGED)
}

/// What the server has last declared on any connection. On stdio, a client may discover it in a process of its own.
#[derive(Default)]
struct ServerCapabilities(Option<Value>);

impl State for ServerCapabilities {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        if let Fact::ServerResponse(exchange) = fact
            && matches!(exchange.request.method(), DISCOVER | "initialize")
        {
            self.0.clone_from(&view.session.server_capabilities);
        }
    }
}

/// For a request that the server must have declared `extension` for, and also its `setting` if one is named.
///
/// A request that the application told the client to send is not held against the client.
fn is_declared(request: &Value, extension: Extension, setting: Option<&str>, context: &Context) -> RuleOutcome {
    let Some(capabilities) = &context.state::<ServerCapabilities>().0 else { return NotTriggered };
    let has_setting = |settings: &Value| setting.is_none_or(|name| settings[name] == true);
    if extension.settings_in(capabilities).is_some_and(has_setting) {
        return Kept;
    }
    if context.is_commanded {
        return NotTriggered;
    }
    let missing = setting.unwrap_or(extension.id());
    Broken(
        breach(format!("it sent {}, although the server has not declared {missing}", request.method())).at("/method"),
    )
}
