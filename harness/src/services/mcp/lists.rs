//! The server's lists, and their pages.

use serde_json::{Value, json};

use super::{
    ServerSetup,
    answers::{PROMPT, RESOURCE, TOOL},
    skills,
};
use crate::protocol::{
    Message,
    extension::{LIST_EVENTS, LIST_SKILLS, READ_DIRECTORY},
    message::list_member,
};

/// The result for `request`, if it asks for a list, and for a page that the list has.
pub fn result(request: &Value, setup: &ServerSetup) -> Option<Value> {
    let member = member_for(request)?;
    let number = page_number(request, setup)?;
    let earlier = setup.pages[..number].iter().fold(0, |sum: usize, page| sum.saturating_add(page.items));
    let rest = items(request, setup)?.into_iter().skip(earlier);
    Some(match setup.pages.get(number) {
        Some(page) => json!({member: rest.take(page.items).collect::<Value>(), "nextCursor": page.next}),
        None => json!({member: rest.collect::<Value>()}),
    })
}

/// Whether `request` asks for a list with a cursor that the server never issues.
pub fn has_unknown_cursor(request: &Value, setup: &ServerSetup) -> bool {
    member_for(request).is_some() && page_number(request, setup).is_none()
}

fn member_for(request: &Value) -> Option<&'static str> {
    if request.method() == READ_DIRECTORY { Some("resources") } else { list_member(request.method()) }
}

/// From 0. A server that has no pages ignores the cursor.
fn page_number(request: &Value, setup: &ServerSetup) -> Option<usize> {
    let cursor = &request.params()["cursor"];
    if cursor.is_null() || setup.pages.is_empty() {
        return Some(0);
    }
    Some(setup.pages.iter().position(|page| *cursor == page.next)? + 1)
}

/// The server's own items, and then the case's. A server without skills or event types has no such list.
fn items(request: &Value, setup: &ServerSetup) -> Option<Vec<Value>> {
    let (own, added) = match request.method() {
        "tools/list" => {
            let number = json!({"type": "number"});
            let schema = json!({"type": "object", "properties": {"a": number, "b": number}, "required": ["a", "b"]});
            (vec![json!({"name": TOOL, "description": "Adds two numbers.", "inputSchema": schema})], &setup.tools)
        }
        "prompts/list" => (
            vec![json!({"name": PROMPT, "arguments": [{"name": "who"}]}), json!({"name": "grüße 世界"})],
            &setup.prompts,
        ),
        "resources/list" => (vec![json!({"uri": RESOURCE, "name": "notes"})], &setup.resources),
        "resources/templates/list" => (Vec::new(), &setup.templates),
        LIST_EVENTS if !setup.event_types.is_empty() => {
            return Some(setup.event_types.iter().map(event_type).collect());
        }
        LIST_SKILLS if !setup.skills.is_empty() => return Some(skills::listed(&setup.skills)),
        READ_DIRECTORY => return skills::children(&setup.skills, request.params()["uri"].as_str()?),
        _ => return None,
    };
    Some(own.into_iter().chain(added.iter().cloned()).collect())
}

/// A case need only give the members that it is about.
fn event_type(given: &Value) -> Value {
    let schema = json!({"type": "object"});
    let default = json!({
        "description": "An event of mcp-proctor.",
        "delivery": ["poll", "push"],
        "inputSchema": schema,
        "payloadSchema": schema,
    });
    given.as_object().map_or_else(|| given.clone(), |members| super::answers::changed(Some(default), members))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_cut_into_the_pages_that_the_case_gives() {
        let pages = json!([{"items": 0, "next": ""}, {"items": 1, "next": "b"}]);
        let setup = serde_json::from_value(json!({"pages": pages})).unwrap();
        let request = |cursor: Value| json!({"method": "prompts/list", "params": {"cursor": cursor}});
        assert_eq!(result(&request(Value::Null), &setup), Some(json!({"prompts": [], "nextCursor": ""})));
        assert_eq!(result(&request("".into()), &setup).unwrap()["prompts"][0]["name"], PROMPT);
        assert_eq!(result(&request("b".into()), &setup), Some(json!({"prompts": [{"name": "grüße 世界"}]})));
        assert!(has_unknown_cursor(&request("c".into()), &setup));
    }
}
