//! The steps `do: restart` and `disrupt: restart`.

use super::{Context, Operation, Player, Progress};
use crate::{
    case::Step,
    transcript::{Peers, ServerId, adapter::Command},
};

impl Player {
    pub(super) fn restart_client(&mut self, operation: Operation, step: &Step, context: &mut Context) -> Progress {
        if let Some(progress) = self.connect_first(step).or_else(|| self.end_implicit_call_first(step, context)) {
            return progress;
        }
        self.forget_requests(step.peers);
        context.server_mut(step.peers).expect_restarted_client();
        self.begin(Command::Restart, Operation { is_connect: true, ..operation }, step, context)
    }

    /// Every client that has this server sees it restart.
    pub(super) fn restart_server(&mut self, server: ServerId, context: &mut Context) {
        for peers in self.case.peers().into_iter().filter(|peers| peers.server == server) {
            self.forget_requests(peers);
            context.services[peers].mcp.restart(&mut context.out);
            self.clear_inbox(peers, context);
        }
    }

    /// No step answers the requests that are open now, and they may end in any way.
    fn forget_requests(&mut self, peers: Peers) {
        self.exchanges[peers].open_call = None;
        for operation in self.operations.iter_mut().filter(|operation| operation.peers == peers) {
            operation.is_settled |= operation.held.take().is_some();
        }
    }
}
