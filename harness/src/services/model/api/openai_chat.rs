//! OpenAI's chat completions: `POST /v1/chat/completions`.

use serde_json::{Value, json};

use super::{Answer, Call, Declaration, Form, Prompt, event_stream, items, json_response, read_content, text};
use crate::transcript::HttpResponse;

pub fn read(body: &Value) -> Prompt {
    let mut prompt = Prompt::default();
    for tool in items(&body["tools"]) {
        let function = &tool["function"];
        prompt.tools.push(Declaration::read(function, &function["parameters"]));
    }
    for message in items(&body["messages"]) {
        let content = read_content(&message["content"]);
        if message["role"] == "tool" {
            prompt.results.push((text(&message["tool_call_id"]), content));
        } else {
            prompt.add_message(content);
        }
    }
    prompt
}

pub fn write(form: &Form, answer: &Answer) -> HttpResponse {
    let mut message = json!({"role": "assistant", "content": null, "refusal": null});
    let finish_reason = match answer {
        Answer::Text(text) => {
            message["content"] = json!(text);
            "stop"
        }
        Answer::Calls(calls) => {
            let tool_call = |(index, call): (usize, &Call)| {
                let function = json!({"name": call.name, "arguments": call.arguments.to_string()});
                json!({"id": form.call_id(index), "type": "function", "function": function})
            };
            message["tool_calls"] = calls.iter().enumerate().map(tool_call).collect();
            "tool_calls"
        }
    };
    let envelope = |object: &str, choice: Value| {
        let id = format!("chatcmpl-{}", form.answer_id());
        json!({"id": id, "object": object, "created": 1, "model": form.model, "choices": [choice]})
    };
    let usage = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
    if !form.streamed {
        let choice = json!({"index": 0, "message": message, "logprobs": null, "finish_reason": finish_reason});
        let mut completion = envelope("chat.completion", choice);
        completion["usage"] = usage;
        return json_response(200, &completion);
    }
    for (index, call) in message.get_mut("tool_calls").and_then(Value::as_array_mut).into_iter().flatten().enumerate() {
        call["index"] = index.into();
    }
    let first = envelope("chat.completion.chunk", json!({"index": 0, "delta": message, "finish_reason": null}));
    let mut last = envelope("chat.completion.chunk", json!({"index": 0, "delta": {}, "finish_reason": finish_reason}));
    last["usage"] = usage;
    event_stream(format!("data: {first}\n\ndata: {last}\n\ndata: [DONE]\n\n"))
}
