//! OpenAI's responses: `POST /v1/responses`.

use serde_json::{Value, json};

use super::{
    Answer, Call, Declaration, Form, Prompt, event_stream, items, json_response, read_content, text, typed_event,
};
use crate::transcript::HttpResponse;

pub fn read(body: &Value) -> Prompt {
    let mut prompt = Prompt::default();
    for tool in items(&body["tools"]) {
        if tool["type"] != "namespace" {
            prompt.tools.push(Declaration::read(tool, &tool["parameters"]));
            continue;
        }
        prompt.prose.push(text(&tool["description"]));
        for member in items(&tool["tools"]) {
            let namespace = Some(text(&tool["name"]));
            prompt.tools.push(Declaration { namespace, ..Declaration::read(member, &member["parameters"]) });
        }
    }
    prompt.prose.push(text(&body["instructions"]));
    prompt.prose.push(text(&body["input"]));
    for item in items(&body["input"]) {
        if item["type"] == "function_call_output" {
            prompt.results.push((text(&item["call_id"]), read_content(&item["output"])));
        } else {
            prompt.add_message(read_content(&item["content"]));
        }
    }
    prompt
}

pub fn write(form: &Form, answer: &Answer) -> HttpResponse {
    let output = match answer {
        Answer::Text(text) => vec![message(form, text)],
        Answer::Calls(calls) => {
            calls.iter().enumerate().map(|(index, call)| function_call(form.call_id(index), call)).collect()
        }
    };
    let mut completed = response(form, "completed", json!(output));
    completed["usage"] = json!({
        "input_tokens": 1,
        "input_tokens_details": {"cached_tokens": 0},
        "output_tokens": 1,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": 2,
    });
    if !form.streamed {
        return json_response(200, &completed);
    }
    let mut events = vec![json!({"type": "response.created", "response": response(form, "in_progress", json!([]))})];
    events.extend(output.iter().enumerate().flat_map(|(index, item)| item_events(index, item)));
    events.push(json!({"type": "response.completed", "response": completed}));
    for (number, event) in events.iter_mut().enumerate() {
        event["sequence_number"] = number.into();
    }
    event_stream(events.iter().map(typed_event).collect())
}

fn response(form: &Form, status: &str, output: Value) -> Value {
    json!({
        "id": format!("resp_{}", form.answer_id()),
        "object": "response",
        "created_at": 1,
        "model": form.model,
        "status": status,
        "error": null,
        "incomplete_details": null,
        "output": output,
        "parallel_tool_calls": true,
        "tool_choice": "auto",
        "tools": [],
    })
}

fn message(form: &Form, text: &str) -> Value {
    let id = format!("msg_{}", form.answer_id());
    json!({"type": "message", "id": id, "status": "completed", "role": "assistant", "content": [text_part(text)]})
}

fn text_part(text: &str) -> Value {
    json!({"type": "output_text", "text": text, "annotations": []})
}

fn function_call(call_id: String, call: &Call) -> Value {
    let mut item = json!({
        "type": "function_call",
        "id": format!("fc_{call_id}"),
        "status": "completed",
        "call_id": call_id,
        "name": call.name,
        "arguments": call.arguments.to_string(),
    });
    if let Some(namespace) = &call.namespace {
        item["namespace"] = json!(namespace);
    }
    item
}

/// The events that begin `item` empty, fill it and finish it.
fn item_events(index: usize, item: &Value) -> Vec<Value> {
    let mut empty = item.clone();
    empty["status"] = "in_progress".into();
    let mut events = if item["type"] == "message" {
        empty["content"] = json!([]);
        let part = &item["content"][0];
        vec![
            json!({"type": "response.content_part.added", "content_index": 0, "part": text_part("")}),
            json!({"type": "response.output_text.delta", "content_index": 0, "delta": part["text"], "logprobs": []}),
            json!({"type": "response.output_text.done", "content_index": 0, "text": part["text"], "logprobs": []}),
            json!({"type": "response.content_part.done", "content_index": 0, "part": part}),
        ]
    } else {
        empty["arguments"] = "".into();
        let arguments = &item["arguments"];
        vec![
            json!({"type": "response.function_call_arguments.delta", "delta": arguments}),
            json!({"type": "response.function_call_arguments.done", "name": item["name"], "arguments": arguments}),
        ]
    };
    for event in &mut events {
        event["item_id"] = item["id"].clone();
    }
    events.insert(0, json!({"type": "response.output_item.added", "item": empty}));
    events.push(json!({"type": "response.output_item.done", "item": item}));
    for event in &mut events {
        event["output_index"] = index.into();
    }
    events
}
