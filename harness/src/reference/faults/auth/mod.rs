//! Faults in authorization.

/// An edit of the parameters of each authorization URL.
macro_rules! in_url {
    ($edit:expr) => {
        Requests(|request, _| edit_url(request, $edit))
    };
}

/// An edit of the form of each token request.
macro_rules! in_form {
    ($edit:expr) => {
        Requests(|request, _| edit_form(request, $edit))
    };
}

/// An edit of the JSON of each registration.
macro_rules! in_registration {
    ($edit:expr) => {
        Requests(|request, _| edit_registration(request, $edit))
    };
}

mod code_flow;
mod discovery;
mod extensions;
mod tokens;

use self::prelude::*;

pub fn faults() -> Vec<Fault> {
    [discovery::faults, code_flow::faults, tokens::faults, extensions::faults]
        .into_iter()
        .flat_map(|faults| faults())
        .collect()
}

mod prelude {

    pub use crate::{protocol::oauth::Form, reference::faults::prelude::*};

    /// The plainest case with authorization.
    pub const FLOW: &str = "auth/code-flow";

    pub fn body(request: &HttpRequest) -> String {
        String::from_utf8_lossy(&request.body).into_owned()
    }

    pub fn edit_url(request: &mut HttpRequest, edit: impl FnOnce(&mut Form)) {
        let url = body(request);
        let Some((endpoint, query)) = url.split_once('?') else { return };
        if request.url.ends_with("/browser") {
            let mut parameters = Form::parse(query);
            edit(&mut parameters);
            request.body = parameters.appended_to(endpoint).into();
        }
    }

    pub fn edit_form(request: &mut HttpRequest, edit: impl FnOnce(&mut Form)) {
        if request.url.ends_with("/token") {
            let mut form = Form::parse(&body(request));
            edit(&mut form);
            request.body = form.encode().into();
        }
    }

    pub fn edit_registration(request: &mut HttpRequest, edit: impl FnOnce(&mut serde_json::Map<String, Value>)) {
        if request.url.ends_with("/register") {
            let mut registration = serde_json::from_slice(&request.body).unwrap_or_default();
            edit(&mut registration);
            request.body = Value::Object(registration).to_string().into();
        }
    }

    /// Changes a parameter, if it is there.
    pub fn change(form: &mut Form, name: &str, edit: impl FnOnce(&str) -> String) {
        if let Some(value) = form.get(name).map(edit) {
            form.set(name, &value);
        }
    }

    /// Changes the challenge of a refusal.
    pub fn edit_challenge(headers: &mut [(String, String)], edit: impl Fn(&str) -> String) {
        for (_, value) in headers.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("www-authenticate")) {
            *value = edit(value);
        }
    }

    /// The access token of a request to the MCP endpoint.
    pub fn bearer_token(request: &HttpRequest) -> Option<String> {
        request.header("authorization")?.strip_prefix("Bearer ").map(String::from)
    }
}
