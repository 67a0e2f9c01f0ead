//! Finding out what a gateway puts before the names of each server's tools.

use serde_json::{Value, json};

use super::trouble::events;
use crate::{
    case::{Case, Do, Step, Verb},
    services::mcp::ServerSetup,
    transcript::{
        Entry, Event,
        adapter::{Outcome, Request},
    },
};

/// Every server has this tool, so a gateway that renames only where names collide renames it too.
const TOOL: &str = "locate";

/// The description of that tool, by which its server is known under any name.
fn description(server: usize) -> String {
    format!("Is on server number {server}.")
}

/// A case like `control` that has `count` servers, and only lists their tools.
pub fn listing(control: &Case, count: usize) -> Case {
    let setup = |server| {
        let tool = json!({"name": TOOL, "description": description(server), "inputSchema": {"type": "object"}});
        ServerSetup { tools: vec![tool], ..ServerSetup::default() }
    };
    let mut case = control.clone();
    case.server = setup(0);
    case.servers = (1..count).map(|server| (server.to_string(), setup(server))).collect();
    case.client.servers = case.server_names().into_iter().map(String::from).collect();
    let request = Request { method: "tools/list".to_owned(), ..Request::default() };
    case.steps = [Do::Connect, Do::Request(request)].map(|action| Step::new(Verb::Do(action))).into();
    // No call can work before the prefixes are known.
    case.ends = true;
    case
}

/// The tools that the application was given in a run of [`listing`].
pub fn listed_in(entries: &[Entry]) -> Vec<Value> {
    let lists = events(entries).filter_map(|event| match event {
        Event::Reply { outcome: Outcome::Ok(result), .. } => result["tools"].as_array(),
        _ => None,
    });
    lists.flatten().cloned().collect()
}

/// The prefix of each of `count` servers. `None` if a tool has been renamed in another way.
///
/// It is empty for a server whose tool the gateway has lost, which the cases then report.
pub fn of_servers(listed: &[Value], count: usize) -> Option<Vec<String>> {
    let prefix = |server| match tool_of(server, count, listed) {
        Some(tool) => name_of(tool).strip_suffix(TOOL).map(str::to_owned),
        None => Some(String::new()),
    };
    (0..count).map(prefix).collect()
}

/// Whether the gateway offers only tools of its own, such as one to search the server's and one to call them.
pub fn hides_tools(listed: &[Value]) -> bool {
    !listed.is_empty() && tool_of(0, 1, listed).is_none()
}

/// The tool of one of `count` servers. If the gateway has descriptions of its own, it is known by the end of its name.
fn tool_of(server: usize, count: usize, listed: &[Value]) -> Option<&Value> {
    let is_described =
        |tool: &Value, server| tool["description"].as_str().is_some_and(|text| text.contains(&description(server)));
    if listed.iter().any(|tool| (0..count).any(|server| is_described(tool, server))) {
        return listed.iter().find(|tool| is_described(tool, server));
    }
    // The servers' names sort as their numbers do.
    let mut named: Vec<_> = listed.iter().filter(|tool| name_of(tool).ends_with(TOOL)).collect();
    named.sort_by_key(|tool| (name_of(tool).len(), name_of(tool)));
    named.get(server).copied()
}

fn name_of(tool: &Value) -> &str {
    tool["name"].as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(&["a_locate", "b_locate"], Some(["a_", "b_"]))]
    #[case(&["locate", "proctor-1.locate"], Some(["", "proctor-1."]))]
    #[case(&["locate"], Some(["", ""]))]
    #[case(&["locate", "locate_2"], None)]
    fn a_prefix_is_found_by_the_description(#[case] names: &[&str], #[case] expected: Option<[&str; 2]>) {
        let tool = |(server, name)| json!({"name": name, "description": format!("[x] {}", description(server))});
        let tools: Vec<_> = names.iter().enumerate().map(tool).rev().collect();
        assert!(!hides_tools(&tools));
        assert_eq!(of_servers(&tools, 2), expected.map(|prefixes| prefixes.map(String::from).to_vec()));
    }

    #[test]
    fn a_prefix_is_found_by_the_name_where_the_descriptions_are_the_gateways() {
        let tools = ["proctor_1_locate", "status", "proctor_locate"].map(|it| json!({"name": it, "description": "x"}));
        assert!(!hides_tools(&tools));
        assert_eq!(of_servers(&tools, 2).unwrap(), ["proctor_", "proctor_1_"]);
    }

    #[test]
    fn a_gateway_with_only_tools_of_its_own_hides_the_servers() {
        assert!(hides_tools(&[json!({"name": "call_tool", "description": "Calls a tool."})]));
        assert!(!hides_tools(&[]));
    }
}
