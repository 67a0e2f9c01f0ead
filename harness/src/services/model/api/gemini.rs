//! Google's Gemini: `POST /v1beta/models/NAME:generateContent`, and `:streamGenerateContent?alt=sse`.

use serde_json::{Value, json};

use super::{Answer, Call, Declaration, Form, Prompt, event_stream, items, json_response, text};
use crate::transcript::{HttpResponse, model::ToolResult};

pub fn read(body: &Value) -> Prompt {
    let mut prompt = Prompt::default();
    for function in items(&body["tools"]).iter().flat_map(|tool| items(field(tool, "functionDeclarations"))) {
        let schema = function.get("parameters").unwrap_or(field(function, "parametersJsonSchema"));
        prompt.tools.push(Declaration::read(function, schema));
    }
    prompt.add_message(read_parts(field(body, "systemInstruction")));
    for content in items(&body["contents"]) {
        let responses = items(&content["parts"]).iter().map(|part| field(part, "functionResponse"));
        for response in responses.filter(|response| response.is_object()) {
            prompt.results.push((text(&response["id"]), read_response(response)));
        }
        prompt.add_message(read_parts(content));
    }
    prompt
}

/// The API is defined in Protocol Buffers, whose JSON allows a field's name in camel case and in snake case.
fn field<'a>(object: &'a Value, camel_case: &str) -> &'a Value {
    let mut snake_case = String::new();
    for letter in camel_case.chars() {
        if letter.is_ascii_uppercase() {
            snake_case.push('_');
        }
        snake_case.push(letter.to_ascii_lowercase());
    }
    object.get(camel_case).unwrap_or(&object[snake_case])
}

fn read_parts(content: &Value) -> ToolResult {
    let mut read = ToolResult::default();
    for part in items(&content["parts"]) {
        read.texts.extend(part["text"].as_str().map(str::to_owned));
        read.media.extend(field(field(part, "inlineData"), "mimeType").as_str().map(str::to_owned));
    }
    read
}

/// A function's response is any object. By convention it has `output` or `error`.
fn read_response(function_response: &Value) -> ToolResult {
    let response = &function_response["response"];
    let mut result = read_parts(function_response);
    result.is_error = !response["error"].is_null();
    for member in response.as_object().into_iter().flat_map(|members| members.values()) {
        result.texts.push(member.as_str().map_or_else(|| member.to_string(), str::to_owned));
    }
    result
}

pub fn write(form: &Form, answer: &Answer) -> HttpResponse {
    let function_call = |(index, call): (usize, &Call)| json!({"functionCall": {"id": form.call_id(index), "name": call.name, "args": call.arguments}});
    let parts = match answer {
        Answer::Text(text) => vec![json!({"text": text})],
        Answer::Calls(calls) => calls.iter().enumerate().map(function_call).collect(),
    };
    let response = json!({
        "candidates": [{"index": 0, "content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
        "responseId": format!("response-{}", form.answer_id()),
    });
    if form.streamed { event_stream(format!("data: {response}\n\n")) } else { json_response(200, &response) }
}
