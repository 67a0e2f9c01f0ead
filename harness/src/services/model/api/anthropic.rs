//! Anthropic's messages: `POST /v1/messages`.

use serde_json::{Value, json};

use super::{Answer, Declaration, Form, Prompt, event_stream, items, json_response, read_content, text, typed_event};
use crate::transcript::{HttpResponse, model::ToolResult};

pub fn read(body: &Value) -> Prompt {
    let mut prompt = Prompt::default();
    for tool in items(&body["tools"]) {
        prompt.tools.push(Declaration::read(tool, &tool["input_schema"]));
    }
    prompt.add_message(read_content(&body["system"]));
    for message in items(&body["messages"]) {
        for block in items(&message["content"]).iter().filter(|block| block["type"] == "tool_result") {
            let result = ToolResult { is_error: block["is_error"] == true, ..read_content(&block["content"]) };
            prompt.results.push((text(&block["tool_use_id"]), result));
        }
        prompt.add_message(read_content(&message["content"]));
    }
    prompt
}

pub fn write(form: &Form, answer: &Answer) -> HttpResponse {
    let message = |content: Value, stop_reason: Option<&str>| {
        json!({
            "id": format!("msg_{}", form.serial),
            "type": "message",
            "role": "assistant",
            "model": form.model,
            "content": content,
            "stop_reason": stop_reason,
            "stop_sequence": null,
            "usage": {"input_tokens": 1, "output_tokens": 1},
        })
    };
    let stop_reason = if matches!(answer, Answer::Call(_)) { "tool_use" } else { "end_turn" };
    if !form.streamed {
        let block = match answer {
            Answer::Text(text) => json!({"type": "text", "text": text}),
            Answer::Call(call) => tool_use(form, &call.name, &call.arguments),
        };
        return json_response(200, &message(json!([block]), Some(stop_reason)));
    }
    let (empty_block, delta) = match answer {
        Answer::Text(text) => (json!({"type": "text", "text": ""}), json!({"type": "text_delta", "text": text})),
        Answer::Call(call) => {
            let delta = json!({"type": "input_json_delta", "partial_json": call.arguments.to_string()});
            (tool_use(form, &call.name, &json!({})), delta)
        }
    };
    let stop = json!({"stop_reason": stop_reason, "stop_sequence": null});
    let events = [
        json!({"type": "message_start", "message": message(json!([]), None)}),
        json!({"type": "content_block_start", "index": 0, "content_block": empty_block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "content_block_stop", "index": 0}),
        json!({"type": "message_delta", "delta": stop, "usage": {"output_tokens": 1}}),
        json!({"type": "message_stop"}),
    ];
    event_stream(events.iter().map(typed_event).collect())
}

fn tool_use(form: &Form, name: &str, input: &Value) -> Value {
    json!({"type": "tool_use", "id": form.call_id(), "name": name, "input": input})
}
