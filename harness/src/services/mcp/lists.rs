//! The server's lists, and their pages.

use serde_json::{Value, json};

use super::{
    ServerSetup,
    answers::{PROMPT, RESOURCE, TOOL},
};
use crate::protocol::{Message, message::list_member};

/// The result for `request`, if it asks for a list, and for a page that the list has.
pub fn result(request: &Value, setup: &ServerSetup) -> Option<Value> {
    let member = list_member(request.method())?;
    let number = page_number(request, setup)?;
    let earlier = setup.pages[..number].iter().fold(0, |sum: usize, page| sum.saturating_add(page.items));
    let rest = items(member, setup).into_iter().skip(earlier);
    Some(match setup.pages.get(number) {
        Some(page) => json!({member: rest.take(page.items).collect::<Value>(), "nextCursor": page.next}),
        None => json!({member: rest.collect::<Value>()}),
    })
}

/// Whether `request` asks for a list with a cursor that the server never issues.
pub fn has_unknown_cursor(request: &Value, setup: &ServerSetup) -> bool {
    list_member(request.method()).is_some() && page_number(request, setup).is_none()
}

/// From 0. A server that has no pages ignores the cursor.
fn page_number(request: &Value, setup: &ServerSetup) -> Option<usize> {
    let cursor = &request.params()["cursor"];
    if cursor.is_null() || setup.pages.is_empty() {
        return Some(0);
    }
    Some(setup.pages.iter().position(|page| *cursor == page.next)? + 1)
}

/// The server's own items, and then the case's.
fn items(member: &str, setup: &ServerSetup) -> Vec<Value> {
    let (own, added) = match member {
        "tools" => {
            let number = json!({"type": "number"});
            let schema = json!({"type": "object", "properties": {"a": number, "b": number}, "required": ["a", "b"]});
            (vec![json!({"name": TOOL, "description": "Adds two numbers.", "inputSchema": schema})], &setup.tools)
        }
        "prompts" => (
            vec![json!({"name": PROMPT, "arguments": [{"name": "who"}]}), json!({"name": "grüße 世界"})],
            &setup.prompts,
        ),
        "resources" => (vec![json!({"uri": RESOURCE, "name": "notes"})], &setup.resources),
        _ => (Vec::new(), &setup.templates),
    };
    own.into_iter().chain(added.iter().cloned()).collect()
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
