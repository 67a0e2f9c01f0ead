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
        interoperability(
            "tools/accepts-legal-definitions",
            ALL,
            "server/tools#tool",
            "One unusual tool hides itself, or all of the server's tools, from the model.",
        )
        .says(
            "The client gives the application every valid tool in `tools/list`, however unusual its name, schemas or \
             members.",
        )
        .check(ByStep),
        interoperability(
            "tools/list-is-current",
            LEGACY,
            "server/tools#list-changed-notification",
            "The model calls tools that are gone, and misses new ones.",
        )
        .says("After `notifications/tools/list_changed`, the client gives the application the new list of tools.")
        .check(ByStep)
        .check(OnRequest(relists_before_calling)),
        should("tools/names-case-sensitive", WITH_DIALECTS, "server/tools#tool-names")
            .says("The client treats tools whose names differ only in letter case as different tools.")
            .check(ByStep),
        interoperability(
            "tools/called-by-listed-name",
            ALL,
            CALLING,
            "The server does not know the name, and the call fails.",
        )
        .says(
            "In `tools/call`, the client sends the `name` that the server listed, even if it shows the tool under \
             another.",
        )
        .check(ByStep),
        must("tools/no-arguments-spelling", ALL, "schema#CallToolRequest")
            .instance_of("jsonrpc/matches-method-type")
            .says(
                "For a `tools/call` without arguments, the client leaves `arguments` out or sends `{}`, and never \
                 `null`, `[]` or `\"\"`.",
            )
            .check(OnEnvelope(no_arguments_spelling)),
        interoperability(
            "tools/arguments-as-given",
            ALL,
            CALLING,
            "The tool refuses the call, or acts on other values than were meant.",
        )
        .says("In `tools/call`, the client sends the application's `arguments` with none converted, dropped or added.")
        .check(ByStep),
        interoperability(
            "tools/accepts-legal-results",
            ALL,
            "server/tools#tool-result",
            "The tool has run, but its result is lost in whole or in part.",
        )
        .says(
            "The client gives the application every valid tool result whole, with any type of content that the \
             revision has.",
        )
        .check(ByStep),
        interoperability(
            "tools/errors-reach-application",
            ALL,
            ERRORS,
            "A failed call looks like a success, or takes the connection down with it.",
        )
        .says(
            "The client reports a JSON-RPC error or an `isError` result to the application as a failure, and keeps \
             working.",
        )
        .check(ByStep),
        advice("tools/call-not-repeated", ALL, ERRORS)
            .says("The client does not repeat a `tools/call` that failed, since the tool may already have acted.")
            .check(ByStep),
        should("tools/validates-structured-content", STRUCTURED, OUTPUT_SCHEMA)
            .says(
                "The client reports an error when a result's `structuredContent` does not fit the tool's \
                 `outputSchema`.",
            )
            .check(ByStep),
        interoperability(
            "tools/output-schema-spares-errors",
            STRUCTURED,
            OUTPUT_SCHEMA,
            "Servers report failures in this form, and the user sees a validation error in place of the cause.",
        )
        .says(
            "The client passes on the text of an `isError` result without `structuredContent`, even if the tool has \
             an `outputSchema`.",
        )
        .check(ByStep),
        interoperability(
            "tools/output-schema-any-type",
            MODERN,
            "schema#Tool",
            "A tool that returns a list or a number hides itself, or all tools, from the model.",
        )
        .since(3)
        .says("The client accepts a tool whose `outputSchema` describes something other than an object.")
        .check(ByStep),
        interoperability(
            "tools/structured-content-any-json",
            MODERN,
            "server/tools#structured-content",
            "Calls of a tool that returns a list or a number fail.",
        )
        .since(3)
        .says("The client accepts any JSON value as a tool result's `structuredContent`.")
        .check(ByStep),
        interoperability(
            "tools/schema-keywords-kept",
            WITH_DIALECTS,
            "basic/index#json-schema-usage",
            "The model sees an incomplete schema, and writes arguments that the tool refuses.",
        )
        .says(
            "The client gives the application a tool's schemas whole, with `$schema`, `$defs` and every other keyword.",
        )
        .check(ByStep),
        must("tools/schema-default-2020-12", WITH_DIALECTS, DIALECTS)
            .says("A client that validates tool results reads a schema without `$schema` as JSON Schema 2020-12.")
            .check(ByStep),
        must("tools/schema-by-dialect", WITH_DIALECTS, DIALECTS)
            .says(
                "A client that validates tool results reads a schema in the dialect that its `$schema` names, or \
                 reports an error.",
            )
            .check(ByStep),
        must("tools/schema-unsupported-dialect", WITH_DIALECTS, DIALECTS)
            .says("A client that validates tool results reports an error for a `$schema` that it does not support.")
            .check(ByStep),
        must("tools/schema-no-network-ref", MODERN, REFERENCES)
            .also(interoperability(
                "tools/schema-no-network-ref-legacy",
                Revisions::only(V2025_11_25),
                "basic/index#json-schema-usage",
                "A server can make the client request any URL, even one in the client's own network.",
            ))
            .since(3)
            .says("The client does not fetch a URL that a `$ref` in a tool's schema names.")
            .check(ByStep),
        should("tools/schema-unresolved-ref-rejected", MODERN, REFERENCES)
            .says("A client that validates tool results reports an error for a `$ref` that it cannot resolve.")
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

/// Without an adapter, the record does not show which list the application has, so this is only a note.
fn relists_before_calling(request: &Value, context: &Context) -> RuleOutcome {
    let Some(change) = &context.state::<Listing>().change else { return NotTriggered };
    if context.record.shows_application {
        return NotTriggered;
    }
    if request.method() == "tools/list" {
        return Kept;
    }
    let (Some(changed), Some(now)) = (change.position.ms, context.position.ms) else { return NotTriggered };
    if request.method() != "tools/call" || now < changed.saturating_add(RELISTING_MS) {
        return NotTriggered;
    }
    Broken(breach("it went on calling tools without listing them again after their list had changed").note())
}

fn no_arguments_spelling(message: &Value, _: &Context) -> RuleOutcome {
    if message.method() != "tools/call" || !message.params().is_object() {
        return NotTriggered;
    }
    let Some(arguments) = message.params().get("arguments") else { return Kept };
    if arguments.is_null() || arguments == "" || arguments.as_array().is_some_and(Vec::is_empty) {
        return Broken(breach(format!("the call has {arguments} as its arguments")).at("/params/arguments"));
    }
    kept_if(arguments.as_object().is_some_and(|members| members.is_empty()))
}
