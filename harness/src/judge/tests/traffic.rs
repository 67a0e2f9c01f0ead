//! What is judged from the traffic alone, where no adapter says what the application did.

use super::*;
use crate::{
    protocol::message::{CAPABILITIES_KEY, CLIENT_INFO_KEY, VERSION_KEY},
    transcript::{Exit, Headers},
};

impl Recording {
    fn log() -> Recording {
        Recording::of(Begin::new(Mode::Recorded, Heading::new("own/log", "A log"), Transport::Stdio, &[]))
    }

    /// Over HTTP, past a handshake that gave a session id.
    fn in_session(mode: Mode) -> Recording {
        let mut recording = Recording::new(mode, Transport::Http);
        recording.respond(0, 200, session_id());
        recording.handshake(V2025_11_25);
        recording
    }

    fn request(&mut self, link: u64, method: &str, mut headers: Headers) {
        headers.insert("mcp-protocol-version".to_owned(), V2025_11_25.to_string());
        headers.insert("accept".to_owned(), "text/event-stream".to_owned());
        let request = HttpRequest { headers, ..HttpRequest::new(method, "/mcp") };
        self.add(What::Event(Event::HttpRequest { link, session: 0, request, background: method == "GET" }));
    }

    fn respond(&mut self, link: u64, status: u16, headers: Headers) {
        self.add(What::Event(Event::HttpResponse { link, session: 0, status, headers, session_id: None }));
    }

    fn change(&mut self, change: LinkChange) {
        self.add(What::Event(Event::Link { link: 0, session: 0, change }));
    }

    fn exit(&mut self, code: i32) {
        self.add(What::Event(Event::Exited(Exit { code: Some(code), how: format!("exited with status {code}") })));
    }

    fn answer(&mut self, id: usize) {
        self.send(Server, json!({"id": id, "result": {"content": []}}));
    }

    fn modern_request(&mut self, id: &str, method: &str) {
        let meta = json!({VERSION_KEY: V2026_07_28, CAPABILITIES_KEY: {}, CLIENT_INFO_KEY: info()});
        self.send(Client, json!({"id": id, "method": method, "params": {"_meta": meta}}));
    }

    /// How heavily it broke this rule.
    fn weight(self, rule: &str) -> Option<Severity> {
        self.end().findings.iter().filter(|finding| finding.rule == rule).map(|finding| finding.verdict).max()
    }
}

/// Without `has_second`, nothing shows that it has given the first handshake up.
#[rstest]
#[case(true, None)]
#[case(false, Some(Severity::Fail))]
fn a_proxy_may_begin_a_handshake_before_it_has_ended_another(
    #[case] has_second: bool,
    #[case] expected: Option<Severity>,
) {
    let begin = Begin::new(Mode::Driven, Heading::new("own/proxy", "A proxy"), Transport::Stdio, &[]);
    let mut recording = Recording::of(Begin { proxy: true, revision: Some(V2025_11_25), ..begin });
    let server = json!({"transport": "stdio", "command": "server", "args": []});
    let connect = json!({"op": "connect", "revision": V2025_11_25, "server": server, "listChanged": false});
    recording.add(What::Event(Event::Command { id: 1, command: serde_json::from_value(connect).unwrap() }));
    recording.add(What::Event(Event::Reply { id: 1, outcome: crate::transcript::adapter::Outcome::Ok(json!({})) }));
    let params = json!({"protocolVersion": V2025_11_25, "capabilities": {}, "clientInfo": info()});
    let result = json!({"protocolVersion": V2025_11_25, "capabilities": {"tools": {}}, "serverInfo": info()});
    recording.send(Client, json!({"id": "first", "method": "initialize", "params": params}));
    recording.send(Server, json!({"id": "first", "result": result}));
    if has_second {
        recording.handshake(V2025_11_25);
    }
    recording.send(Client, json!({"id": "list", "method": "tools/list"}));
    assert_eq!(recording.weight("lifecycle/sends-initialized"), expected);
}

fn session_id() -> Headers {
    [("mcp-session-id".to_owned(), "one".to_owned())].into()
}

#[rstest]
#[case::never_closed(None, Some(Severity::Warn))]
#[case::closed_much_later(Some(500), Some(Severity::Warn))]
#[case::overtaken(Some(5), None)]
fn a_signal_before_the_end_of_stdin(
    #[values(Mode::Launched, Mode::Tapped)] mode: Mode,
    #[case] closed_at: Option<u64>,
    #[case] expected: Option<Severity>,
) {
    let mut recording = Recording::connected(mode);
    recording.change(LinkChange::Signalled);
    if let Some(ms) = closed_at {
        recording.ms = ms;
        recording.change(LinkChange::InputClosed);
    }
    if mode == Mode::Launched {
        recording.exit(0);
    }
    assert_eq!(recording.weight("stdio/shutdown-closes-stdin-first"), expected);
}

#[rstest]
fn a_signal_that_may_be_the_harness_s_is_not_the_client_s(#[values(false, true)] has_exited: bool) {
    let mut recording = Recording::connected(Mode::Launched);
    if has_exited {
        recording.exit(0);
    }
    recording.change(LinkChange::Signalled);
    assert_eq!(recording.weight("stdio/shutdown-closes-stdin-first"), None);
}

#[rstest]
#[case::forgotten(Some(0), false, Some(Severity::Warn))]
#[case::arrives_after_the_exit(Some(0), true, None)]
#[case::failed(Some(1), false, None)]
#[case::still_running(None, false, None)]
fn a_delete_at_exit(#[case] code: Option<i32>, #[case] deletes: bool, #[case] expected: Option<Severity>) {
    let mut recording = Recording::in_session(Mode::Launched);
    if let Some(code) = code {
        recording.exit(code);
    }
    if deletes {
        recording.request(1, "DELETE", session_id());
    }
    assert_eq!(recording.weight("http/delete-ends-session"), expected);
}

#[rstest]
#[case::with_the_id(session_id(), None)]
#[case::without_it(Headers::new(), Some(Severity::Fail))]
fn only_a_404_to_the_session_id_ends_the_session(#[case] headers: Headers, #[case] expected: Option<Severity>) {
    let mut recording = Recording::in_session(Mode::Served);
    recording.request(1, "GET", headers);
    recording.respond(1, 404, Headers::new());
    recording.request(2, "DELETE", Headers::new());
    assert_eq!(recording.weight("http/echoes-session-id"), expected);
}

#[rstest]
#[case::crossing(0, 5, 1, None)]
#[case::crossing_again(0, 5, 3, None)]
#[case::soon_after_a_slow_answer(900, 40, 1, Some(Severity::Note))]
#[case::soon_after_a_prompt_answer(0, 40, 1, Some(Severity::Warn))]
#[case::soon_but_again(900, 40, 2, Some(Severity::Fail))]
#[case::long_after(900, 1000, 1, Some(Severity::Fail))]
fn a_cancellation_after_the_answer(
    #[values(Mode::Launched, Mode::Tapped)] mode: Mode,
    #[case] answer_ms: u64,
    #[case] cancel_ms: u64,
    #[case] calls: usize,
    #[case] expected: Option<Severity>,
) {
    let mut recording = Recording::connected(mode);
    for id in 1..=calls {
        recording.call(id, id);
        recording.ms += answer_ms;
        recording.answer(id);
        recording.ms += cancel_ms;
        recording.cancel(id);
    }
    assert_eq!(recording.weight("cancellation/only-in-flight"), expected);
}

#[rstest]
#[case::initialized(json!({"method": "notifications/initialized"}), Some(Severity::Fail))]
#[case::unknown(json!({"method": "notifications/hello"}), Some(Severity::Fail))]
#[case::stray_cancellation(json!({"method": "notifications/cancelled", "params": {"requestId": 9}}), Some(Severity::Fail))]
#[case::probe_given_up(json!({"method": "notifications/cancelled", "params": {"requestId": "probe"}}), None)]
fn a_notification_between_a_refused_probe_and_initialize(
    #[values(Recording::log(), Recording::new(Mode::Launched, Transport::Stdio))] mut recording: Recording,
    #[case] notification: Value,
    #[case] expected: Option<Severity>,
) {
    recording.modern_request("probe", "server/discover");
    recording.send(Server, json!({"id": "probe", "error": {"code": -32601, "message": "no"}}));
    recording.send(Client, notification);
    recording.handshake(V2025_11_25);
    assert_eq!(recording.weight("lifecycle/initialize-first"), expected);
}

#[rstest]
#[case::cancelled_first(Transport::Stdio, Some(1), None)]
#[case::cancelled_too_late(Transport::Stdio, Some(2), Some(Severity::Fail))]
#[case::cancellation_overtaken(Transport::Http, Some(2), None)]
#[case::never_cancelled(Transport::Http, None, Some(Severity::Fail))]
fn a_progress_token_is_free_once_its_call_is_cancelled(
    #[case] transport: Transport,
    #[case] cancels_after: Option<usize>,
    #[case] expected: Option<Severity>,
) {
    let mut recording = Recording::new(Mode::Tapped, transport);
    recording.handshake(V2025_11_25);
    for id in [1, 2] {
        recording.call(id, 7);
        if cancels_after == Some(id) {
            recording.cancel(1);
        }
    }
    recording.answer(1);
    recording.answer(2);
    assert_eq!(recording.weight("progress/token-unique"), expected);
}

#[rstest]
#[case::task(json!({"task": {"taskId": "one", "status": "working"}}), None)]
#[case::finished(json!({}), Some(Severity::Fail))]
fn progress_goes_on_after_a_request_became_a_task(#[case] result: Value, #[case] expected: Option<Severity>) {
    let mut recording = Recording::connected(Mode::Tapped);
    let params = json!({"messages": [], "maxTokens": 1, "task": {}, "_meta": {"progressToken": 7}});
    recording.send(Server, json!({"id": 1, "method": "sampling/createMessage", "params": params}));
    recording.send(Client, json!({"id": 1, "result": result}));
    recording.send(Client, json!({"method": "notifications/progress", "params": {"progressToken": 7, "progress": 1}}));
    assert_eq!(recording.weight("progress/stops-on-completion"), expected);
}

#[test]
fn a_client_without_roots_is_not_also_blamed_for_leaving_out_the_workspace() {
    let begin = Begin::new(Mode::Launched, Heading::new("own/case", "A case"), Transport::Stdio, &[]);
    let mut recording = Recording::of(Begin { workspace: Some("/work".to_owned()), ..begin });
    let mut request = initialize();
    request["params"]["capabilities"] = json!({});
    recording.send(Client, request);
    let result = json!({"protocolVersion": V2025_11_25, "capabilities": {}, "serverInfo": info()});
    recording.send(Server, json!({"id": 0, "result": result}));
    recording.send(Client, json!({"method": "notifications/initialized"}));
    recording.send(Server, json!({"id": 1, "method": "roots/list"}));
    recording.send(Client, json!({"id": 1, "result": {"roots": []}}));
    assert_eq!(broken(&recording.end()), ["roots/unsupported-is-32601"]);
}

#[rstest]
#[case::fallen_back(V2025_11_25, None)]
#[case::still_modern(V2026_07_28, Some(Severity::Warn))]
fn a_get_after_a_modern_probe(#[case] named: Revision, #[case] expected: Option<Severity>) {
    let mut recording = Recording::of(Begin::new(Mode::Served, Heading::new("own/case", "A"), Transport::Http, &[]));
    recording.modern_request("list", "tools/list");
    let result = json!({"resultType": "complete", "tools": [], "ttlMs": 0, "cacheScope": "private"});
    recording.send(Server, json!({"id": "list", "result": result}));
    let mut request = HttpRequest::new("GET", "/mcp");
    request.add_header("mcp-protocol-version", named.as_str());
    recording.add(What::Event(Event::HttpRequest { link: 1, session: 0, request, background: false }));
    assert_eq!(recording.weight("http/no-legacy-mechanisms"), expected);
}
