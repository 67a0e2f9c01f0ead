//! Other traffic, headers and variables change nothing, even if their values are words of the conversation itself.

use std::collections::BTreeSet;

use fastrand::Rng;
use rstest::rstest;
use serde_json::{Value, json};

use super::{assert_transcripts_agree, files_below, judgements, seeds};
use crate::{
    support::{PROGRAM, Sandbox},
    without_adapter::{LEGACY, check::har::*, client::Client},
};

const NAMES: [&str; 8] = ["state", "code", "cacheKey", "token", "X-Project-Key", "X-Api-Key", "Cookie", "password"];

/// The words and the whole strings of `text`, apart from the credentials that rules follow.
fn words_of(text: &str) -> Vec<String> {
    let strings = text.split(['"', '\\', '&', '=', '?', ' ', '\n']);
    let words = strings.clone().chain(strings.flat_map(|string| string.split(['/', ':', '.'])));
    let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./:".contains(&byte));
    let words = words.filter(is_plain).filter(|word| word.len() >= 6 && !word.contains("SECRET"));
    BTreeSet::from_iter(words).into_iter().map(String::from).collect()
}

fn pick<'a>(random: &mut Rng, choices: &'a [impl AsRef<str>]) -> &'a str {
    choices[random.usize(..choices.len())].as_ref()
}

fn variables(random: &mut Rng, words: &[String]) -> Vec<(String, String)> {
    let ending = |random: &mut Rng| pick(random, &["KEY", "API_KEY", "TOKEN", "PASSWORD"]);
    let mut variables = Vec::new();
    for (number, word) in words.iter().enumerate() {
        if random.bool() {
            variables.push((format!("OTHER{number}_{}", ending(random)), word.clone()));
        }
    }
    variables
}

/// A request of another site's: a page, an API that wants a login, or a step of that login.
fn other_traffic(random: &mut Rng, words: &[String]) -> Value {
    let site = pick(random, &["https://shop.example", "https://sso.example", "http://localhost:3000"]);
    let (name, word) = (pick(random, &NAMES), pick(random, words));
    let sent = json!({name: word, "authorization": format!("Bearer {word}")});
    let (method, target, body) = match random.u8(..6) {
        0 => ("GET", format!("/{word}?{name}={word}"), String::new()),
        1 => ("GET", format!("/authorize?response_type=code&client_id={word}&state={word}"), String::new()),
        2 => ("POST", "/token".to_owned(), format!("grant_type=refresh_token&refresh_token={word}")),
        3 => ("POST", "/register".to_owned(), json!({"redirect_uris": [word]}).to_string()),
        4 => ("POST", "/rpc".to_owned(), json!({"jsonrpc": "2.0", "id": 1, "method": "eth_call"}).to_string()),
        _ => ("GET", "/.well-known/openid-configuration".to_owned(), String::new()),
    };
    let received = json!({"www-authenticate": "Bearer", "location": format!("{site}/back?code={word}&state={word}")});
    let answer = json!({"access_token": word, "issuer": site, "token_endpoint": format!("{ISSUER}/token")});
    entry((method, &format!("{site}{target}"), sent, &body), ([200, 302, 401][random.usize(..3)], received, answer))
}

#[rstest]
#[case::correct(None, 0)]
#[case::cancels_initialize(Some(json!({"method": "notifications/cancelled", "params": {"requestId": 0}})), 1)]
fn a_recording_keeps_its_verdicts(#[case] fault: Option<Value>, #[case] status: i32) {
    let mut recording = session(1);
    recording.extend(fault.map(|message| post(1, message, Value::Null)));
    let recording = with_session_id(recording, "SECRET-session");
    let words = words_of(&file(&recording));
    let sandbox = Sandbox::new();
    sandbox.write("plain.har", file(&recording));
    let plain = sandbox.run("check plain.har --json result.json");
    plain.expect(status, "");
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let mut entries = recording.clone();
        for entry in &mut entries {
            add_header(entry, ["request", "response"][random.usize(..2)], pick(random, &NAMES), pick(random, &words));
        }
        for _ in 0..30 {
            entries.insert(random.usize(..=entries.len()), other_traffic(random, &words));
        }
        sandbox.write("busy.har", file(&entries));
        let busy = sandbox.finish(sandbox.command("check busy.har --json result.json").envs(variables(random, &words)));
        assert_eq!(judgements(&busy.json), judgements(&plain.json), "seed {seed}:\n{}", busy.output());
        let report = busy.json.to_string();
        assert!(["shop.example", "sso.example", ":3000"].iter().all(|site| !report.contains(site)), "seed {seed}");
    }
}

#[test]
fn a_run_keeps_its_snapshots_and_its_transcripts_keep_its_verdicts() {
    let sandbox = Sandbox::new();
    let cases = "--case roots/list-names --case elicitation/form --case http/standard-headers --case auth/code-flow";
    // A probe leaves a transcript even if it was not asked for.
    let cases = format!("{cases} --case lifecycle/connect --case roots/list-one");
    let run = format!("run --reference=bare-path {cases} --revision {LEGACY} --revision 2026-07-28 --transport http");
    let run = format!("{run} --snapshots snapshots --transcripts out/saved --json result.json");
    let plain = sandbox.run(&format!("{run} --update"));
    let snapshots = files_below(&sandbox.path("snapshots"));
    let text: String = snapshots.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let words = words_of(&text);
    assert!(text.contains("<workspace>") && words.contains(&"add_numbers".to_owned()), "{text}");
    for seed in seeds(2) {
        let mut command = sandbox.command(&run);
        command.envs(variables(&mut Rng::with_seed(seed), &words)).env("STORAGE_KEY", "workspace");
        let busy = sandbox.finish(&mut command);
        assert!(busy.json["mismatches"].is_null(), "seed {seed}:\n{}", busy.output());
        assert_eq!(judgements(&busy.json), judgements(&plain.json), "seed {seed}");
        assert_transcripts_agree(&sandbox, &plain.json);
    }
}

#[test]
fn a_launched_client_may_work_in_a_directory_that_is_named_like_a_key() {
    let sandbox = Sandbox::new();
    let directory = sandbox.path("").canonicalize().unwrap().join("project2024x");
    std::fs::create_dir(&directory).unwrap();
    let root = json!({"uri": format!("file://{}", directory.display()), "name": "project2024x"});
    let connect = json!({"server": {"transport": "http", "url": "{url}"}, "roots": [root]}).to_string();
    let run = |option: &str, key: &str| {
        let case = format!("--case roots/list-one --revision {LEGACY}");
        let mut command = sandbox.command(&format!("run {case} --snapshots snapshots {option} --launch --"));
        command.args([PROGRAM, "reference-host", &connect]).current_dir(&directory).env("PROJECT_KEY", key);
        sandbox.finish(&mut command).expect(0, "1 pass");
    };
    run("--update", "");
    run("", "project2024x");
    assert!(sandbox.read("project2024x/snapshots/roots/list-one.snap").contains("file:///<cwd>"));
}

#[test]
fn a_root_may_be_named_like_a_key() {
    let sandbox = Sandbox::new();
    let mut serve =
        sandbox.command("serve --allow-root /home/me/my-project --transcripts out/saved --json result.json");
    let mut client = Client::stdio(serve.env("PROJECT_KEY", "my-project").env("A_TOKEN", "initialize"), LEGACY);
    client.roots = vec!["file:///home/me/my-project".to_owned()];
    assert!(client.connect());
    client.call("run_checks");
    assert_eq!(client.close(), Some(0));
    let live: Value = serde_json::from_str(&sandbox.read("result.json")).unwrap();
    assert!(live.to_string().contains(r#""uri":"file:///home/me/my-project""#));
    assert_transcripts_agree(&sandbox, &live);
}

#[test]
fn a_header_may_hold_the_name_of_a_root() {
    let mut entries =
        replaced(&session(1), r#"\"capabilities\":{},\"clientInfo"#, r#"\"capabilities\":{\"roots\":{}},\"clientInfo"#);
    let mut listing =
        post(1, json!({"id": 9, "result": {"roots": [{"uri": "file:///home/me/my-project"}]}}), Value::Null);
    listing["response"] = json!({"status": 202, "headers": []});
    entries.push(listing);
    entries.iter_mut().for_each(|entry| add_header(entry, "request", "X-Project-Key", "my-project"));
    assert_eq!(check(entries).expect(0, "file:///home/me/my-project").verdicts(), ["pass"].into());
}
