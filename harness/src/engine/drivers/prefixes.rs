//! Finding out what a gateway puts before the names of each server's tools.

use serde_json::{Value, json};

use crate::{
    case::{Case, Do, Step, Verb},
    services::mcp::ServerSetup,
    transcript::{
        Entry, Event, What,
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

/// Each server's prefix, from a run of [`listing`]. `None` if a tool has been renamed in another way.
pub fn seen_in(entries: &[Entry], count: usize) -> Option<Vec<String>> {
    let lists = entries.iter().filter_map(|entry| match &entry.what {
        What::Event(Event::Reply { outcome: Outcome::Ok(result), .. }) => result["tools"].as_array(),
        _ => None,
    });
    let tools: Vec<_> = lists.flatten().collect();
    (0..count).map(|server| prefix_of(server, &tools)).collect()
}

/// It is empty if the gateway has lost the tool, which the cases then report.
fn prefix_of(server: usize, tools: &[&Value]) -> Option<String> {
    let is_its_own = |tool: &&&Value| tool["description"].as_str().is_some_and(|it| it.contains(&description(server)));
    let Some(tool) = tools.iter().find(is_its_own) else { return Some(String::new()) };
    tool["name"].as_str()?.strip_suffix(TOOL).map(str::to_owned)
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
        let reply = Entry::of(Event::Reply { id: 1, outcome: Outcome::Ok(json!({"tools": tools})) });
        assert_eq!(seen_in(&[reply], 2), expected.map(|prefixes| prefixes.map(String::from).to_vec()));
    }
}
