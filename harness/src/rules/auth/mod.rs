//! Authorization. `record` reads exchanges as the steps of OAuth, `flow` remembers them, and the other files judge them.

/// The checks that show `$test` each fact of one kind, which is a field of [`record::Current`], and the [`Flow`].
macro_rules! on {
    ($kind:ident, $test:expr) => {{
        fn run(context: &Context) -> Outcome {
            let flow = context.state::<Flow>();
            flow.current.$kind.as_ref().map_or(NotMet, |subject| apply(subject, flow, $test))
        }
        on!(@checks $kind run)
    }};
    (@checks call $run:ident) => {
        vec![OnEvent(|_, context| $run(context)), OnHttp(|_, context| $run(context))]
    };
    (@checks request $run:ident) => {
        on!(@checks call $run)
    };
    (@checks ending $run:ident) => {
        vec![OnEvent(|_, context| $run(context)), OnReturn(|_, context| $run(context))]
    };
    (@checks $kind:ident $run:ident) => {
        vec![OnEvent(|_, context| $run(context))]
    };
}

mod authorization;
mod callback;
pub mod coverage;
mod discovery;
mod dpop;
mod flow;
mod grants;
mod record;
mod refresh;
mod registration;
mod resource;
mod scopes;
mod tokens;

use self::prelude::*;

pub fn area() -> Area {
    let files = [
        discovery::rules,
        registration::rules,
        authorization::rules,
        callback::rules,
        resource::rules,
        scopes::rules,
        tokens::rules,
        refresh::rules,
        grants::rules,
        dpop::rules,
    ];
    let rules = files.into_iter().flat_map(|rules| rules()).map(|rule| rule.since(2));
    Area::new(rules).only_on(Transport::Http).state::<Flow>(Scope::Client)
}

/// What every file of these rules uses.
mod prelude {
    pub use super::{flow::Flow, record::*};
    use crate::rules::check::Check;
    pub use crate::{
        protocol::oauth::{Address, Form},
        rules::prelude::*,
        transcript::Symbol,
    };

    pub const SINCE_MARCH: Revisions = Revisions::since(V2025_03_26);
    pub const SINCE_JUNE: Revisions = Revisions::since(V2025_06_18);
    pub const SINCE_NOVEMBER: Revisions = Revisions::since(V2025_11_25);
    pub const SINCE_JULY: Revisions = Revisions::since(V2026_07_28);
    pub const ONLY_MARCH: Revisions = Revisions(V2025_03_26, V2025_03_26);
    pub const ONLY_JUNE: Revisions = Revisions(V2025_06_18, V2025_06_18);

    pub const FLOW: &str = "basic/authorization/index#authorization-flow-steps";

    /// The specification asks for "a few" tries and names no number. No reading of it makes more than this a few.
    pub const TOO_MANY_TRIES: usize = 8;

    pub trait Judged {
        fn judged(self, checks: Vec<Check>) -> Rule;

        /// A case shows that the client gets through. Any other failure in the run explains better why it did not.
        fn by_step(self) -> Rule;
    }

    impl Judged for Rule {
        fn judged(self, checks: Vec<Check>) -> Rule {
            checks.into_iter().fold(self, Rule::check)
        }

        fn by_step(self) -> Rule {
            self.check(ByStep).last_resort()
        }
    }

    /// Runs a test, and keeps the run's ports out of what it says.
    pub fn apply<T>(subject: &T, flow: &Flow, test: fn(&T, &Flow) -> Outcome) -> Outcome {
        match test(subject, flow) {
            Broken(found) => Broken(Breach { message: flow.show(&found.message), ..found }),
            other => other,
        }
    }

    pub fn broken(message: impl Into<String>) -> Outcome {
        Broken(breach(message))
    }

    /// Kept if the parameter is there. `what` names the request.
    pub fn has(form: &Form, name: &str, what: &str) -> Outcome {
        kept_unless(!form.has(name), || breach(format!("{what} has no `{name}`")))
    }

    /// Whether the id is the URL of a metadata document, and not one that a server gave out.
    pub fn is_metadata_url(client_id: &str, flow: &Flow) -> bool {
        let is_url = client_id.starts_with("https://") || client_id.starts_with("http://");
        is_url && flow.registration_of(client_id).is_none()
    }
}
