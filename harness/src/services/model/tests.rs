use rstest::rstest;

use super::*;
use crate::{
    boundary::Action,
    transcript::{Exit, Frame, HttpRequest, Peers, adapter::Request},
};

const PNG: &str = "data:image/png;base64,AAAA";

/// A model whose server has listed one tool.
struct Bench {
    model: Model,
    out: Outbox,
}

impl Bench {
    fn new() -> Bench {
        let mut bench = Bench { model: Model::new(true, Manner::default(), None), out: Outbox::default() };
        bench.server_gives(json!({"instructions": "Be brief.", "tools": [{"name": "add", "description": "Adds."}]}));
        bench
    }

    fn server_gives(&mut self, result: Value) {
        self.out.frame(Peers::MAIN, Frame::new(Side::Server, json!({"id": 1, "result": result}).to_string().into()));
        assert_eq!(self.model.advance(&mut self.out), None);
    }

    /// What the record keeps of the request.
    fn prompt(&mut self, path: &str, body: &Value) -> Value {
        let path = HttpRequest::new("POST", &format!("{MODEL_PATH}{path}")).path;
        assert!(Model::serves("POST", &path));
        self.model.receive(1, &path, body.to_string().as_bytes(), &mut self.out).unwrap().view["model"].take()
    }

    fn call(&mut self, tool: &str) -> Option<Outcome> {
        let request = Request { params: json!({"name": tool, "arguments": {"a": 1}}), ..Request::default() };
        self.out.event(Peers::MAIN, Event::Command { id: 1, command: Command::Request(request) });
        self.reply()
    }

    fn reply(&mut self) -> Option<Outcome> {
        self.model.advance(&mut self.out).map(|(_, outcome)| outcome)
    }

    /// The bodies of the responses since this was last called.
    fn responses(&mut self) -> Vec<String> {
        let body = |action| match action {
            Action::Output(_, Output::Respond { body, .. }) => String::from_utf8(body?).ok(),
            _ => None,
        };
        self.out.take().into_iter().filter_map(body).collect()
    }
}

fn chat(messages: Value) -> Value {
    let tools = json!([{"function": {"name": "proctor_add", "parameters": {}}}, {"function": {"name": "shell"}}]);
    json!({"tools": tools, "messages": messages})
}

/// The first request of each API, the list in it that grows, and what it grows by.
#[rstest]
#[case::chat(
    "/v1/chat/completions",
    chat(json!([{"role": "system", "content": "Be brief."}])),
    "messages",
    json!([
        {"role": "tool", "tool_call_id": "rewritten", "content": [{"type": "text", "text": "3"}]},
        {"role": "user", "content": [{"type": "image_url", "image_url": {"url": PNG}}]},
    ]),
)]
#[case::responses(
    "/v1/responses",
    json!({"input": [], "tools": [
        {"type": "namespace", "name": "mcp__proctor", "description": "Be brief.", "tools": [{"name": "add", "parameters": {}}]},
        {"type": "function", "name": "shell"},
    ]}),
    "input",
    json!([{"type": "function_call_output", "output": [{"text": "3"}, {"image_url": PNG}]}]),
)]
#[case::messages(
    "/v1/messages",
    json!({"system": "Be brief.", "messages": [], "tools": [{"name": "proctor_add", "input_schema": {}}, {"name": "shell"}]}),
    "messages",
    json!([{"content": [{"type": "tool_result", "content": [{"text": "3"}, {"source": {"media_type": "image/png"}}]}]}]),
)]
#[case::gemini(
    "/v1beta/models/any:streamGenerateContent?alt=sse",
    json!({"system_instruction": {"parts": [{"text": "Be brief."}]}, "contents": [], "tools": [
        {"functionDeclarations": [{"name": "proctor_add", "parameters_json_schema": {}}, {"name": "shell"}]},
    ]}),
    "contents",
    json!([{"parts": [{"functionResponse": {"response": {"output": "3"}}}, {"inlineData": {"mimeType": "image/png"}}]}]),
)]
fn a_call_goes_out_and_its_result_comes_back(
    #[case] path: &str,
    #[case] mut body: Value,
    #[case] list: &str,
    #[case] addition: Value,
) {
    let mut bench = Bench::new();
    let first = bench.prompt(path, &body);
    assert_eq!(first["tools"][0]["tool"], "add");
    assert_eq!(first["tools"][0]["schema"], json!({}));
    assert_eq!(first["otherTools"], 1);
    assert_eq!(first["hasInstructions"], true);
    assert!(bench.responses().is_empty(), "the request is held until there is a command");

    assert_eq!(bench.call("add"), None);
    let responses = bench.responses();
    assert!(responses[0].contains("add\"") && responses[0].contains("proctor"), "{responses:?}");

    bench.server_gives(json!({"content": [{"type": "text", "text": "3"}]}));
    body[list].as_array_mut().unwrap().extend(addition.as_array().unwrap().clone());
    assert_eq!(bench.prompt(path, &body)["result"], json!({"texts": ["3"], "media": ["image/png"]}));
    assert_eq!(bench.reply(), Some(Outcome::Ok(json!({"content": [{"type": "text", "text": "3"}]}))));
}

#[test]
fn a_turn_that_ends_before_the_model_has_had_a_tool_is_the_recipes_fault() {
    assert!(Model::default().lose_turn().unwrap_err().contains("`turns`"));
    assert_eq!(Model { has_had_tools: true, ..Model::default() }.lose_turn(), Ok(()));
}

#[test]
fn it_never_asks_for_a_tool_of_the_hosts_own() {
    let mut bench = Bench::new();
    bench.server_gives(json!({"tools": [{"name": "shell"}]}));
    bench.prompt("/chat/completions", &chat(json!([])));
    assert_eq!(bench.call("shell"), Some(failure(FailureKind::Client, "the host does not offer its model `shell`")));
    assert!(bench.responses().is_empty());
}

#[test]
fn a_request_for_a_title_is_answered_at_once_and_takes_no_command() {
    let mut bench = Bench::new();
    assert_eq!(bench.call("add"), None);
    bench.prompt("/chat/completions", &json!({"messages": [{"role": "user", "content": "Make up a title."}]}));
    assert_eq!(bench.reply(), None);
    assert!(bench.responses()[0].contains(LAST_WORDS));
}

#[test]
fn a_call_whose_result_is_withheld_has_failed() {
    let mut bench = Bench::new();
    bench.prompt("/chat/completions", &chat(json!([])));
    bench.call("add");
    bench.server_gives(json!({"content": [{"type": "text", "text": "3"}]}));
    bench.prompt("/chat/completions", &chat(json!([{"role": "tool", "content": "Invalid result"}])));
    assert_eq!(bench.reply(), Some(failure(FailureKind::Client, "Invalid result")));
}

#[test]
fn a_request_that_the_host_gave_up_is_not_answered() {
    let mut bench = Bench::new();
    bench.prompt("/chat/completions", &chat(json!([])));
    bench.model.closed(1);
    assert_eq!(bench.call("add"), None);
    assert!(bench.responses().is_empty());

    bench.out.event(Peers::MAIN, Event::Exited(Exit { code: Some(1), how: "exited with status 1".to_owned() }));
    assert_eq!(bench.reply(), Some(failure(FailureKind::Client, "the host exited with status 1")));
}

#[test]
fn instructions_are_recognised_when_the_host_has_indented_them() {
    let mut bench = Bench::new();
    bench.server_gives(json!({"instructions": "Be brief.\nBe kind."}));
    let body = chat(json!([{"role": "system", "content": "  Be brief.\n  Be kind."}]));
    assert_eq!(bench.prompt("/v1/chat/completions", &body)["hasInstructions"], true);
}

/// A model with this `Manner`, in a host that offers it only tools of its own.
fn behind_own_tools(manner: Value) -> (Bench, Value) {
    let mut bench = Bench::new();
    bench.model.manner = serde_json::from_value(manner).unwrap();
    let tools = ["search", "run", "finish"].map(|name| json!({"function": {"name": name}}));
    (bench, json!({"tools": tools, "messages": []}))
}

#[test]
fn a_tool_behind_the_hosts_own_is_searched_for_and_then_called() {
    let first = json!({"tool": "search", "arguments": {"query": "{tool}"}});
    let call = json!({"tool": "run", "arguments": {"code": "{name}.{tool}({arguments})"}});
    let (mut bench, request) = behind_own_tools(json!({"first": first, "call": call}));
    bench.prompt("/v1/chat/completions", &request);
    assert_eq!(bench.call("add"), None);
    assert!(bench.responses().concat().contains(r#"{\"query\":\"add\"}"#));

    bench.prompt("/v1/chat/completions", &request);
    assert_eq!(bench.reply(), None);
    assert!(bench.responses().concat().contains(r#"proctor.add({\\\"a\\\":1})"#));
}

#[test]
fn a_finishing_tool_is_called_once() {
    let (mut bench, mut request) = behind_own_tools(json!({"finish": {"tool": "finish"}}));
    bench.prompt("/v1/chat/completions", &request);
    assert!(bench.responses().concat().contains(r#""name":"finish""#));

    request["messages"] = json!([{"role": "tool", "tool_call_id": "call_proctor0001", "content": "ok"}]);
    bench.prompt("/v1/chat/completions", &request);
    assert!(bench.responses().concat().contains(LAST_WORDS));
}

#[test]
fn a_block_in_the_message_after_a_result_counts_as_told() {
    let mut bench = Bench::new();
    bench.prompt("/chat/completions", &chat(json!([])));
    assert_eq!(bench.call("add"), None);
    let blocks = json!([{"text": "3"}, {"resource": {"uri": "a:b", "text": "Embedded"}}, {"text": "Earlier"}]);
    bench.server_gives(json!({"content": blocks}));
    let messages = json!([
        {"role": "user", "content": "Earlier"},
        {"role": "tool", "tool_call_id": "any", "content": "3"},
        {"role": "user", "content": "<file>Embedded</file> and the host's own words"},
    ]);
    assert_eq!(bench.prompt("/chat/completions", &chat(messages))["result"]["texts"], json!(["3", "Embedded"]));
}
