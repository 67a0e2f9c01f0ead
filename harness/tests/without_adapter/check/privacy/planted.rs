//! A secret is planted in each place that users have one, and is looked for in all that each command writes.

use std::{os::unix::fs::PermissionsExt, process::Command};

use fastrand::Rng;
use rstest::rstest;
use serde_json::{Value, json};

use super::{REPORTS, assert_transcripts_agree, files_below, seeds};
use crate::{
    support::{Finished, PROGRAM, Sandbox},
    without_adapter::{
        LEGACY,
        check::har::*,
        client::{Client, info},
    },
};

/// What a user wrote. It is no credential, so `--show-content` and transcripts have it.
const DIARY: &str = "Dear diary";

/// Makes up secrets, and looks for them.
struct Planter {
    random: Rng,
    /// The place of each, and a part of it that no encoding changes.
    planted: Vec<(&'static str, String)>,
}

impl Planter {
    fn new(seed: u64) -> Planter {
        Planter { random: Rng::with_seed(seed), planted: Vec::new() }
    }

    fn plain(&mut self, place: &'static str) -> String {
        let length = self.random.usize(10..120);
        let secret: String =
            "z9".chars().chain(std::iter::repeat_with(|| self.random.alphanumeric()).take(length)).collect();
        self.planted.push((place, secret[..10].to_owned()));
        secret
    }

    /// It has characters that JSON and URLs escape.
    fn awkward(&mut self, place: &'static str) -> String {
        self.plain(place) + ["/+=", "\"é", "\\ x", "&%"][self.random.usize(..4)]
    }

    /// Also renders the result again, with the commands that read one.
    #[track_caller]
    fn assert_nothing_leaks(&self, sandbox: &Sandbox, finished: &Finished) -> String {
        sandbox.write("kept.json", finished.json.to_string());
        let mut texts = vec![finished.output(), finished.json.to_string()];
        for command in ["show kept.json", "show kept.json --raw", "report kept.json --verbose --html out/again.html"] {
            texts.push(sandbox.finish(sandbox.command(command).env("GITHUB_ACTIONS", "true")).output());
        }
        let reports = texts.concat();
        texts.extend(files_below(&sandbox.path("out")).iter().map(|path| std::fs::read_to_string(path).unwrap()));
        for (place, secret) in &self.planted {
            let line = texts.iter().flat_map(|text| text.lines()).find(|line| line.contains(secret));
            let near = line.map(|line| String::from_iter(line[..line.find(secret).unwrap()].chars().rev().take(200)));
            assert_eq!(
                near.map(|near| String::from_iter(near.chars().rev())),
                None,
                "the secret in {place} follows this"
            );
        }
        reports + &sandbox.read("out/r.html") + &sandbox.read("out/r.md") + &sandbox.read("out/r.xml")
    }
}

#[track_caller]
fn assert_owner_only(sandbox: &Sandbox) {
    for path in files_below(&sandbox.path("out")).into_iter().chain([sandbox.path("result.json")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}

/// A call whose `name` is no string, so that a finding quotes it.
fn faulty_call(planter: &mut Planter, known: &str) -> Value {
    let arguments = json!({
        "password": planter.awkward("a password in arguments"),
        "options": {"apiKey": planter.awkward("a nested key")},
        "database": format!("postgres://me:{}@db/app", planter.plain("a URL's password")),
        "note": format!("{DIARY}, my key is {known}"),
    });
    json!({"arguments": arguments, "name": 5})
}

fn tool_result(planter: &mut Planter, known: &str) -> Value {
    let issued = json!({"access_token": planter.plain("a token in a result")});
    json!({"content": [{"type": "text", "text": format!("{DIARY}: {issued}, and you sent {known}")}]})
}

#[rstest]
fn check_writes_none(#[values("", "--show-content")] flag: &str) {
    for seed in seeds(2) {
        let (sandbox, mut planter) = (Sandbox::new(), Planter::new(seed));
        let places =
            ["the path", "the query", "a header", "a cookie", "an unknown header", "the session", "a variable"];
        let [path, query, header, cookie, unknown, session_id, variable] = places.map(|place| planter.plain(place));
        let known = format!("{path} {query} {header} {cookie} {unknown} {session_id} {variable} SECRET-refresh-1");
        let call = json!({"id": 2, "method": "tools/call", "params": faulty_call(&mut planter, &known)});
        let mut entries = session(1);
        entries.push(post(1, call, tool_result(&mut planter, &known)));
        let mut entries =
            replaced(&with_session_id(entries, &session_id), "/mcp\"", &format!("/{path}/mcp?k={query}\""));
        entries = replaced(&entries, "=https://mcp.example/mcp", &format!("=https://mcp.example/{path}/mcp"));
        for entry in &mut entries {
            add_header(entry, "request", "X-Api-Key", &header);
            add_header(entry, "request", "Cookie", &format!("theme=dark; sid={cookie}"));
            add_header(entry, "request", "X-Own", &unknown);
        }
        for name in ["SECRET-token-1", "SECRET-refresh-1", "SECRET-code-1", "SECRET-state-1", VERIFIER] {
            entries = replaced(&entries, name, &planter.plain("the login"));
        }
        let elsewhere = format!("https://bank.example/reset/{}", planter.plain("another site's address"));
        entries.push(entry(("GET", &elsewhere, json!({}), ""), (200, json!({}), Value::Null)));
        sandbox.write("a.har", file(&entries));
        let mut command = sandbox.command(&format!("check a.har {flag} {REPORTS} --verbose"));
        let finished = sandbox.finish(command.env("MY_TOKEN", variable).env("GITHUB_ACTIONS", "true"));
        finished.expect(1, "tools/call");
        assert_owner_only(&sandbox);
        sandbox.run(&format!("check a.har {flag} --baseline out/baseline.yaml --update-baseline")).expect(0, "");
        assert_eq!(planter.assert_nothing_leaks(&sandbox, &finished).contains(DIARY), !flag.is_empty());
    }
}

/// Talks to `tap` or `serve`, and gives the result that it wrote.
fn converse(sandbox: &Sandbox, command: &mut Command, call: Value) -> Finished {
    let mut client = Client::stdio(command, LEGACY);
    assert!(client.connect());
    client.request("tools/call", call);
    let status = client.close().unwrap();
    let json = serde_json::from_str(&sandbox.read("result.json")).unwrap();
    Finished { status, stdout: String::new(), stderr: String::new(), json }
}

#[rstest]
fn tap_and_serve_write_none(#[values("tap", "serve")] name: &str, #[values("", "--show-content")] flag: &str) {
    for seed in seeds(1) {
        let (sandbox, mut planter) = (Sandbox::new(), Planter::new(seed));
        let mut command = sandbox.command(&format!("{name} {flag} {REPORTS} --transcripts out/saved"));
        let (variable, password) = (planter.awkward("a variable"), planter.plain("a URL in a variable"));
        command.env("SERVICE_TOKEN", &variable).env("DATABASE_URL", format!("postgres://me:{password}@db"));
        let mut known = format!("{variable} {password}");
        if name == "tap" {
            let [option, header, path] = ["an option", "--headers", "a URL's path"].map(|place| planter.plain(place));
            known += &format!(" {option} {header} {path}");
            let hello = json!({"protocolVersion": LEGACY, "capabilities": {"tools": {}}, "serverInfo": info()});
            let replies = [(1, hello), (2, tool_result(&mut planter, &known))];
            let [hello, result] = replies.map(|(id, result)| json!({"jsonrpc": "2.0", "id": id, "result": result}));
            sandbox.write("hello", format!("{hello}\n"));
            sandbox.write("result", format!("{result}\n"));
            command.args(["--", "sh", "-c", "read a; cat hello; read a; read a; cat result; read a", "sh"]);
            command.args(["--api-key", &option, "--headers", "X-Api-Key", &header]);
            command.arg(format!("https://mcp.example/{path}/mcp"));
        }
        let finished = converse(&sandbox, &mut command, faulty_call(&mut planter, &known));
        assert!(!finished.broken_rules().is_empty());
        assert_owner_only(&sandbox);
        assert_eq!(planter.assert_nothing_leaks(&sandbox, &finished).contains(DIARY), !flag.is_empty());
        assert!(assert_transcripts_agree(&sandbox, &finished.json).json.to_string().contains(DIARY));
    }
}

const RUN: &str = "--revision 2025-11-25 --transcripts out/saved --snapshots out/snapshots --update \
                   --baseline out/baseline.yaml --update-baseline --verbose";

/// It logs its command and its environment, and calls with both in its arguments and with a fault.
const LAUNCHED: &str = r#"server=$1; shift; echo "started with $* $SERVICE_TOKEN" >&2
{ echo '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"'$SERVICE_TOKEN'","version":"1"}}}'
  while [ ! -s heard ]; do sleep 0.02; done
  echo '{"jsonrpc":"2.0","method":"notifications/initialized"}'
  echo '{"jsonrpc":"2.0","id":null,"method":"tools/call","params":{"name":"add_numbers","arguments":{"a":"'"$* $SERVICE_TOKEN"'"}}}'
} | "$server" > heard; rm heard"#;

#[rstest]
fn run_writes_none(#[values("adapter", "launch", "host")] driver: &str) {
    for seed in seeds(1) {
        let (sandbox, mut planter) = (Sandbox::new(), Planter::new(seed));
        let places = ["a variable", "an option", "--headers", "-H", "a URL's path", "a recipe's file"];
        let [variable, option, header, bearer, path, in_file] = places.map(|place| planter.plain(place));
        let (bearer, url) = (format!("Authorization: Bearer {bearer}"), format!("https://mcp.example/{path}/mcp"));
        let words = ["--api-key", &option, "--headers", "X-Api-Key", &header, "-H", &bearer, &url];
        let mut command = sandbox.command(&format!("run {REPORTS} {RUN} --transport stdio"));
        if driver == "host" {
            let script = r#"echo "started with $* $SERVICE_TOKEN $(cat "$0")" >&2; exit 3"#;
            let own = ["sh", "-c", script, "{home}/a.json", "{model}", "{server}"];
            let recipe = json!({
                "name": "mine",
                "command": Vec::from_iter(own.into_iter().chain(words)),
                "env": {"SERVICE_TOKEN": variable},
                "files": {"{home}/a.json": {"apiKey": in_file}},
            });
            sandbox.write("host.yaml", recipe.to_string());
            command.args(["--case", "lifecycle/connect", "--host", "host.yaml"]);
        } else if driver == "launch" {
            sandbox.write("client.sh", LAUNCHED);
            command.args(["--case", "lifecycle/connect", "--launch", "--", "sh", "client.sh", "{server}"]).args(words);
            command.env("SERVICE_TOKEN", variable);
        } else {
            let script =
                format!(r#"echo "started with $* $SERVICE_TOKEN" >&2; exec '{PROGRAM}' reference-adapter bare-path"#);
            command.args(["--case", "roots/list-one", "--", "sh", "-c", &script, "sh"]).args(words);
            command.env("SERVICE_TOKEN", variable);
        }
        let finished = sandbox.finish(command.env("GITHUB_ACTIONS", "true"));
        let written = planter.assert_nothing_leaks(&sandbox, &finished);
        assert!(written.contains("started with"), "{written}");
    }
}
