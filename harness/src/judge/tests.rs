mod traffic;

use std::rc::Rc;

use rstest::rstest;
use serde_json::{Value, json};

use super::Judge;
use crate::{
    conversation::{CANCELLED_REQUESTS, CLOSED_CONNECTIONS, OPEN_CONNECTIONS, OPEN_REQUESTS},
    outcome::{HttpPart, Run, Severity, Verdict},
    protocol::{
        Revision::{self, *},
        Side::{self, Client, Server},
        Transport,
        schema::Schemas,
    },
    transcript::{Begin, Entry, Event, Frame, Heading, HttpRequest, LinkChange, Mode, Peers, What},
};

/// Writes a transcript straight into a judge.
struct Recording {
    judge: Judge,
    session: usize,
    ms: u64,
}

impl Recording {
    fn new(mode: Mode, transport: Transport) -> Recording {
        let mut begin = Begin::new(mode, Heading::new("own/case", "A case"), transport, &[]);
        begin.revision = Some(V2025_11_25);
        Recording::of(begin)
    }

    fn of(begin: Begin) -> Recording {
        Recording { judge: Judge::new(Rc::new(Schemas::embedded()), begin, None), session: 0, ms: 0 }
    }

    /// On stdio, past the handshake of a client with roots.
    fn connected(mode: Mode) -> Recording {
        let mut recording = Recording::new(mode, Transport::Stdio);
        recording.handshake(V2025_11_25);
        recording
    }

    fn add(&mut self, what: What) {
        self.judge.observe(&Entry { ms: Some(self.ms), peers: Peers::MAIN, what }, 0);
    }

    fn frame(&self, from: Side, mut message: Value) -> Frame {
        message["jsonrpc"] = "2.0".into();
        Frame { session: self.session, ..Frame::new(from, message.to_string().into_bytes()) }
    }

    fn send(&mut self, from: Side, message: Value) {
        self.add(What::Frame(self.frame(from, message)));
    }

    fn handshake(&mut self, agreed: Revision) {
        self.send(Client, initialize());
        let result = json!({"protocolVersion": agreed, "capabilities": {"tools": {}}, "serverInfo": info()});
        self.send(Server, json!({"id": 0, "result": result}));
        self.send(Client, json!({"method": "notifications/initialized"}));
    }

    fn call(&mut self, id: usize, token: usize) {
        let params = json!({"name": "tool", "_meta": {"progressToken": token}});
        self.send(Client, json!({"id": id, "method": "tools/call", "params": params}));
    }

    fn cancel(&mut self, id: usize) {
        self.send(Client, json!({"method": "notifications/cancelled", "params": {"requestId": id}}));
    }

    fn list_roots(&mut self, id: usize, uri: &str) {
        self.send(Server, json!({"id": id, "method": "roots/list"}));
        self.send(Client, json!({"id": id, "result": {"roots": [{"uri": uri}]}}));
    }

    /// The only run so far.
    fn run(&self) -> Run {
        let [run] = self.judge.verdicts().runs.try_into().unwrap();
        run
    }

    fn end(mut self) -> Run {
        self.add(What::Event(Event::End {}));
        self.run()
    }
}

fn info() -> Value {
    json!({"name": "test", "version": "1"})
}

fn initialize() -> Value {
    let params = json!({"protocolVersion": V2025_11_25, "capabilities": {"roots": {}}, "clientInfo": info()});
    json!({"id": 0, "method": "initialize", "params": params})
}

fn broken(run: &Run) -> Vec<&str> {
    run.findings.iter().map(|finding| finding.rule.as_str()).collect()
}

fn has_kept(run: &Run, rule: &str) -> bool {
    run.kept.iter().any(|kept| kept == rule)
}

#[rstest]
fn a_run_whose_server_agrees_to_an_older_revision_is_still_one_run(
    #[values(Mode::Driven, Mode::Launched)] mode: Mode,
    #[values((V2025_03_26, Severity::Warn), (V2025_06_18, Severity::Fail))] agreed: (Revision, Severity),
) {
    let (revision, level) = agreed;
    let mut recording = Recording::new(mode, Transport::Stdio);
    recording.handshake(revision);
    recording.send(Client, json!({"method": "notifications/roots/list_changed"}));
    let run = recording.end();
    assert_eq!(run.revision, V2025_11_25);
    assert_eq!(broken(&run), ["roots/list-changed-needs-flag"]);
    assert_eq!(run.findings[0].verdict, level);
    assert!(run.findings[0].link.contains(revision.as_str()));
}

#[test]
fn a_rule_is_kept_only_once_its_situation_has_arisen() {
    let rules = ["roots/uri-is-file", "roots/result-shape", "jsonrpc/answers-every-request"];
    let mut recording = Recording::connected(Mode::Tapped);
    assert!(!rules.iter().any(|rule| has_kept(&recording.run(), rule)));
    recording.list_roots(1, "file:///app");
    let run = recording.end();
    assert!(rules.iter().all(|rule| has_kept(&run, rule)), "{:?}", run.kept);
    assert!(!has_kept(&run, "roots/name-is-string") && !has_kept(&run, "ping/answers-promptly"));
    assert!(run.kept.is_sorted());
}

#[test]
fn a_client_is_not_named_after_its_trial_connection() {
    let mut recording = Recording::new(Mode::Tapped, Transport::Stdio);
    let mut trial = initialize();
    trial["params"]["clientInfo"]["name"] = "trial".into();
    recording.send(Client, trial);
    recording.handshake(V2025_11_25);
    assert_eq!(recording.judge.verdicts().client.unwrap().name, "test");
}

#[test]
fn a_rule_that_was_also_broken_is_not_kept() {
    let mut recording = Recording::connected(Mode::Tapped);
    recording.list_roots(1, "file:///app");
    recording.list_roots(2, "/app");
    let run = recording.end();
    assert_eq!(broken(&run), ["roots/uri-is-file"]);
    assert!(!has_kept(&run, "roots/uri-is-file"));
}

#[test]
fn a_step_keeps_its_rule_unless_the_run_is_not_applicable() {
    let mut recording = Recording::connected(Mode::Driven);
    for rule in ["stdio/reads-by-line", "own/rule", "http/handles-json-reply"] {
        recording.judge.keep_rule(Peers::MAIN, rule);
    }
    let run = recording.run();
    assert!(has_kept(&run, "stdio/reads-by-line") && has_kept(&run, "own/rule"));
    assert!(!has_kept(&run, "http/handles-json-reply"));
    recording.judge.stop(Peers::MAIN, Verdict::NotApplicable, "it lacks the feature".to_owned());
    assert!(recording.end().kept.is_empty());
}

#[test]
fn a_finding_about_a_header_names_it() {
    let mut recording = Recording::new(Mode::Driven, Transport::Http);
    let mut head = HttpRequest::new("POST", "/mcp");
    head.headers.insert("content-type".to_owned(), "application/json".to_owned());
    recording.add(What::Frame(Frame { http: Some(head), ..recording.frame(Client, initialize()) }));
    let run = recording.end();
    assert_eq!(broken(&run), ["http/post-accepts-both"]);
    assert_eq!(run.findings[0].http, Some(HttpPart::Header("accept".to_owned())));
}

#[rstest]
#[case::still_followed(CANCELLED_REQUESTS, true)]
#[case::let_go(CANCELLED_REQUESTS + 1, false)]
fn cancelled_calls_are_let_go(#[case] calls: usize, #[case] is_open: bool) {
    let mut recording = Recording::connected(Mode::Tapped);
    for id in 1..=calls {
        recording.call(id, id);
        recording.cancel(id);
    }
    // Only the answer to a call that is still followed is noticed.
    recording.send(Server, json!({"id": 1, "result": {"content": []}}));
    recording.ms = 5000;
    recording.cancel(1);
    assert_eq!(broken(&recording.end()).contains(&"cancellation/only-in-flight"), is_open);
}

#[test]
fn the_answer_to_a_request_that_was_let_go_is_no_fault() {
    let mut recording = Recording::connected(Mode::Tapped);
    for id in 0..=OPEN_REQUESTS {
        recording.send(Server, json!({"id": id, "method": "ping"}));
    }
    assert_eq!(recording.judge.overdue(1).len(), OPEN_REQUESTS);
    for id in 0..=OPEN_REQUESTS {
        recording.send(Client, json!({"id": id, "result": {}}));
    }
    assert_eq!(recording.end().findings, []);
}

#[rstest]
fn a_request_is_overdue_only_once(#[values(false, true)] is_garbled: bool) {
    let mut recording = Recording::connected(Mode::Tapped);
    recording.send(Server, json!({"id": 1, "method": "ping"}));
    if is_garbled {
        recording.add(What::Frame(Frame::new(Client, b"{".to_vec())));
    }
    assert_eq!(recording.judge.overdue(0), []);
    let [event] = recording.judge.overdue(1).try_into().unwrap();
    recording.add(What::Event(event));
    assert_eq!(recording.judge.overdue(1), []);
    assert_eq!(broken(&recording.run()).contains(&"ping/answers-promptly"), !is_garbled);
}

#[rstest]
#[case::closed(CLOSED_CONNECTIONS, true)]
#[case::open(OPEN_CONNECTIONS, false)]
fn a_connection_that_was_let_go_gives_no_false_alarm_and_no_pass(#[case] limit: usize, #[case] closes: bool) {
    let mut recording = Recording::new(Mode::Served, Transport::Stdio);
    for session in 0..=limit {
        recording.session = session;
        recording.handshake(V2025_11_25);
        if closes {
            recording.add(What::Event(Event::Link { link: 0, session, change: LinkChange::Closed }));
        }
    }
    recording.call(1, 1);
    assert_eq!(recording.run().verdict, Verdict::Pass);
    recording.session = 0;
    recording.call(1, 1);
    assert_eq!(recording.end().verdict, Verdict::NotObserved);
}
