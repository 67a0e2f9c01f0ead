//! Anthropic's messages: `POST /v1/messages`.

use serde_json::{Value, json};

use super::{
    Answer, Call, Declaration, Form, Prompt, event_stream, items, json_response, read_content, text, typed_event,
};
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
            "id": format!("msg_{}", form.answer_id()),
            "type": "message",
            "role": "assistant",
            "model": form.model,
            "content": content,
            "stop_reason": stop_reason,
            "stop_sequence": null,
            "usage": {"input_tokens": 1, "output_tokens": 1},
        })
    };
    let stop_reason = if matches!(answer, Answer::Calls(_)) { "tool_use" } else { "end_turn" };
    let blocks: Vec<_> = match answer {
        Answer::Text(text) => vec![json!({"type": "text", "text": text})],
        Answer::Calls(calls) => {
            calls.iter().enumerate().map(|(index, call)| tool_use(form.call_id(index), call)).collect()
        }
    };
    if !form.streamed {
        return json_response(200, &message(blocks.into(), Some(stop_reason)));
    }
    let stop = json!({"stop_reason": stop_reason, "stop_sequence": null});
    let mut events = vec![json!({"type": "message_start", "message": message(json!([]), None)})];
    events.extend(blocks.into_iter().enumerate().flat_map(|(index, block)| block_events(index, block)));
    events.push(json!({"type": "message_delta", "delta": stop, "usage": {"output_tokens": 1}}));
    events.push(json!({"type": "message_stop"}));
    event_stream(events.iter().map(typed_event).collect())
}

fn tool_use(id: String, call: &Call) -> Value {
    json!({"type": "tool_use", "id": id, "name": call.name, "input": call.arguments})
}

/// The events that begin `block` empty, fill it and finish it.
fn block_events(index: usize, mut block: Value) -> [Value; 3] {
    let delta = if block["type"] == "text" {
        json!({"type": "text_delta", "text": std::mem::replace(&mut block["text"], json!(""))})
    } else {
        let input = std::mem::replace(&mut block["input"], json!({}));
        json!({"type": "input_json_delta", "partial_json": input.to_string()})
    };
    [
        json!({"type": "content_block_start", "index": index, "content_block": block}),
        json!({"type": "content_block_delta", "index": index, "delta": delta}),
        json!({"type": "content_block_stop", "index": index}),
    ]
}
