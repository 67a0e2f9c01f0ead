//! One run's clients in an adapter's process.

use std::collections::HashMap;

use super::{Application, Lease};
use crate::{
    transcript::{Peers, adapter::Command},
    transport::Mailbox,
};

pub struct AdapterClients<'a> {
    lease: &'a Lease,
    mailbox: &'a Mailbox,
    /// The adapter's names for the run's clients.
    names: Vec<String>,
    /// The adapter's ids for the run's commands.
    ids: HashMap<u64, u64>,
    /// Where the process's log stood when the run began.
    log_start: u64,
}

impl<'a> AdapterClients<'a> {
    pub fn new(lease: &'a Lease, mailbox: &'a Mailbox, count: usize) -> AdapterClients<'a> {
        let adapter = lease.adapter();
        adapter.join(mailbox);
        let names = (0..count).map(|_| adapter.new_client_name()).collect();
        AdapterClients { lease, mailbox, names, ids: HashMap::new(), log_start: adapter.process.log.position() }
    }

    /// The end of what the process has logged during the run.
    pub async fn log(&self) -> String {
        let process = &self.lease.adapter().process;
        if process.has_exited() {
            process.end().await;
        }
        process.log.since(self.log_start)
    }
}

impl Application for AdapterClients<'_> {
    fn command(&mut self, id: u64, peers: Peers, mut command: Command) {
        if let Command::Cancel { request }
        | Command::Notification { subscription: Some(request), .. }
        | Command::Event { subscription: request } = &mut command
        {
            *request = self.ids.get(request).copied().unwrap_or_default();
        }
        let sent = self.lease.adapter().send(&command, Some(&self.names[peers.client.0]), self.mailbox, id);
        self.ids.insert(id, sent);
    }

    fn release(&mut self) {
        self.lease.adapter().leave(self.mailbox);
        self.lease.release();
    }

    fn retire(&mut self) {
        self.lease.adapter().mark_stuck();
    }
}
