//! The client's own requests: ids, responses, round trips, recovery and cancellation.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::Duration,
};

use serde_json::{Map, Value, json};
use tokio::sync::{Notify, oneshot};

use super::{
    client::{Client, MODERN, client_info, notification, time_limit},
    edit::Outgoing,
    failure::{Failure, Outcome},
    lapse::Lapse,
};
use crate::protocol::message::list_member;

const MOST_ROUNDS: u64 = 10;
pub const HEADER_MISMATCH: i64 = -32020;

#[derive(Default)]
pub struct Requests {
    last_id: Cell<u64>,
    /// The ids of the requests that wait for a response, oldest first. A fault may give two the same id.
    waiting: RefCell<Vec<(Value, oneshot::Sender<Outcome>)>>,
    /// By the id of each `request` command. Dropping one cancels its request.
    cancellers: RefCell<HashMap<String, oneshot::Sender<()>>>,
    /// The input schemas from the latest listing of tools, by name.
    pub tool_schemas: RefCell<HashMap<String, Value>>,
    /// Told of each progress notification.
    pub progress: Notify,
}

/// Holds a request's id for as long as it is unanswered.
pub type InFlight = Cell<Option<Value>>;

impl Requests {
    fn next_id(&self) -> u64 {
        self.last_id.set(self.last_id.get() + 1);
        self.last_id.get()
    }

    /// With `maxTotalMs`, progress starts the time limit anew, until that total has passed.
    async fn time_limit(&self, command: &Value) {
        let Some(total) = command["options"]["maxTotalMs"].as_u64() else { return time_limit(command).await };
        let restarting = async {
            loop {
                tokio::select! {
                    biased;
                    () = self.progress.notified() => {}
                    () = time_limit(command) => return,
                }
            }
        };
        let _ = tokio::time::timeout(Duration::from_millis(total), restarting).await;
    }

    pub fn is_waiting_for(&self, id: &Value) -> bool {
        self.waiting.borrow().iter().any(|(own, waiter)| own == id && !waiter.is_closed())
    }

    /// Ends the request with this id, if there is one.
    pub fn resolve(&self, id: &Value, outcome: Outcome) {
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|(_, waiter)| !waiter.is_closed());
        if let Some(index) = waiting.iter().position(|(own, _)| own == id) {
            let (_, waiter) = waiting.remove(index);
            let _ = waiter.send(outcome);
        }
    }

    pub fn fail_all(&self, failure: &Failure) {
        for (_, waiter) in self.waiting.take() {
            let _ = waiter.send(Err(failure.clone()));
        }
    }
}

impl Client {
    /// Carries out a `request` command, until it is done, is cancelled or times out.
    pub async fn request(self: &Rc<Self>, command: &Value) -> Outcome {
        self.request_in(command, &InFlight::default()).await
    }

    /// The same, where the caller needs to know the id of the request that is in flight.
    pub async fn request_in(self: &Rc<Self>, command: &Value, in_flight: &InFlight) -> Outcome {
        self.until_cancelled(command, in_flight, self.carry_out(command, in_flight)).await
    }

    /// Does the `work` of a command. If that is cancelled or times out, so is the request that is `in_flight`.
    pub async fn until_cancelled(
        self: &Rc<Self>,
        command: &Value,
        in_flight: &InFlight,
        work: impl Future<Output = Outcome>,
    ) -> Outcome {
        let (canceller, cancelled) = oneshot::channel();
        self.requests.cancellers.borrow_mut().insert(command["id"].to_string(), canceller);
        let reason = tokio::select! {
            biased;
            outcome = work => return outcome,
            _ = cancelled => "cancelled",
            () = self.requests.time_limit(command) => "timed out",
        };
        // Over HTTP from 2026-07-28, closing the request's stream has cancelled it already.
        let needs_notification = !self.is_modern() || self.connection.is_stdio();
        if needs_notification && let Some(id) = in_flight.take() {
            let mut message = notification("notifications/cancelled");
            message["params"] = json!({"requestId": id, "reason": reason});
            self.send(message, Value::Null).await?;
        }
        self.cancel_task(command).await?;
        Err(Failure::new(reason))
    }

    pub fn cancel(&self, command_id: &Value) -> Value {
        self.requests.cancellers.borrow_mut().remove(&command_id.to_string());
        json!({})
    }

    /// Does all that the method of a `request` command takes.
    async fn carry_out(self: &Rc<Self>, command: &Value, in_flight: &InFlight) -> Outcome {
        let method = command["method"].as_str().unwrap_or_default();
        self.check_capability(method)?;
        if let Some(member) = list_member(method) {
            return self.list(command, member, in_flight).await;
        }
        let result = match method {
            "subscriptions/listen" => self.stay_subscribed(command, in_flight).await?,
            "resources/directory/read" => self.list(command, "resources", in_flight).await?,
            "tools/call" => self.call_tool(command, in_flight).await?,
            _ => self.complete(command, in_flight).await?,
        };
        if method == "tools/call" {
            self.output_schemas.check(&command["params"]["name"], &result)?;
        }
        Ok(result)
    }

    /// Carries a request through its round trips, and recovers from at most one failure.
    pub async fn complete(self: &Rc<Self>, command: &Value, in_flight: &InFlight) -> Outcome {
        let method = command["method"].as_str().unwrap_or_default();
        let cache_mode = command["options"]["cacheMode"].as_str();
        if let Some(result) = self.cache.fresh(command).filter(|_| cache_mode.is_none()) {
            return Ok(result);
        }
        let changes = self.cache.changes.get();
        let mut first_params = command["params"].clone();
        if command["progress"] == true {
            first_params["_meta"]["progressToken"] = command["id"].clone();
        }
        let mut params = first_params.clone();
        let mut interim = Value::Null;
        let mut has_recovered = false;
        for _ in 0..self.option("maxRounds").as_u64().map_or(MOST_ROUNDS, |retries| retries + 1) {
            self.renew_session().await?;
            let result = match self.exchange(method, params.clone(), interim.clone(), in_flight).await {
                Ok(result) => result,
                Err(failure) if has_recovered => return Err(failure),
                Err(failure) => {
                    has_recovered = true;
                    self.recover(failure).await?;
                    continue;
                }
            };
            match result["resultType"].as_str().unwrap_or("complete") {
                "complete" => {
                    let is_overtaken = changes != self.cache.changes.get() && !self.has(Lapse::CachesOvertakenResult);
                    if interim.is_null() && !is_overtaken && cache_mode != Some("bypass") {
                        self.cache.store(command, &result, &self.option("cache"));
                    }
                    return Ok(result);
                }
                "task" if method == "tools/call" && self.has_tasks() => return Ok(result),
                "input_required" if command["options"]["ownRoundTrips"] == true => return Ok(result),
                "input_required" => {
                    params = self.with_inputs(first_params.clone(), &result).await?;
                    interim = result;
                }
                other => return Err(Failure::new(format!("unknown result type {other}"))),
            }
        }
        Err(Failure::new("too many rounds"))
    }

    /// Does what lets a failed request be sent again, or gives the failure back.
    async fn recover(self: &Rc<Self>, failure: Failure) -> Result<(), Failure> {
        if !self.is_modern() && failure.status == Some(404) {
            Ok(())
        } else if self.is_modern() && failure.code == Some(HEADER_MISMATCH) {
            let mut listing = self.ask("tools/list", json!({})).await?;
            self.learn_tools(&mut listing);
            Ok(())
        } else if self.is_modern() && failure.is_lost && !self.has(Lapse::NeverStartsServerAgain) {
            // Another request may have started the server again already.
            if self.connection.has_lost_server.get() {
                self.open().await?;
            }
            self.subscriptions.note_reconnection();
            Ok(())
        } else {
            Err(failure)
        }
    }

    /// The params of the retry that an `input_required` result asks for.
    async fn with_inputs(&self, mut params: Value, interim: &Value) -> Outcome {
        if let Some(requests) = interim["inputRequests"].as_object() {
            let mut responses = Map::new();
            for (key, request) in requests {
                self.callbacks.run(request).await;
                responses.insert(key.clone(), self.serve(request)?);
            }
            params["inputResponses"] = responses.into();
        }
        if let Some(state) = interim.get("requestState") {
            params["requestState"] = state.clone();
        }
        Ok(params)
    }

    /// A request that the client makes for itself, and never cancels.
    pub async fn ask(self: &Rc<Self>, method: &str, params: Value) -> Outcome {
        self.exchange(method, params, Value::Null, &InFlight::default()).await
    }

    /// One request and its response. For a retry, `cause` is the `input_required` result.
    pub async fn exchange(
        self: &Rc<Self>,
        method: &str,
        mut params: Value,
        cause: Value,
        in_flight: &InFlight,
    ) -> Outcome {
        if self.is_modern() {
            let meta = &mut params["_meta"];
            meta["io.modelcontextprotocol/protocolVersion"] = MODERN.into();
            meta["io.modelcontextprotocol/clientCapabilities"] = self.capabilities();
            meta["io.modelcontextprotocol/clientInfo"] = client_info();
        }
        let message = json!({"jsonrpc": "2.0", "id": self.requests.next_id(), "method": method, "params": params});
        let mut outgoing = Outgoing { message, cause, ..Outgoing::default() };
        self.editor.sends(&mut outgoing);
        // An edit may have changed the id, or put the request in a batch.
        let id = outgoing.message.get(0).unwrap_or(&outgoing.message)["id"].clone();
        let (waiter, mut response) = oneshot::channel();
        self.requests.waiting.borrow_mut().push((id.clone(), waiter));
        in_flight.set(Some(id));
        let outcome = tokio::select! {
            biased;
            outcome = &mut response => outcome,
            delivered = self.deliver(outgoing) => match (delivered, response.try_recv()) {
                (_, Ok(outcome)) => Ok(outcome),
                (Err(failure), _) => {
                    if self.has(Lapse::FailsEveryCallWithOne) {
                        self.requests.fail_all(&failure);
                    }
                    Ok(Err(failure))
                }
                (Ok(()), _) => response.await,
            },
        };
        in_flight.take();
        outcome.unwrap_or_else(|_| Err(Failure::new("the connection closed")))
    }
}
