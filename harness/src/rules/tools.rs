//! Tools: their definitions, the calls, the results, and the schemas that describe them.

use std::rc::Rc;

use super::{
    coverage::{Unjudged, unjudged},
    prelude::*,
};

const STRUCTURED: Revisions = Revisions::since(V2025_06_18);
const WITH_DIALECTS: Revisions = Revisions::since(V2025_11_25);
const CALLING: &str = "server/tools#calling-tools";
const OUTPUT_SCHEMA: &str = "server/tools#output-schema";
const ERRORS: &str = "server/tools#error-handling";
const DIALECTS: &str = "basic/index#implementation-requirements";
const REFERENCES: &str = "basic/index#ref-resolution";

/// How long after a change was announced a call may still have been made without knowing of it.
const RELISTING_MS: u64 = 2000;

pub const UNJUDGED: [Unjudged; 1] = [unjudged(
    "tools/schema-cost-bounded",
    MODERN,
    "The specification names no bound, and a schema that showed the lack of one would stall every client in the process.",
)];

pub fn area() -> Area {
    let rules = [
        should("tools/accepts-legal-definitions", ALL, "server/tools#tool")
            .says("Every legal tool reaches the application, however unusual its name, its schemas or its members.")
            .check(ByStep),
        should("tools/list-is-current", LEGACY, "server/tools#list-changed-notification")
            .says("After `notifications/tools/list_changed`, the application is not given the old list.")
            .check(ByStep)
            .check(OnRequest(relists_before_calling)),
        should("tools/names-case-sensitive", WITH_DIALECTS, "server/tools#tool-names")
            .says("Tools whose names differ only in case are different tools.")
            .check(ByStep),
        should("tools/called-by-listed-name", ALL, CALLING)
            .says("A tool is called by the name that the server listed, whatever the client shows in its place.")
            .check(ByStep),
        must("tools/no-arguments-spelling", ALL, "schema#CallToolRequest")
            .says("A call without arguments leaves `arguments` out or has `{}`, never null, `[]` or `\"\"`.")
            .check(OnEnvelope(no_arguments_spelling)),
        should("tools/arguments-as-given", ALL, CALLING)
            .says("A call's arguments go out as the application gave them, with none converted, dropped or added.")
            .check(ByStep),
        should("tools/accepts-legal-results", ALL, "server/tools#tool-result")
            .says("Every legal result reaches the application, with content of any kind that the revision has.")
            .check(ByStep),
        should("tools/errors-reach-application", ALL, ERRORS)
            .says("A call that fails reaches the application as a failure, and leaves the connection working.")
            .check(ByStep),
        advice("tools/call-not-repeated", ALL, ERRORS)
            .says("A call that ended in an ordinary error is not sent again, since the tool may have acted already.")
            .check(ByStep),
        should("tools/validates-structured-content", STRUCTURED, OUTPUT_SCHEMA)
            .says("A result whose `structuredContent` does not fit the tool's `outputSchema` is no success.")
            .check(ByStep),
        should("tools/output-schema-spares-errors", STRUCTURED, OUTPUT_SCHEMA)
            .says("A result with `isError` needs no `structuredContent`, although the tool has an `outputSchema`.")
            .check(ByStep),
        must("tools/output-schema-any-type", MODERN, "schema#Tool")
            .says("A tool is accepted even if its `outputSchema` describes something other than an object.")
            .check(ByStep),
        must("tools/structured-content-any-json", MODERN, "server/tools#structured-content")
            .says("`structuredContent` may be any JSON value.")
            .check(ByStep),
        should("tools/schema-keywords-kept", WITH_DIALECTS, "basic/index#json-schema-usage")
            .says("A tool's schema reaches the application whole, with `$schema`, `$defs` and every other keyword.")
            .check(ByStep),
        must("tools/schema-default-2020-12", WITH_DIALECTS, DIALECTS)
            .says("A client that validates reads a schema without `$schema` as JSON Schema 2020-12.")
            .check(ByStep),
        must("tools/schema-by-dialect", WITH_DIALECTS, DIALECTS)
            .says("A client that validates reads a schema in the dialect that it names, or reports an error.")
            .check(ByStep),
        must("tools/schema-unsupported-dialect", WITH_DIALECTS, DIALECTS)
            .says("A client that validates reports an error for a dialect that it does not know.")
            .check(ByStep),
        must("tools/schema-no-network-ref", MODERN, REFERENCES)
            .says("A `$ref` to a network address is not fetched.")
            .check(ByStep),
        should("tools/schema-unresolved-ref-rejected", MODERN, REFERENCES)
            .says("A client that validates does not let a `$ref` that it cannot resolve pass everything.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2))).state::<Listing>(Scope::Session)
}

/// Whether the client's list of tools is out of date.
#[derive(Default)]
struct Listing {
    has_listed: bool,
    /// The first change that was announced after the latest listing.
    change: Option<Rc<Recorded>>,
}

impl State for Listing {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Request(request) if request.method() == "tools/list" => {
                self.has_listed = true;
                self.change = None;
            }
            Fact::ServerMessage(message)
                if message.method() == "notifications/tools/list_changed" && self.has_listed =>
            {
                self.change.get_or_insert_with(|| Rc::clone(message));
            }
            _ => {}
        }
    }
}

/// Where the application's own calls are unknown, the wire can only suggest that the list is stale.
fn relists_before_calling(request: &Value, context: &Context) -> Outcome {
    let Some(change) = &context.state::<Listing>().change else { return NotMet };
    if context.record.has_commands {
        return NotMet;
    }
    if request.method() == "tools/list" {
        return Kept;
    }
    let (Some(changed), Some(now)) = (change.position.ms, context.position.ms) else { return NotMet };
    if request.method() != "tools/call" || now < changed.saturating_add(RELISTING_MS) {
        return NotMet;
    }
    Broken(breach("it went on calling tools without listing them again after their list had changed").note())
}

fn no_arguments_spelling(message: &Value, _: &Context) -> Outcome {
    if message.method() != "tools/call" || !message.params().is_object() {
        return NotMet;
    }
    let Some(arguments) = message.params().get("arguments") else { return Kept };
    if arguments.is_null() || arguments == "" || arguments.as_array().is_some_and(Vec::is_empty) {
        return Broken(breach(format!("the call has {arguments} as its arguments")).at("/params/arguments"));
    }
    kept_if(arguments.as_object().is_some_and(|members| members.is_empty()))
}
