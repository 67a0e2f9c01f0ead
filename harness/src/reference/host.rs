//! The reference as an agent host: it offers its servers' tools to a model, and makes the calls that the model asks for.
//! It speaks Anthropic's messages API.

use std::rc::Rc;

use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::{
    apps,
    client::Client,
    environment::Request,
    failure::{Failure, Outcome},
    lapse::Lapse,
};

/// What the host calls its server if it has only one.
pub const SERVER_NAME: &str = "proctor";

/// Stands between a server's name and the name of each of its tools.
const SEPARATOR: &str = "__";

/// The host's own tool, by which the model reads a resource.
const READER: &str = "read_mcp_resource";

/// Goes on until the model at this URL ends its turn. `clients` has one for each server, with that server's name.
pub async fn converse(clients: &[(&str, Rc<Client>)], model: &str) -> Outcome {
    let (_, first) = clients.first().ok_or_else(|| Failure::new("the host has no server"))?;
    let _turn = first.turn.lock().await;
    let mut messages = vec![json!({"role": "user", "content": first.opening().await?})];
    let mut offers = Vec::new();
    for (server, client) in clients {
        offers.extend(client.further_offers(server).await?);
    }
    loop {
        let properties = json!({"server": {"type": "string"}, "uri": {"type": "string"}});
        let mut tools = vec![json!({"name": READER, "input_schema": {"type": "object", "properties": properties}})];
        let mut instructions = offers.clone();
        for (server, client) in clients {
            let listed = match client.request(&json!({"method": "tools/list", "params": {}})).await {
                Ok(listed) => listed,
                Err(_) if client.has(Lapse::NeverStartsServerAgain) => client.latest_listing.take(),
                // The other servers stay in use when one has failed.
                Err(_) if clients.len() > 1 && !first.has(Lapse::NeedsEveryServer) => continue,
                Err(failure) => return Err(failure),
            };
            for tool in listed["tools"].as_array().into_iter().flatten() {
                let has_apps = client.has_extension("apps");
                if has_apps && messages.len() == 1 {
                    client.read_page_of(tool).await;
                }
                if !has_apps || apps::is_visible(tool, "model") {
                    tools.push(declaration(server, tool));
                }
            }
            client.latest_listing.replace(listed);
            instructions.extend(client.instructions.borrow().as_str().map(String::from));
        }
        let system = (!instructions.is_empty()).then(|| instructions.join("\n"));
        let body = json!({"model": "any", "max_tokens": 100, "system": system, "tools": tools, "messages": messages});
        let answer = first.prompt(model, &body).await?;
        let blocks = answer["content"].as_array().cloned().unwrap_or_default();
        let mut calls = JoinSet::new();
        for (position, block) in blocks.iter().enumerate() {
            let Some((server, method, params)) = request_for(block) else { continue };
            let is_meant = |known: &str| known == server || first.has(Lapse::AsksFirstServer);
            let Some((_, client)) = clients.iter().find(|(known, _)| is_meant(known)) else { continue };
            let command = json!({"id": block["id"], "method": method, "params": params});
            let client = client.clone();
            calls.spawn_local(async move { (position, client.request(&command).await) });
        }
        if calls.is_empty() {
            return Ok(json!({}));
        }
        let mut outcomes = calls.join_all().await;
        if !first.has(Lapse::PairsResultsByArrival) {
            outcomes.sort_by_key(|(position, _)| *position);
        }
        let results = blocks.iter().zip(outcomes).map(|(block, (_, outcome))| tool_result(&block["id"], outcome));
        let results: Vec<_> = results.collect();
        messages.push(json!({"role": "assistant", "content": blocks}));
        messages.push(json!({"role": "user", "content": results}));
    }
}

impl Client {
    /// What the user says first. That is the server's prompt, if the setup names one.
    async fn opening(self: &Rc<Self>) -> Outcome {
        let name = self.setup.borrow()["prompt"].clone();
        if name.is_null() {
            return Ok("Go ahead.".into());
        }
        let prompt = self.request(&json!({"method": "prompts/get", "params": {"name": name}})).await?;
        Ok(prompt["messages"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|message| content_block(&message["content"]))
            .collect())
    }

    /// What the model is told of the skills and the event types of the server that the host calls `server`.
    async fn further_offers(self: &Rc<Self>, server: &str) -> Result<Vec<String>, Failure> {
        let mut offers = Vec::new();
        if self.has_extension("skills") && self.server_has_skills() {
            let listing = self.request(&json!({"method": "skills/list", "params": {}})).await?;
            offers.push(format!("The skills of {server}: {}", listing["skills"]));
        }
        if self.has_extension("events") && self.server_has_events() {
            offers.push(format!("The events of {server}: {}", self.list_event_types().await?["events"]));
        }
        Ok(offers)
    }

    async fn prompt(&self, model: &str, body: &Value) -> Outcome {
        let url = format!("{model}/v1/messages").parse().map_err(|_| Failure::new("the model's URL is invalid"))?;
        let headers = vec![("content-type".to_owned(), "application/json".to_owned())];
        let request = Request { method: "POST", url, headers, body: body.to_string().into() };
        let mut response = self.environment.send_http(request).await.map_err(|_| Failure::lost())??;
        serde_json::from_slice(&response.whole_body().await).map_err(|error| Failure::new(error.to_string()))
    }
}

/// The server, the method and the params of what a block of the model's asks for.
fn request_for(block: &Value) -> Option<(&str, &str, Value)> {
    let input = &block["input"];
    if block["name"] == READER {
        return Some((input["server"].as_str()?, "resources/read", json!({"uri": input["uri"]})));
    }
    let (server, name) = block["name"].as_str()?.split_once(SEPARATOR)?;
    Some((server, "tools/call", json!({"name": name, "arguments": input})))
}

fn declaration(server: &str, tool: &Value) -> Value {
    let name = format!("{server}{SEPARATOR}{}", tool["name"].as_str().unwrap_or_default());
    json!({"name": name, "description": tool["description"], "input_schema": tool["inputSchema"]})
}

fn tool_result(id: &Value, outcome: Outcome) -> Value {
    let result = outcome.unwrap_or_else(|failure| json!({"isError": true, "content": [text(&failure.message)]}));
    let mut content: Vec<_> = result["content"].as_array().into_iter().flatten().map(content_block).collect();
    let as_json = ["structuredContent", "contents"].into_iter().filter_map(|member| result.get(member));
    content.extend(as_json.map(|member| text(&member.to_string())));
    json!({"type": "tool_result", "tool_use_id": id, "content": content, "is_error": result["isError"] == true})
}

fn content_block(block: &Value) -> Value {
    match block["type"].as_str() {
        Some("text") => json!({"type": "text", "text": block["text"]}),
        Some("image") => {
            json!({"type": "image", "source": {"type": "base64", "media_type": block["mimeType"], "data": block["data"]}})
        }
        _ => text(&block.to_string()),
    }
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}
