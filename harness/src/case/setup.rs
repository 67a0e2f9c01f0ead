//! What a case does differently from the control, in words, for its findings.
//!
//! The sentences name members and headers in backticks, and leave their values out. A report shows the values from the
//! conversation, where addresses are filled in and secrets are hidden.

use serde_json::{Map, Value};

use super::{Case, ClientSetup, Disruption, Verb};
use crate::{
    pattern::ABSENT,
    protocol::json,
    services::{
        mcp::{Answers, Habit, Reply, ServerSetup},
        oauth::{AuthSetup, Moves, NOWHERE, Refuses},
    },
    text::{count, shorten},
};

/// Names given in one sentence.
const NAMED: usize = 4;

/// Characters quoted of an HTTP body.
const BODY: usize = 160;

impl Case {
    pub(super) fn setup_in_words(&self) -> Vec<String> {
        if let Some(imitation) = self.imitation.as_ref().filter(|imitation| imitation.is_day) {
            let name = self.day.as_ref().and_then(|profile| profile.file.as_ref()).unwrap_or(&self.id);
            return vec![format!("the server plays {}; `mcp-proctor explain {name}` has its facts", imitation.of)];
        }
        let mut sentences = Vec::from_iter(self.imitation.iter().map(|it| format!("the server plays {}", it.of)));
        sentences.extend(of_server(&self.server));
        for (name, server) in &self.servers {
            sentences.push(format!("there is a further server, {name}"));
            sentences.extend(of_server(server).iter().map(|sentence| format!("[{name}] {sentence}")));
        }
        sentences.extend(self.auth.iter().flat_map(of_auth));
        sentences.extend(of_client(&self.client));
        for step in &self.steps {
            match &step.verb {
                Verb::Reply { reply, .. } => sentences.extend(of_reply(reply)),
                Verb::Disrupt(Disruption::AnswerGet(status)) => {
                    sentences.push(format!("the server goes over to answering each GET with {status} and no event"));
                }
                Verb::Disrupt(Disruption::ExpireTokens) => {
                    sentences.push("the access token expires in mid-session".to_owned())
                }
                _ => {}
            }
        }
        sentences.dedup();
        sentences
    }
}

fn of_server(server: &ServerSetup) -> Vec<String> {
    let ServerSetup {
        habits,
        hold: _,
        capabilities,
        tools,
        prompts,
        resources,
        templates,
        skills,
        event_types,
        contents: _,
        pages,
        results,
        headers,
        retry_ms,
        session_id,
        event_id,
        cuts,
        events,
        answers,
        compression,
        affinity,
    } = server;
    let mut sentences: Vec<_> = habits.iter().map(|habit| format!("the server {}", of_habit(*habit))).collect();
    let responses = [
        ("every response", &headers.all),
        ("a JSON response", &headers.json),
        ("an event stream", &headers.stream),
        ("a 202", &headers.empty),
    ];
    for (response, headers) in responses {
        sentences.extend(sets(headers.keys(), &format!("the headers of {response}")));
    }
    sentences
        .extend(capabilities.iter().map(|declared| format!("the server's capabilities are {}", json::brief(declared))));
    let lists = [
        ("tool", tools),
        ("prompt", prompts),
        ("resource", resources),
        ("template", templates),
        ("skill", skills),
        ("event type", event_types),
    ];
    for (noun, items) in lists {
        let key = if noun == "skill" { "directory" } else { "name" };
        let names = items.iter().map(|item| shorten(item[key].as_str().unwrap_or("?"), 40).into_owned());
        if !items.is_empty() {
            sentences.push(format!("the server also offers {}: {}", count(items.len(), noun), some_of(names)));
        }
    }
    sentences.extend(retry_ms.map(|ms| format!("the server's events ask for a `retry` after {ms} ms")));
    sentences.extend(session_id.iter().map(|form| format!("session ids have the form {}", shorten(form, 60))));
    sentences.extend(event_id.iter().map(|form| format!("event ids have the form {}", shorten(form, 60))));
    sentences.extend(events.iter().map(|forms| format!("events have the form {:?}", shorten(&forms.message, 80))));
    sentences.extend((*answers != Answers::default()).then(|| "the server refuses requests in its own way".to_owned()));
    sentences.extend(compression.iter().map(|_| "the server compresses what `Accept-Encoding` lets it".to_owned()));
    sentences.extend(affinity.iter().map(|cookie| format!("a request without the cookie {cookie} loses its session")));
    if !cuts.is_empty() {
        sentences.push(format!("the server cuts each write at the offsets {cuts:?}"));
    }
    if !pages.is_empty() {
        sentences.push(format!("each list comes in {} pages, joined by `nextCursor`", pages.len() + 1));
    }
    let (replaced, changed): (Vec<_>, Vec<_>) = results.iter().partition(|(_, members)| members.len() > NAMED);
    if !replaced.is_empty() {
        let methods = replaced.into_iter().map(|(method, _)| method.clone());
        sentences.push(format!("the case gives the result of {}", some_of(methods)));
    }
    sentences
        .extend(changed.into_iter().flat_map(|(method, members)| changes(members, &format!("each {method} result"))));
    sentences
}

fn of_habit(habit: Habit) -> &'static str {
    match habit {
        Habit::SseReplies => "answers calls on an event stream",
        Habit::SseHandshake => "answers the handshake on an event stream",
        Habit::SseResults => "answers every request after the handshake on an event stream",
        Habit::SessionIdOnce => "sends the session id only with the result of initialize",
        Habit::Crlf => "ends the lines of an event stream with CRLF",
        Habit::Cr => "ends the lines of an event stream with CR alone",
        Habit::Comments => "puts comments into event streams",
        Habit::UnknownField => "gives each event a field that SSE does not define",
        Habit::NoEventField => "leaves out each event's type, whose default is message",
        Habit::MultiLine => "spreads each message over two data lines",
        Habit::Priming => "opens a call's stream with an event that has an id and no data",
        Habit::EventIds => "gives each event an id",
        Habit::IdsLast => "puts an event's id after its data",
        Habit::NoSpace => "puts no space after the colon of an event's field",
        Habit::EmptyEvents => "sends an event without data before each message",
        Habit::ByteOrderMark => "begins each event stream with a byte order mark",
        Habit::CarriageReturn => "ends its lines with CRLF",
        Habit::EscapedJson => "writes slashes and all that is not ASCII as JSON escapes",
        Habit::SpacedJson => "puts a space after each comma and colon of JSON",
        Habit::ReversedMembers => "writes the members of each object last first",
        Habit::SplitWrites => "writes each message in pieces",
        Habit::OtherEvents => "sends an event of another type before each message",
        Habit::OpenStreams => "leaves a request's event stream open after the response",
        Habit::AbsoluteEndpoint => "names a whole URL in its endpoint event, and not only a path",
        Habit::RelativeEndpoint => "names a path in its endpoint event that is relative to the stream's",
        Habit::EscapedEndpoint => "has escapes in the URL of its endpoint event",
        Habit::PaddedJson => "writes white space before and after each message",
        Habit::LowerCaseHeaders => "writes the names of headers in lower case",
        Habit::NoSession => "gives no session id",
        Habit::NoGet => "answers 405 to a GET",
        Habit::NoDelete => "answers 405 to a DELETE",
        Habit::StderrNoise => "writes more to stderr than a pipe holds, before each message",
        Habit::Linger => "keeps running after its stdin closes",
        Habit::IgnoreSigterm => "ignores SIGTERM",
        Habit::Launcher => "is started by a launcher that passes on no signal, as npx may be",
        Habit::Redirect => "answers 307 to each POST after the first, until its path ends with a slash",
        Habit::PermanentRedirect => "answers 308 to each POST after the first, until its path ends with a slash",
    }
}

fn of_auth(auth: &AuthSetup) -> Vec<String> {
    let mut sentences = Vec::new();
    if auth.challenge.is_some() {
        sentences.push("the 401 has another `WWW-Authenticate` than usual".to_owned());
    }
    let (resource, server) = ("the resource metadata", "the authorization server's metadata");
    for (document, path) in [(resource, &auth.resource_metadata_at), (server, &auth.server_metadata_at)] {
        sentences.extend(path.as_deref().map(|path| match path {
            NOWHERE => format!("{document} is not published"),
            path => format!("{document} is only at {path}"),
        }));
    }
    let documents = [
        (resource, &auth.resource_metadata),
        (server, &auth.server_metadata),
        ("the answer to a registration", &auth.registration),
        ("the callback", &auth.callback),
        ("each token response", &auth.token),
        ("the answer to a refresh", &auth.refresh),
    ];
    sentences.extend(documents.into_iter().flat_map(|(document, members)| changes(members, document)));
    let expiry = |calls: &u32| match calls {
        0 => "the first access token expires before the first call".to_owned(),
        calls => format!("the first access token expires after {}", count(*calls as usize, "call")),
    };
    let refusal = |refuses| match refuses {
        Refuses::Requests => "every request gets 401, whatever its token",
        Refuses::Calls => "every call gets 403, whatever its token",
    };
    let move_of_issuer = |moves| match moves {
        Moves::AtCall => "at the first call, `authorization_servers` changes to another server",
        Moves::InMidFlow => "while the user logs in, `authorization_servers` changes to another server",
    };
    let others = [
        (!auth.issuer_path.is_empty()).then(|| format!("the issuer's URL has the path {}", auth.issuer_path)),
        auth.same_origin.then(|| "the authorization server has the MCP server's origin".to_owned()),
        (!auth.offline_access.is_empty()).then(|| "only a login that asks for it gets a `refresh_token`".to_owned()),
        auth.demands_client_id.then(|| "a token request needs `client_id` in its body".to_owned()),
        auth.registers_as_asked.then(|| "a client gets any `token_endpoint_auth_method` it asks for".to_owned()),
        auth.refreshes_once.then(|| "a `refresh_token` is good only once".to_owned()),
        auth.form_encodes.then(|| "a token response is a form unless `Accept` names JSON".to_owned()),
        (!auth.responses.is_empty()).then(|| "the responses in the login have other headers or bodies".to_owned()),
        auth.expires_after.first().map(expiry),
        auth.call_scope.as_ref().map(|scope| format!("a call gets 403 unless its token has the `scope` {scope}")),
        auth.refuses.map(refusal).map(str::to_owned),
        auth.moves.map(move_of_issuer).map(str::to_owned),
        auth.redirects_call.then(|| "a call is redirected to another origin".to_owned()),
        auth.unavailable.map(|outage| format!("the first {} gets 503 and a page of HTML", outage.describe())),
        auth.guards_only_calls.then(|| "only `tools/call` needs a token".to_owned()),
        (!auth.accepts.is_empty()).then(|| "the server accepts a token that the application has".to_owned()),
        auth.redirects_login.map(|status| format!("each request of the login is redirected with {status}")),
        (!auth.phases.is_empty()).then(|| "the servers answer differently each time the tokens expire".to_owned()),
        auth.dpop_nonce.then(|| "both servers demand a `DPoP-Nonce`".to_owned()),
    ];
    sentences.extend(others.into_iter().flatten());
    sentences
}

fn of_client(client: &ClientSetup) -> impl Iterator<Item = String> {
    let sentences = [
        sets(client.headers.keys(), "the application's own headers"),
        sets(client.options.keys(), "the client's options"),
        (!client.url_suffix.is_empty()).then(|| "the server's URL ends with a slash or a query".to_owned()),
        client.timeout_ms.map(|ms| format!("the application gives the handshake {ms} ms")),
    ];
    sentences.into_iter().flatten()
}

/// A body that is no message is not in the conversation, so it is quoted here.
fn of_reply(reply: &Reply) -> impl Iterator<Item = String> {
    let status = reply.status.unwrap_or(200);
    let body = |body: &String| format!("the server answers with HTTP {status} and the body {}", shorten(body, BODY));
    reply.body.as_ref().map(body).into_iter().chain(sets(reply.headers.keys(), "the headers of a response"))
}

fn changes(members: &Map<String, Value>, place: &str) -> impl Iterator<Item = String> + use<> {
    let (absent, present): (Vec<_>, Vec<_>) = members.keys().partition(|name| members[*name] == ABSENT);
    let lacks =
        (!absent.is_empty()).then(|| format!("{place} has no {}", some_of(absent.into_iter().map(in_backticks))));
    lacks.into_iter().chain(sets(present.into_iter(), place))
}

fn sets<'a>(names: impl ExactSizeIterator<Item = &'a String>, place: &str) -> Option<String> {
    (names.len() > 0).then(|| format!("the case sets {} in {place}", some_of(names.map(in_backticks))))
}

fn in_backticks(name: &String) -> String {
    format!("`{name}`")
}

/// `a, b, c, d and 3 more`
fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(NAMED);
    let named = names.take(NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { named } else { format!("{named} and {more} more") }
}
