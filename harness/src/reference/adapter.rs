//! The adapter protocol: commands in, replies out.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use serde_json::{Value, json};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender},
    task::JoinSet,
};

use super::{
    client::Client,
    edit::{Edit, Editor, Memory},
    environment::Environment,
    events,
    failure::{Failure, Outcome},
    host::{SERVER_NAME, converse},
    lapse::Lapse,
    oauth, options,
};
use crate::{protocol::Revision, transcript::adapter::FEATURES};

pub struct Adapter {
    environment: Rc<dyn Environment>,
    edits: Rc<[Edit]>,
    random: fastrand::Rng,
    shared_notes: Rc<RefCell<Value>>,
    clients: HashMap<String, Rc<Client>>,
}

impl Adapter {
    /// `random` is for the edits that act by chance.
    pub fn new(environment: Rc<dyn Environment>, edits: Vec<Edit>, random: fastrand::Rng) -> Adapter {
        Adapter { environment, edits: edits.into(), random, shared_notes: Rc::default(), clients: HashMap::new() }
    }

    /// Starts each command as it comes. When the commands end, those that are still running get no reply.
    pub async fn serve(mut self, mut commands: UnboundedReceiver<Value>, replies: UnboundedSender<Value>) {
        let mut running = JoinSet::new();
        while let Some(mut command) = commands.recv().await {
            while running.try_join_next().is_some() {}
            if command["op"] == "hello" {
                let _ = replies.send(json!({"id": command["id"], "ok": hello()}));
                continue;
            }
            let earlier = command["client"].as_str().and_then(|name| self.clients.get(name)).cloned();
            if let Some(client) = self.client_for(&command) {
                client.editor.obeys(&mut command);
                running.spawn_local(obey_and_reply(client, earlier, command, replies.clone()));
            } else {
                let error = json!({"kind": "adapter", "message": "there is no such client"});
                let _ = replies.send(json!({"id": command["id"], "error": error}));
            }
        }
    }

    /// Is a headless host: connects, lets the model use the servers until it ends its turn, and closes.
    ///
    /// `connect` has one `server`, or several under `servers` by their names.
    pub async fn host(mut self, mut connect: Value) -> Outcome {
        let servers = connect.get("servers").cloned().unwrap_or_else(|| json!({SERVER_NAME: connect["server"]}));
        let mut clients = Vec::new();
        for (name, server) in servers.as_object().into_iter().flatten() {
            connect["server"] = server.clone();
            let client = self.new_client(connect.clone());
            match client.connect(&connect).await {
                Ok(_) => clients.push((name.as_str(), client)),
                // The servers before it stay in use.
                Err(_) if !clients.is_empty() && !client.has(Lapse::NeedsEveryServer) => {}
                Err(failure) => return Err(failure),
            }
        }
        converse(&clients, connect["model"].as_str().unwrap_or_default()).await?;
        for (_, client) in clients {
            client.close().await?;
        }
        Ok(json!({}))
    }

    /// The client that `command` is for. `connect` makes one, `restart` replaces it, and `close` forgets it.
    fn client_for(&mut self, command: &Value) -> Option<Rc<Client>> {
        let name = command["client"].as_str()?;
        let setup = match command["op"].as_str() {
            Some("close") => return self.clients.remove(name),
            Some("connect") => command.clone(),
            Some("restart") => self.clients.get(name)?.setup.borrow().clone(),
            _ => return self.clients.get(name).cloned(),
        };
        let client = self.new_client(setup);
        self.clients.insert(name.to_owned(), client.clone());
        Some(client)
    }

    fn new_client(&mut self, setup: Value) -> Rc<Client> {
        let has_options = setup.get("options").is_some();
        let edits = if has_options { [&options::HOOKS, &*self.edits].concat().into() } else { self.edits.clone() };
        let memory =
            Memory { setup, notes: Value::Null, shared_notes: self.shared_notes.clone(), random: self.random.fork() };
        Client::new(self.environment.clone(), Editor::new(edits, memory))
    }
}

/// The `ok` of the reply to `hello`.
pub fn hello() -> Value {
    json!({
        "name": "reference",
        "version": env!("CARGO_PKG_VERSION"),
        "revisions": Revision::ALL,
        "transports": ["stdio", "http", "sse"],
        "features": FEATURES.as_slice(),
        "options": ([options::NAMES, oauth::OPTIONS, events::OPTIONS].concat()),
        "parallel": 32,
        "rootsInput": "uri",
        "notifies": "library",
    })
}

/// `earlier` is the client that had the same name before this command.
async fn obey_and_reply(
    client: Rc<Client>,
    earlier: Option<Rc<Client>>,
    command: Value,
    replies: UnboundedSender<Value>,
) {
    let mut reply = obey(&client, earlier, &command).await;
    reply["id"] = command["id"].clone();
    client.editor.returns(&mut reply);
    client.editor.pause().await;
    if !reply.is_null() {
        let _ = replies.send(reply);
    }
    let model = client.setup.borrow()["model"].clone();
    if let ("connect" | "next_prompt", Some(model)) = (command["op"].as_str().unwrap_or_default(), model.as_str()) {
        // What goes wrong here shows as a call that the model cannot make.
        let _ = converse(&[(SERVER_NAME, client)], model).await;
    }
}

async fn obey(client: &Rc<Client>, earlier: Option<Rc<Client>>, command: &Value) -> Value {
    let outcome = match command["op"].as_str().unwrap_or_default() {
        "restart" if let Some(earlier) = earlier => client.take_over_from(&earlier).await,
        "connect" => client.connect(command).await,
        "request" => client.request(command).await,
        "set_roots" => client.set_roots(&command["roots"]).await,
        "break_roots" => Ok(client.break_roots()),
        "cancel" => Ok(client.cancel(&command["request"])),
        "notification" if command.get("subscription").is_some() => client.subscriptions.next(command).await,
        "notification" => client.notifications.next(command).await,
        "listen" => client.subscribe(command).await,
        "read_skill" => client.read_skill(command).await,
        "subscribe" => client.subscribe_to_events(command).await,
        "event" => client.events.next(command).await,
        "use" if events::OPTIONS.iter().any(|name| command["option"] == *name) => {
            client.events.use_option(command).await
        }
        "use" => client.use_option(command).await,
        "split_tools" => client.split_tools().await,
        "finish_tasks" => Ok(client.finish_tasks()),
        "hold_callbacks" => Ok(client.callbacks.set_held(true)),
        "release_callbacks" => Ok(client.callbacks.set_held(false)),
        "callback" => client.callbacks.next(command).await,
        "next_prompt" => {
            drop(client.turn.lock().await);
            Ok(json!({}))
        }
        "close" => client.close().await,
        _ => return json!({"error": {"kind": "unsupported", "message": "unknown op"}}),
    };
    match outcome {
        Ok(result) => json!({"ok": result}),
        Err(Failure { message, code, data, .. }) => {
            json!({"error": {"kind": "client", "message": message, "code": code, "data": data, "details": {}}})
        }
    }
}
