//! Apps: tools that come with a page. What passes between a host and the page reaches neither the server nor the model.

use std::rc::Rc;

use crate::{
    protocol::extension::Extension,
    rules::{
        coverage::{Unjudged, unjudged},
        prelude::*,
    },
    transcript::ServerId,
};

macro_rules! page {
    ($anchor:literal) => {
        concat!(
            "https://github.com/modelcontextprotocol/ext-apps/blob/main/specification/2026-01-26/apps.mdx#",
            $anchor
        )
    };
}

/// Earlier revisions give a tool no `_meta`.
const WITH_APPS: Revisions = Revisions::since(V2025_06_18);

pub const UNJUDGED: [Unjudged; 2] = [
    unjudged("apps/page-is-confined", WITH_APPS, "The sandbox and its policy are inside the host's browser."),
    unjudged(
        "apps/page-calls-only-its-tools",
        WITH_APPS,
        "The harness has no browser in which a page could make a call.",
    ),
];

pub fn rules() -> Vec<Rule> {
    vec![
        must("apps/declares-mime-types", WITH_APPS, page!("client-host-capabilities"))
            .says("A client that declares `io.modelcontextprotocol/ui` gives it `mimeTypes`, a list of strings.")
            .incidental()
            .check(OnRequest(declares_mime_types)),
        must("apps/page-only-tool-is-hidden", WITH_APPS, page!("visibility"))
            .says(
                "A client with Apps keeps from the model each tool whose `_meta.ui.visibility` lacks `model`, and \
                 no other.",
            )
            .check(OnEvent(hides_tools))
            .check(ByStep),
        interoperability(
            "apps/metadata-reaches-application",
            WITH_APPS,
            page!("resource-discovery"),
            "A host that is built on the client cannot find a tool's page, hide a tool, or confine the page.",
        )
        .says("The client gives the application the `_meta.ui` of a tool and of its page, and the page's `mimeType`.")
        .check(ByStep),
        interoperability(
            "apps/page-is-read",
            WITH_APPS,
            page!("resource-discovery"),
            "The server answers for a page that the user never sees.",
        )
        .says(
            "A host that declares Apps reads the page of a tool that is called, even if `resources/list` \
             leaves it out.",
        )
        .check(ByStep),
    ]
}

pub fn is_for_model(tool: &Value) -> bool {
    tool["_meta"]["ui"]["visibility"].as_array().is_none_or(|all| all.iter().any(|who| who == "model"))
}

/// The tools that are not for the model, of a host that has declared the extension.
#[derive(Default)]
pub struct HiddenTools {
    is_declared: bool,
    /// Each with its server, and with the response that lists it and its place there.
    tools: Vec<(ServerId, Rc<Recorded>, usize)>,
}

impl State for HiddenTools {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        // Logs and served connections have no fake model.
        if !view.record.is_one_run {
            return;
        }
        match fact {
            Fact::Request(request) => self.is_declared |= settings_in(request).is_some(),
            Fact::ServerResponse(exchange) if exchange.request.method() == "tools/list" => {
                let server = view.connection.peers.server;
                if exchange.request.params()["cursor"].is_null() {
                    self.tools.retain(|(own, ..)| *own != server);
                }
                let listed = exchange.response["result"]["tools"].as_array().into_iter().flatten().enumerate();
                let hidden = listed.filter(|(_, tool)| !is_for_model(tool));
                self.tools.extend(hidden.map(|(index, _)| (server, exchange.response.clone(), index)));
            }
            _ => {}
        }
    }
}

fn settings_in(request: &Value) -> Option<&Value> {
    Extension::Apps.settings_in(request.capabilities()?)
}

fn declares_mime_types(request: &Value, context: &Context) -> RuleOutcome {
    let Some(settings) = settings_in(request) else { return NotTriggered };
    require(settings["mimeTypes"].as_array().is_some_and(|types| types.iter().all(Value::is_string)), || {
        let rest = format!("/extensions{}", json::pointer_step(Extension::Apps.id()));
        let has_handshake = context.revision.has_handshake();
        let at = if has_handshake { format!("/params/capabilities{rest}") } else { shared::capabilities_at(&rest) };
        breach(format!("it declares {} as {}", Extension::Apps.id(), brief(settings))).at(at)
    })
}

fn hides_tools(event: &Event, context: &Context) -> RuleOutcome {
    let Event::Model(request) = event else { return NotTriggered };
    let hidden = context.state::<HiddenTools>();
    // A recipe's way of calling any tool does not show which tools the model can find.
    if !hidden.is_declared || !request.concerns_the_server() || request.tools.iter().any(|tool| tool.is_assumed) {
        return NotTriggered;
    }
    for (server, response, index) in &hidden.tools {
        let name = &response["result"]["tools"][index]["name"];
        if request.offered(*server, name.as_str().unwrap_or_default()).is_some() {
            let found = breach(format!("the model is offered the tool {}", brief(name))).about(response);
            return Broken(found.at(format!("/result/tools/{index}/_meta/ui/visibility")));
        }
    }
    kept_if(!hidden.tools.is_empty())
}
