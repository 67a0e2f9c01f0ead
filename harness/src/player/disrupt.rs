//! The step `disrupt`.

use super::{Context, Player, Progress};
use crate::{
    case::{Disruption, Step},
    services::{mcp::End, oauth},
};

impl Player {
    pub(super) fn disrupt(&mut self, disruption: Disruption, step: &Step, context: &mut Context) -> Progress {
        let peers = step.peers;
        self.evidence.server_spoke();
        let target = step.inside.as_deref().map(|name| self.named(name)).or(self.exchanges[peers].open_call);
        if let Some(operation) = target {
            self.operations[operation].is_settled = true;
        }
        // A step that has named a GET holds no request, which stands for the stream outside any.
        let request = target.and_then(|operation| self.operations[operation].held);
        match disruption {
            Disruption::Drop => context.services[peers].mcp.disconnect(request, End::Orderly, &mut context.out),
            Disruption::Break => context.services[peers].mcp.disconnect(request, End::Abrupt, &mut context.out),
            Disruption::AnswerGet(status) => context.server_mut(peers).answer_gets_with(status),
            Disruption::ExpireSession => context.server_mut(peers).expire_session(),
            Disruption::ExpireTokens => {
                context.services[peers].oauth.iter_mut().for_each(oauth::Service::expire_tokens)
            }
            Disruption::Restart => self.restart_server(peers.server, context),
        }
        self.clear_inbox(peers, context);
        Progress::Done
    }
}
