//! Finds the server's tools among those that a host offers its model.
//!
//! Hosts run with approvals off and have tools of their own that run commands, so a name alone is never enough: the
//! tool must also carry the server's name or the description that the server gave it.

use serde_json::{Value, json};

use super::api::{Call, Declaration, Prompt};
use crate::transcript::{ServerId, model::OfferedTool};

/// What a host's configuration must call the main server.
const SERVER_NAME: &str = "proctor";

/// What a host's configuration calls a server: `proctor`, and then `proctor_1` and so on.
pub fn server_name(server: ServerId) -> String {
    if server.is_main() { SERVER_NAME.to_owned() } else { format!("{SERVER_NAME}_{}", server.0) }
}

/// The server that a host's name for a tool points to. A name without a server's number is taken for the main one's.
fn server_in(name: &str) -> ServerId {
    let digit = name.split_once(SERVER_NAME).and_then(|(_, rest)| rest.strip_prefix('_')?.chars().next()?.to_digit(10));
    digit.map_or(ServerId::MAIN, |digit| ServerId(digit as usize))
}

/// `text` as it would be if each server that it names had been the host's only one.
pub fn without_seats(text: &str) -> String {
    let names = (1..10).map(|digit| server_name(ServerId(digit))).filter(|name| text.contains(name));
    names.fold(text.to_owned(), |text, name| text.replace(&name, SERVER_NAME))
}

/// A tool that the server has listed.
pub struct Listed {
    pub server: ServerId,
    pub name: String,
    pub description: String,
}

/// One of the server's tools, and the way to call it.
pub struct Found {
    pub server: ServerId,
    /// The server's name for it.
    pub tool: String,
    declaration: Declaration,
    way: Way,
}

#[derive(Clone)]
enum Way {
    Declared,
    /// Only the prompt's text mentions it, and this tool of the host's calls it by name.
    Bridge(Declaration),
    /// The recipe says how to call any tool.
    Recipe(Call),
}

/// The host's tool for reading a resource.
pub struct Reader(Declaration);

/// How well a declaration fits a listed tool. The fields are in the order of their weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_description: bool,
    is_of_same_server: bool,
    /// The length of the tool's name if the declaration's ends in it, and otherwise 0.
    exact_name: usize,
    /// The same, with all punctuation and both letter cases taken as alike.
    similar_name: usize,
    description_length: usize,
}

impl Found {
    /// The host knows its server by the number `known_as`.
    pub fn call(&self, known_as: ServerId, arguments: Value) -> Call {
        match &self.way {
            Way::Declared => self.declaration.call(arguments),
            Way::Bridge(bridge) => bridge.call(json!({"name": self.declaration.name, "arguments": arguments})),
            Way::Recipe(call) => call.about(&server_name(known_as), &self.tool, &arguments),
        }
    }

    pub fn is_declared(&self) -> bool {
        matches!(self.way, Way::Declared)
    }

    pub fn offered(&self) -> OfferedTool {
        OfferedTool {
            server: self.server,
            tool: self.tool.clone(),
            name: self.declaration.full_name(),
            schema: self.declaration.schema.clone(),
            is_assumed: matches!(self.way, Way::Recipe(_)),
        }
    }
}

impl Reader {
    pub fn find(prompt: &Prompt) -> Option<Reader> {
        let reads_resources = |declaration: &&Declaration| {
            let name = plain(&declaration.name);
            ["read", "mcp", "resource"].iter().all(|word| name.contains(word)) && declaration.takes("uri")
        };
        // A longer name is that of a special form, such as one for directories.
        prompt.tools.iter().filter(reads_resources).min_by_key(|it| it.name.len()).cloned().map(Reader)
    }

    /// `None` for a further server, if the tool has no place for a server's name.
    pub fn call(&self, server: ServerId, uri: &Value) -> Option<Call> {
        let mut arguments = json!({"uri": uri});
        if self.0.takes("server") {
            arguments["server"] = server_name(server).into();
        } else if !server.is_main() {
            return None;
        }
        Some(self.0.call(arguments))
    }
}

impl Declaration {
    fn call(&self, arguments: Value) -> Call {
        Call { namespace: self.namespace.clone(), name: self.name.clone(), arguments }
    }

    fn takes(&self, property: &str) -> bool {
        self.schema.as_ref().is_some_and(|schema| schema["properties"].get(property).is_some())
    }
}

/// The tools of `listed` that `prompt` lets the model call, in the server's order. `by_recipe` reaches them all.
///
/// In a shared launch, only the tools that the host offers under the server with the number `seat` are the run's.
pub fn find(prompt: &Prompt, listed: &[Listed], by_recipe: Option<&Call>, seat: Option<ServerId>) -> Vec<Found> {
    if let Some(call) = by_recipe {
        let declaration = Declaration { name: call.name.clone(), ..Declaration::default() };
        let assume = |Listed { server, name, .. }: &Listed| Found {
            server: *server,
            tool: name.clone(),
            declaration: declaration.clone(),
            way: Way::Recipe(call.clone()),
        };
        return listed.iter().map(assume).collect();
    }
    let mut candidates: Vec<_> = prompt.tools.iter().map(|declaration| (declaration.clone(), Way::Declared)).collect();
    if let Some(bridge) = prompt.tools.iter().find(|declaration| is_bridge(declaration)) {
        candidates.extend(mentions(prompt).map(|mention| (mention, Way::Bridge(bridge.clone()))));
    }
    candidates.retain(|(declaration, _)| seat.is_none_or(|seat| server_in(&plain(&declaration.full_name())) == seat));
    let mut best: Vec<Option<(Fit, Found)>> = listed.iter().map(|_| None).collect();
    for (declaration, way) in candidates {
        let fits = listed.iter().enumerate().filter_map(|(index, tool)| Some((fit(&declaration, tool)?, index)));
        let Some((fit, index)) = fits.max() else { continue };
        if best[index].as_ref().is_none_or(|(earlier, _)| fit > *earlier) {
            let Listed { server, name, .. } = &listed[index];
            best[index] = Some((fit, Found { server: *server, tool: name.clone(), declaration, way }));
        }
    }
    best.into_iter().flatten().map(|(_, found)| found).collect()
}

/// `None` if the declaration cannot safely be taken for the tool.
fn fit(declaration: &Declaration, tool: &Listed) -> Option<Fit> {
    let name = declaration.full_name();
    let has_description = !tool.description.is_empty() && declaration.description.contains(&tool.description);
    let length_if = |fits: bool| if fits { tool.name.len() } else { 0 };
    let exact_name = length_if(ends_with_word(&name, &tool.name));
    let similar_name = length_if(ends_with_word(&plain(&name), &plain(&tool.name)));
    let signs = [plain(&name).contains(SERVER_NAME), has_description, similar_name > 0];
    if signs.into_iter().filter(|sign| *sign).count() < 2 {
        return None;
    }
    let is_of_same_server = server_in(&plain(&name)) == tool.server;
    Some(Fit {
        is_of_same_server,
        has_description,
        exact_name,
        similar_name,
        description_length: tool.description.len(),
    })
}

fn ends_with_word(name: &str, word: &str) -> bool {
    name.strip_suffix(word).is_some_and(|prefix| !prefix.ends_with(char::is_alphanumeric))
}

fn plain(name: &str) -> String {
    name.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

/// Whether it is a tool for calling other tools: one that takes a name and arguments, and nothing else.
fn is_bridge(declaration: &Declaration) -> bool {
    let Some(properties) = declaration.schema.as_ref().map(|schema| &schema["properties"]) else { return false };
    plain(&declaration.name).contains("tool")
        && properties.as_object().is_some_and(|properties| properties.len() == 2)
        && properties["name"]["type"] == "string"
        && properties["arguments"]["type"] == "object"
}

/// The words in the prompt's text that hold the server's name, each with its line as a description.
fn mentions(prompt: &Prompt) -> impl Iterator<Item = Declaration> {
    let lines = prompt.prose.iter().flat_map(|text| text.lines());
    lines.filter_map(|line| {
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '-' | '.'));
        let name = words.find(|word| word.contains(SERVER_NAME) && *word != SERVER_NAME)?;
        Some(Declaration { name: name.to_owned(), description: line.to_owned(), ..Declaration::default() })
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn declared(name: &str, description: &str) -> Declaration {
        Declaration { name: name.to_owned(), description: description.to_owned(), ..Declaration::default() }
    }

    fn listed() -> Vec<Listed> {
        let tools = [("add_numbers", "Adds two numbers."), ("a.b", "With a dot."), ("a_b", "Without."), ("shell", "")];
        tools
            .map(|(name, description)| Listed {
                server: ServerId::MAIN,
                name: name.to_owned(),
                description: description.to_owned(),
            })
            .into()
    }

    #[rstest]
    #[case("mcp__proctor__add_numbers", "", Some("add_numbers"))]
    #[case("Proctor-add-numbers", "", Some("add_numbers"))]
    #[case("add_numbers", "[MCP] Adds two numbers.", Some("add_numbers"))]
    #[case("proctor_a_b", "With a dot.", Some("a.b"))]
    #[case("proctor_a_b_05goou0", "With a dot.", Some("a.b"))]
    #[case("proctor_a.b", "", Some("a.b"))]
    #[case("proctor_shell", "", Some("shell"))]
    #[case("shell", "Runs a command.", None)]
    #[case("add_numbers", "The host's own calculator.", None)]
    #[case("exec", "Runs code, which can call add_numbers: Adds two numbers.", None)]
    #[case("proctor_powershell", "", None)]
    fn a_tool_takes_two_signs_to_be_the_servers(#[case] name: &str, #[case] text: &str, #[case] tool: Option<&str>) {
        let prompt = Prompt { tools: vec![declared(name, text)], ..Prompt::default() };
        assert_eq!(find(&prompt, &listed(), None, None).first().map(|found| found.tool.as_str()), tool);
    }

    #[rstest]
    #[case(0, "mcp__proctor__add_numbers")]
    #[case(2, "mcp__proctor_2__add_numbers")]
    fn a_run_that_shares_a_launch_takes_only_its_own_servers_tools(#[case] seat: usize, #[case] name: &str) {
        let tool_of = |seat| declared(&format!("mcp__{}__add_numbers", server_name(ServerId(seat))), "");
        let prompt = Prompt { tools: [1, 2, 0, 3].map(tool_of).into(), ..Prompt::default() };
        let found = find(&prompt, &listed(), None, Some(ServerId(seat)));
        assert_eq!(Vec::from_iter(found.iter().map(|found| found.offered().name)), [name]);
        assert_eq!(without_seats(name), "mcp__proctor__add_numbers");
    }

    #[test]
    fn a_tool_that_is_only_mentioned_needs_a_bridge() {
        let prose = vec!["In /tmp/mcp-proctor-x:\n- \"mcp__proctor__add_numbers\": \"Adds two numbers.\"".to_owned()];
        let schema = Some(json!({"properties": {"name": {"type": "string"}, "arguments": {"type": "object"}}}));
        let mut prompt = Prompt { prose, ..Prompt::default() };
        prompt.tools.push(Declaration { schema: schema.clone(), ..declared("run_program", "") });
        assert!(find(&prompt, &listed(), None, None).is_empty());

        prompt.tools.push(Declaration { schema, ..declared("tool_call", "") });
        let calls: Vec<_> = find(&prompt, &listed(), None, None)
            .iter()
            .map(|found| found.call(ServerId::MAIN, json!({"a": 1})))
            .collect();
        let arguments = json!({"name": "mcp__proctor__add_numbers", "arguments": {"a": 1}});
        assert_eq!(calls, [Call { namespace: None, name: "tool_call".to_owned(), arguments }]);
    }
}
