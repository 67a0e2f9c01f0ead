//! What a restart of either side does to the sessions.

use super::{End, Habit, Server, binding::Origin};
use crate::{boundary::Outbox, protocol::Transport, transcript::Event};

impl Server {
    /// Ends every stream and process, and forgets the requests and the sessions. Its address and its setup stay.
    pub fn restart(&mut self, out: &mut Outbox) {
        out.event(self.options.peers, Event::ServerRestarted {});
        let of_requests = self.held.iter().filter_map(|held| self.channel(Some(held.key)));
        let of_sessions =
            self.sessions.iter().zip(0..).filter_map(|(it, session)| Some(Origin { link: it.link?, session }));
        let mut channels: Vec<_> = of_requests.chain(of_sessions).collect();
        channels.sort_by_key(|channel| channel.link);
        channels.dedup();
        self.held.clear();
        let (binding, mut context) = self.binding(out);
        for channel in channels {
            binding.disconnect(channel, End::Orderly, &mut context);
        }
        // A process reports its own end, and takes its session with it.
        if self.transport() == Transport::Stdio {
            return;
        }
        let is_sse = self.transport() == Transport::Sse;
        let issues_ids = is_sse || !self.options.setup.has(Habit::NoSession);
        for number in 0..=self.sessions.latest() {
            let session = &mut self.sessions[number];
            session.ended |= session.link.take().is_some() && is_sse;
            session.expired |= issues_ids && session.has_handshake();
        }
    }

    /// Over HTTP without a handshake, nothing on the wire shows that a new client has begun, with its ids afresh.
    pub fn expect_restarted_client(&mut self) {
        if self.transport() == Transport::Http && self.session().is_modern() {
            self.sessions.add();
        }
    }
}
