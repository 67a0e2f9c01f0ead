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
    failure::{Failure, Outcome},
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
            } else if let Some(client) = self.client_for(&command) {
                client.editor.obeys(&mut command);
                running.spawn_local(obey_and_reply(client, command, replies.clone()));
            } else {
                let error = json!({"kind": "adapter", "message": "there is no such client"});
                let _ = replies.send(json!({"id": command["id"], "error": error}));
            }
        }
    }

    /// Is a headless host: connects, lets the model use the server until it ends its turn, and closes.
    pub async fn host(mut self, mut connect: Value) -> Outcome {
        connect["op"] = "connect".into();
        connect["client"] = "host".into();
        let client = self.client_for(&connect).expect("`connect` makes a client");
        client.connect(&connect).await?;
        client.converse(connect["model"].as_str().unwrap_or_default()).await?;
        client.close().await
    }

    /// The client that `command` is for. `connect` makes one, and `close` forgets it.
    fn client_for(&mut self, command: &Value) -> Option<Rc<Client>> {
        let name = command["client"].as_str()?;
        if command["op"] == "close" {
            return self.clients.remove(name);
        }
        if command["op"] == "connect" {
            let memory = Memory {
                setup: command.clone(),
                notes: Value::Null,
                shared_notes: self.shared_notes.clone(),
                random: self.random.fork(),
            };
            let editor = Editor::new(self.edits.clone(), memory);
            self.clients.insert(name.to_owned(), Client::new(self.environment.clone(), editor));
        }
        self.clients.get(name).cloned()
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
        "parallel": 32,
        "rootsInput": "uri",
        "notifies": "library",
    })
}

async fn obey_and_reply(client: Rc<Client>, command: Value, replies: UnboundedSender<Value>) {
    let mut reply = obey(&client, &command).await;
    reply["id"] = command["id"].clone();
    client.editor.returns(&mut reply);
    client.editor.pause().await;
    if !reply.is_null() {
        let _ = replies.send(reply);
    }
    if let Some(model) = command["model"].as_str() {
        // What goes wrong here shows as a call that the model cannot make.
        let _ = client.converse(model).await;
    }
}

async fn obey(client: &Rc<Client>, command: &Value) -> Value {
    let outcome = match command["op"].as_str().unwrap_or_default() {
        "connect" => client.connect(command).await,
        "request" => client.request(command).await,
        "set_roots" => client.set_roots(&command["roots"]).await,
        "break_roots" => Ok(client.break_roots()),
        "cancel" => Ok(client.cancel(&command["request"])),
        "notification" if command.get("subscription").is_some() => client.subscriptions.next(command).await,
        "notification" => client.notifications.next(command).await,
        "listen" => client.subscribe(command).await,
        "finish_tasks" => Ok(client.finish_tasks()),
        "close" => client.close().await,
        _ => return json!({"error": {"kind": "unsupported", "message": "unknown op"}}),
    };
    match outcome {
        Ok(result) => json!({"ok": result}),
        Err(Failure { message, code, data, .. }) if client.is_behind_proxy() => {
            json!({"error": {"kind": "client", "message": message, "code": code, "data": data}})
        }
        Err(failure) => json!({"error": {"kind": "client", "message": failure.message}}),
    }
}
