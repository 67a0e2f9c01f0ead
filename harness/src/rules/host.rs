//! Agent hosts: what reaches the model of all that the server said. The specification leaves most of it to the host.
//!
//! What reaches the model in no form draws a warning. A change of form draws a note.

use std::{collections::BTreeSet, rc::Rc};

use super::{extensions::is_for_model, listed_tools::ListedTools, prelude::*};
use crate::transcript::model::{ModelRequest, ToolResult};

const ERRORS: &str = "server/tools#error-handling";
const RESULTS: &str = "server/tools#tool-result";

const LOSS: &str = "The model works without something that the server meant it to have.";
const MISROUTED: &str = "One server is sent what was meant for another, and acts on it.";
const ALL_LOST: &str = "One broken server leaves the user without any.";
const BLIND_RETRY: &str = "The model cannot correct its call, or tell the user what went wrong.";

pub fn area() -> Area {
    let rules = [
        should("host/every-page-reaches-model", ALL, "server/utilities/pagination#implementation-guidelines")
            .instance_of("pagination/paged-and-unpaged")
            .says("The host follows `nextCursor` in `tools/list`, and offers its model the tools of every page.")
            .check(OnEvent(every_page)),
        interoperability("host/every-tool-reaches-model", ALL, "server/tools#listing-tools", LOSS)
            .since(3)
            .says("The host offers its model every tool that the server lists, each under a distinct name.")
            .check(OnEvent(every_tool)),
        advice("host/changed-list-reaches-model", ALL, "server/tools#list-changed-notification")
            .says(
                "After `notifications/tools/list_changed`, the host offers its model the new tools before the user's \
                 next prompt.",
            )
            .check(ByStep),
        interoperability("host/changed-list-reaches-next-prompt", ALL, "server/tools#list-changed-notification", LOSS)
            .since(3)
            .says("After `notifications/tools/list_changed`, the host offers its model the new tools at the user's next prompt.")
            .check(ByStep),
        interoperability("host/resource-reaches-model", ALL, "server/resources#reading-resources", LOSS)
            .since(3)
            .says("A host that lets its model read resources gives it the text of the one that it asks for.")
            .check(ByStep),
        interoperability("host/prompt-reaches-model", ALL, "server/prompts#getting-a-prompt", LOSS)
            .since(3)
            .says("When its user runs a server's prompt, the host gives its model the text of every message in it.")
            .check(OnEvent(prompt)),
        interoperability("host/call-reaches-its-server", ALL, "server/tools#calling-tools", MISROUTED)
            .since(3)
            .says("When several servers have a tool or a resource of one name, the host asks the server that its model has chosen.")
            .check(ByStep),
        interoperability("host/lost-server-spares-others", ALL, "basic/lifecycle#error-handling", ALL_LOST)
            .since(3)
            .says("When one of its servers fails, the host goes on using the others.")
            .check(ByStep),
        should("host/lost-server-is-started-again", MODERN, "basic/transports/stdio#unexpected-termination")
            .instance_of("stdio/restart-after-crash")
            .since(3)
            .says("When a stdio server has exited, the host starts it again, at the latest for its user's next prompt.")
            .check(ByStep),
        interoperability("host/schema-reaches-model", ALL, "server/tools#tool", LOSS)
            .since(3)
            .says(
                "The host gives its model each tool's `inputSchema` with all its properties. A lost keyword is a note.",
            )
            .check(OnEvent(schemas)),
        interoperability("host/instructions-reach-model", ALL, "schema#DiscoverResult", LOSS)
            .since(3)
            .says("The host gives its model the server's `instructions`.")
            .check(OnEvent(instructions)),
        should("tools/execution-errors-to-model", Revisions::since(V2025_11_25), ERRORS)
            .also(interoperability(
                "host/tool-error-reaches-model",
                Revisions(V2024_11_05, V2025_06_18),
                ERRORS,
                BLIND_RETRY,
            ))
            .says(
                "The host gives its model the text of a tool result with `isError`, so that the model can correct \
                 itself.",
            )
            .check(OnEvent(tool_error)),
        interoperability(
            "host/error-is-told-as-error",
            ALL,
            ERRORS,
            "The model reports success for a call that failed.",
        )
        .since(3)
        .says("The host tells its model that a tool result with `isError` is an error, by the API's mark or in words.")
        .check(OnEvent(error_as_error)),
        interoperability("host/protocol-error-reaches-model", ALL, ERRORS, BLIND_RETRY)
            .since(3)
            .says("When `tools/call` gets a JSON-RPC error, the host gives its model the error's `message`.")
            .check(OnEvent(protocol_error)),
        interoperability("host/content-reaches-model", ALL, RESULTS, LOSS)
            .since(3)
            .says("The host gives its model every block of a tool result's `content`.")
            .check(OnEvent(content)),
        advice("host/text-blocks-stay-apart", ALL, RESULTS)
            .says(
                "The host keeps the text blocks of a tool result apart, so that its model does not see two words as \
                 one.",
            )
            .check(OnEvent(text_blocks)),
        interoperability(
            "host/structured-content-reaches-model",
            Revisions::since(V2025_06_18),
            "server/tools#structured-content",
            LOSS,
        )
        .since(3)
        .says("The host gives its model a tool result's `structuredContent`, if the text does not repeat it.")
        .check(OnEvent(structured_content)),
    ];
    Area::new(rules.map(|rule| rule.since(2))).state::<ListedTools>(Scope::Client).state::<Told>(Scope::Client)
}

/// What the servers have told the host, beside their tools.
#[derive(Default)]
struct Told {
    /// The response that has the `instructions`.
    instructions: Option<Rc<Recorded>>,
    /// The response to the latest `prompts/get`.
    prompt: Option<Rc<Recorded>>,
    /// The response to the latest call, until the model's next turn.
    response: Option<Rc<Recorded>>,
    /// The model has had a turn in which it could use the server.
    has_had_turn: bool,
}

impl State for Told {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        // Logs and served connections have no fake model.
        if !view.record.is_one_run {
            return;
        }
        match *fact {
            Fact::ServerResponse(exchange) if exchange.request.method() == "tools/call" => {
                self.response = Some(exchange.response.clone());
            }
            Fact::ServerResponse(exchange) if exchange.response["result"]["messages"].is_array() => {
                self.prompt = Some(exchange.response.clone());
            }
            Fact::ServerResponse(exchange) if exchange.response["result"]["instructions"].is_string() => {
                self.instructions = Some(exchange.response.clone());
            }
            Fact::Event(Event::Model(request)) if request.concerns_the_server() => {
                self.has_had_turn = true;
                self.response = None;
            }
            _ => {}
        }
    }
}

/// The model's first turn with the server. In a later one, the host may be in the middle of listing again.
fn first_turn<'a>(event: &'a Event, context: &Context) -> Option<&'a ModelRequest> {
    match event {
        Event::Model(request) if request.concerns_the_server() && !context.state::<Told>().has_had_turn => {
            Some(request)
        }
        _ => None,
    }
}

/// The server's response to a call, and what the model was told of it.
fn reported<'a>(event: &'a Event, context: &Context<'a>) -> Option<(&'a Rc<Recorded>, &'a ToolResult)> {
    let Event::Model(request) = event else { return None };
    // The host may keep an invalid response from its model.
    if context.record.begin.case.breaks.is_some() {
        return None;
    }
    context.state::<Told>().response.as_ref().zip(request.result.as_ref())
}

fn every_page(event: &Event, context: &Context) -> RuleOutcome {
    if first_turn(event, context).is_none() {
        return NotTriggered;
    }
    let lists = &context.state::<ListedTools>().pages;
    let has_more = |page: &&Rc<Recorded>| page["result"]["nextCursor"].as_str().is_some_and(|next| !next.is_empty());
    let Some(last) = lists.values().filter_map(|pages| pages.last()).find(has_more) else {
        return kept_if(lists.values().any(|pages| pages.len() > 1));
    };
    Broken(breach("it went to its model without fetching the next page of tools").about(last).at("/result/nextCursor"))
}

fn every_tool(event: &Event, context: &Context) -> RuleOutcome {
    let Some(request) = first_turn(event, context) else { return NotTriggered };
    if context.record.begin.case.breaks.is_some() || request.tools.iter().any(|tool| tool.is_assumed) {
        return NotTriggered;
    }
    let listed = context.state::<ListedTools>();
    let mut wanted = listed.tools().filter(|(.., tool)| is_for_model(tool));
    match wanted.find(|(server, .., tool)| request.offered(*server, name_of(tool)).is_none()) {
        Some((_, page, place, tool)) => {
            let message = format!("the model is not offered the tool {}", brief(&tool["name"]));
            Broken(breach(message).about(page).at(format!("{place}/name")))
        }
        None => kept_if(listed.tools().count() > 1),
    }
}

fn schemas(event: &Event, context: &Context) -> RuleOutcome {
    let Some(request) = first_turn(event, context) else { return NotTriggered };
    let mut outcome = NotTriggered;
    for (server, page, place, tool) in context.state::<ListedTools>().tools() {
        let Some(offered) = request.offered(server, name_of(tool)).and_then(|offered| offered.schema.as_ref()) else {
            continue;
        };
        let mut properties = tool["inputSchema"]["properties"].as_object().into_iter().flatten();
        if let Some((name, _)) = properties.find(|(name, _)| offered["properties"].get(name).is_none()) {
            let message = format!("the model's schema for {} lacks the property `{name}`", brief(&tool["name"]));
            return Broken(breach(message).about(page).at(format!("{place}/inputSchema/properties")));
        }
        let mut lost = BTreeSet::new();
        collect_lost_keywords(&tool["inputSchema"], offered, &mut lost);
        if !lost.is_empty() && !matches!(outcome, Broken(_)) {
            let keywords = Vec::from_iter(lost).join("`, `");
            let message = format!("the model's schema for {} lacks or changes `{keywords}`", brief(&tool["name"]));
            outcome = Broken(breach(message).about(page).at(format!("{place}/inputSchema")).note());
        } else if matches!(outcome, NotTriggered) {
            outcome = Kept;
        }
    }
    outcome
}

/// A host may add keywords and properties, and add to a description.
fn collect_lost_keywords<'a>(listed: &'a Value, offered: &Value, lost: &mut BTreeSet<&'a str>) {
    for (keyword, value) in listed.as_object().into_iter().flatten() {
        match (value, &offered[keyword]) {
            (Value::Object(_), kept @ Value::Object(_)) => collect_lost_keywords(value, kept, lost),
            (Value::Array(values), Value::Array(kept))
                if values.iter().all(Value::is_object) && values.len() == kept.len() =>
            {
                for (value, kept) in values.iter().zip(kept) {
                    collect_lost_keywords(value, kept, lost);
                }
            }
            (Value::Array(values), Value::Array(kept)) if values.iter().all(|value| kept.contains(value)) => {}
            (Value::String(text), Value::String(kept)) if kept.to_lowercase().contains(&text.to_lowercase()) => {}
            (value, kept) if value == kept => {}
            _ => drop(lost.insert(keyword)),
        }
    }
}

fn instructions(event: &Event, context: &Context) -> RuleOutcome {
    let Some(request) = first_turn(event, context) else { return NotTriggered };
    let Some(response) = &context.state::<Told>().instructions else { return NotTriggered };
    require(request.has_instructions, || {
        breach("the server's instructions are not in the request to the model")
            .about(response)
            .at("/result/instructions")
    })
}

fn prompt(event: &Event, context: &Context) -> RuleOutcome {
    let Some(request) = first_turn(event, context) else { return NotTriggered };
    // A host may also fetch a prompt only to show it to its user.
    let is_run = context.record.begin.case.runs_prompt;
    let Some(response) = context.state::<Told>().prompt.as_ref().filter(|_| is_run) else { return NotTriggered };
    let Some(place) = request.lost_messages.first() else { return Kept };
    let found = breach(format!("message {} of the prompt is not in the request to the model", place + 1));
    Broken(found.about(response).at(format!("/result/messages/{place}")))
}

fn tool_error(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    let result = &response["result"];
    // A host may give the model `structuredContent` in place of the text.
    if result["isError"] != true || !result["structuredContent"].is_null() {
        return NotTriggered;
    }
    let Some(text) = result["content"][0]["text"].as_str() else { return NotTriggered };
    require(told.has_text(text), || {
        breach("the model is not told the text of the error").about(response).at("/result/content/0/text")
    })
}

fn error_as_error(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    if response["result"]["isError"] != true {
        return NotTriggered;
    }
    let speaks_of_failure = |text: &String| ["error", "fail"].iter().any(|word| text.to_lowercase().contains(word));
    require(told.is_error || told.texts.iter().any(speaks_of_failure), || {
        breach("nothing tells the model that the call failed").about(response).at("/result/isError")
    })
}

fn protocol_error(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    let Some(message) = response["error"]["message"].as_str() else { return NotTriggered };
    require(told.has_text(message), || {
        breach("the model is not told the error's message").about(response).at("/error/message")
    })
}

fn content(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    let blocks = items(&response["result"]["content"]);
    if response["result"]["isError"] == true || blocks.is_empty() {
        return NotTriggered;
    }
    let Some(first) = blocks.iter().position(|block| !has_block(told, block)) else { return Kept };
    let lost = blocks.iter().filter(|block| !has_block(told, block));
    // If nothing at all came through, the call has failed, and the step that made it says so.
    if lost.clone().count() == blocks.len() && response["result"]["structuredContent"].is_null() {
        return NotTriggered;
    }
    let kinds: BTreeSet<_> = lost.filter_map(|block| block["type"].as_str()).collect();
    let message = format!("the model does not get the content of type `{}`", Vec::from_iter(kinds).join("`, `"));
    Broken(breach(message).about(response).at(format!("/result/content/{first}")))
}

fn has_block(told: &ToolResult, block: &Value) -> bool {
    let inner = block.get("resource").unwrap_or(block);
    if let Some(data) = inner.get("data").or(inner.get("blob")).and_then(Value::as_str) {
        let kind = inner["mimeType"].as_str().and_then(|media_type| media_type.split('/').next()).unwrap_or_default();
        return told.media.iter().any(|media_type| media_type.starts_with(kind)) || told.has_text(data);
    }
    let has_as_json = |text: &str| serde_json::from_str(text).is_ok_and(|json: Value| told.has_text(&json.to_string()));
    let text = inner.get("text").or(inner.get("uri")).and_then(Value::as_str);
    text.is_none_or(|text| told.has_text(text) || has_as_json(text))
}

fn text_blocks(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    let blocks = &response["result"]["content"];
    let (Some(first), Some(second)) = (blocks[0]["text"].as_str(), blocks[1]["text"].as_str()) else {
        return NotTriggered;
    };
    let has_own_gap = first.ends_with(char::is_whitespace) || second.starts_with(char::is_whitespace);
    if has_own_gap || !told.has_text(first) || !told.has_text(second) {
        return NotTriggered;
    }
    require(!told.has_text(&format!("{first}{second}")), || {
        breach("two blocks of text reach the model with nothing between them").about(response).at("/result/content/1")
    })
}

fn structured_content(event: &Event, context: &Context) -> RuleOutcome {
    let Some((response, told)) = reported(event, context) else { return NotTriggered };
    let members = response["result"]["structuredContent"].as_object().into_iter().flatten();
    let texts: Vec<_> = members.filter_map(|(_, member)| member.as_str()).collect();
    if texts.is_empty() {
        return NotTriggered;
    }
    require(texts.iter().all(|text| told.has_text(text)), || {
        breach("the model does not get the structured content").about(response).at("/result/structuredContent")
    })
}

fn name_of(tool: &Value) -> &str {
    tool["name"].as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
