//! Event streams: reading them, and coming back when they end.

use std::{rc::Rc, time::Duration};

use serde_json::Value;

use super::{
    client::Client, edit::Source, environment::Response, event_stream::EventParser, failure::Failure, lapse::Lapse,
};

/// How long to wait before resuming a stream, unless the server has said.
const DEFAULT_RETRY_MS: u64 = 1000;

/// Reconnections in a row that bring no event, after which the client gives a stream up.
const MOST_IN_VAIN: usize = 2;

/// Where a stream has got to, over all its connections.
#[derive(Clone, Default)]
struct Position {
    last_id: Option<String>,
    retry_ms: Option<u64>,
    reconnections_in_vain: usize,
}

impl Client {
    /// Reads the stream of the request with this id, and resumes it if it ends early and can be resumed.
    pub async fn follow(self: &Rc<Self>, mut response: Response, id: &Value) -> Result<(), Failure> {
        let mut position = Position::default();
        loop {
            self.read_on(response, &mut position, Source::PostStream).await;
            if !self.requests.is_waiting_for(id) {
                if self.has(Lapse::ResumesAfterResponse) && position.last_id.is_some() {
                    let client = self.clone();
                    self.connection.spawn(async move { client.reconnect(&mut position).await });
                }
                return Ok(());
            }
            if self.is_modern() || position.last_id.is_none() {
                return if self.has(Lapse::IgnoresEndOfStream) { Ok(()) } else { Err(Failure::lost()) };
            }
            response = self.reconnect(&mut position).await?;
        }
    }

    /// Opens the GET stream of Streamable HTTP, which the server need not offer, and keeps it open.
    pub fn listen(self: &Rc<Self>) {
        if self.connection.is_stdio() || self.connection.endpoint.borrow().is_some() {
            return;
        }
        let client = self.clone();
        let listening = async move {
            let session_id = client.connection.session_id.borrow().clone();
            let mut position = Position::default();
            let mut opened = client.perform_in_session(client.http_request("GET")).await.ok();
            while let Some(response) = opened.take_if(|response| response.is_event_stream()) {
                client.read_on(response, &mut position, Source::GetStream).await;
                if client.has(Lapse::ReconnectsAfterClose) {
                    // Nothing keeps hold of this timer, so `close` cannot stop it.
                    let client = client.clone();
                    return drop(tokio::task::spawn_local(
                        async move { client.reconnect(&mut position).await.is_ok() },
                    ));
                }
                if session_id == *client.connection.session_id.borrow() {
                    opened = client.reconnect(&mut position).await.ok();
                }
            }
        };
        self.connection.spawn(listening);
    }

    /// Gives the stream's next connection.
    async fn reconnect(&self, position: &mut Position) -> Result<Response, Failure> {
        let session_id = self.connection.session_id.borrow().clone();
        while position.reconnections_in_vain < MOST_IN_VAIN {
            if !self.has(Lapse::NeverCountsReconnections) {
                position.reconnections_in_vain += 1;
            }
            tokio::time::sleep(Duration::from_millis(position.retry_ms.unwrap_or(DEFAULT_RETRY_MS))).await;
            // A stream belongs to its session.
            if session_id != *self.connection.session_id.borrow() || self.connection.has_lost_session.get() {
                break;
            }
            let mut request = self.http_request("GET");
            if let Some(last_id) = &position.last_id {
                request.set("last-event-id", last_id);
            }
            match self.perform_in_session(request).await? {
                response if response.is_event_stream() => return Ok(response),
                response if response.status < 500 => break,
                _ => {}
            }
        }
        Err(Failure::lost())
    }

    /// Reads one connection of a stream to its end.
    async fn read_on(self: &Rc<Self>, mut response: Response, position: &mut Position, source: Source) {
        let mut parser = EventParser::default();
        self.read_events(&mut response, &mut parser, source).await;
        position.retry_ms = parser.retry_ms.or(position.retry_ms);
        if parser.last_id.is_some() {
            position.reconnections_in_vain = 0;
            if position.last_id.is_none() || !self.has(Lapse::ResumesFromFirstEvent) {
                position.last_id = parser.last_id;
            }
        }
    }

    /// Takes messages until the stream ends, or until it names an endpoint, which is returned.
    async fn read_events(
        self: &Rc<Self>,
        response: &mut Response,
        parser: &mut EventParser,
        source: Source,
    ) -> Option<String> {
        while let Some(chunk) = response.body.recv().await {
            for event in parser.push(&self.read(chunk, source).await) {
                match event.kind.as_str() {
                    "endpoint" => return Some(event.data),
                    "" | "message" => self.receive(event.data.as_bytes(), None),
                    _ => {}
                }
            }
        }
        None
    }

    /// Opens the stream of HTTP+SSE, and waits for it to name the endpoint.
    pub async fn open_old_transport(self: &Rc<Self>) -> Result<(), Failure> {
        let request = self.http_request("GET");
        let base = fluent_uri::Uri::parse(request.url.clone()).map_err(|_| Failure::lost())?;
        let mut response = self.perform(request).await?;
        let mut parser = EventParser::default();
        let path = self.read_events(&mut response, &mut parser, Source::GetStream).await.ok_or_else(Failure::lost)?;
        let endpoint = fluent_uri::UriRef::parse(path).ok().and_then(|path| path.resolve_against(&base).ok());
        let endpoint = endpoint.ok_or_else(Failure::lost)?;
        let authority = |uri: &fluent_uri::Uri<String>| uri.authority().map(|it| it.as_str().to_owned());
        if endpoint.scheme() != base.scheme() || authority(&endpoint) != authority(&base) {
            return Err(Failure::new("the endpoint has another origin than the stream"));
        }
        self.connection.endpoint.replace(Some(endpoint.into_string()));
        let client = self.clone();
        self.connection.spawn(async move {
            client.read_events(&mut response, &mut parser, Source::GetStream).await;
            if !client.has(Lapse::IgnoresEndOfStream) {
                client.lose_server();
            }
        });
        Ok(())
    }
}
