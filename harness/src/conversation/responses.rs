//! The client's responses: which request each answers, or what else it is.

use std::rc::Rc;

use super::{Answer, Fact, Pairing, Reader, Recorded, ServerRequest};
use crate::protocol::{Side, id::Id};

/// Responses with an unknown id that are held while they may still be meant for an open request.
const UNPAIRED_RESPONSES: usize = 16;

impl Reader<'_> {
    pub(super) fn client_response(&mut self, response: &Rc<Recorded>, is_batched: bool) {
        let has_id = !response["id"].is_null();
        let id = response.id();
        let requests = &mut self.session.server_requests;
        if has_id && !requests.open.contains(&id) {
            if requests.ignored.contains(&id) {
                return;
            }
            if requests.answered.contains(&id) {
                return self.tell(Fact::Response(response, &Pairing::Repeats));
            }
        }
        if let Some(request) = requests.open.pair(response, self.session.last_notification.is_some()) {
            self.close(&request, response, is_batched);
            let answer = Answer {
                request,
                message: response.clone(),
                result_at: "/result".to_owned(),
                declaration: self.session.handshake.request.clone(),
            };
            self.tell(Fact::Answer(&answer));
            return self.settle_unpaired_if_idle();
        }
        if !has_id {
            if let Some(notification) = self.session.last_notification.take() {
                return self.tell(Fact::Response(response, &Pairing::Acknowledges(notification)));
            }
            // Base JSON-RPC answers what it cannot read in just this way.
            if matches!(response["error"]["code"].as_i64(), Some(-32700 | -32600)) {
                return;
            }
        }
        if !self.knows_every_request() {
            return;
        }
        if self.session.server_requests.open.is_empty() || self.session.unpaired.len() >= UNPAIRED_RESPONSES {
            self.tell(Fact::Response(response, &Pairing::Unsolicited));
        } else {
            self.session.unpaired.push(response.clone());
        }
    }

    fn knows_every_request(&self) -> bool {
        let session = &*self.session;
        let has_whole_session = session.server_has_spoken && session.handshake.request.is_some();
        (!self.record.may_be_partial || has_whole_session) && session.server_requests.knows_every_id()
    }

    /// `request` has been taken from the open ones, since `response` answers it.
    fn close(&mut self, request: &ServerRequest, response: &Rc<Recorded>, is_batched: bool) {
        self.session.server_requests.note_answered(request);
        self.tell(Fact::RequestClosed { from: Side::Server, request: &request.message, was_answered: true });
        if request.is_legitimate {
            self.tell(Fact::Response(response, &Pairing::Answers { request: request.clone(), is_batched }));
        }
    }

    /// Takes a response with an unknown id for the answer to a request. That is a guess, so its content gives no fact,
    /// and it counts as having come in a batch if the request did.
    fn close_with_unpaired(&mut self, id: &Id, response: &Rc<Recorded>) {
        if let Some(request) = self.session.server_requests.open.remove(id) {
            self.close(&request, response, true);
        }
    }

    /// A response with an unknown id is unsolicited once no request is left that it could be meant for.
    fn settle_unpaired_if_idle(&mut self) {
        if self.session.server_requests.open.is_empty() {
            self.settle_unpaired();
        }
    }

    pub(super) fn settle_unpaired(&mut self) {
        while let Some(response) = self.session.unpaired.pop() {
            match self.session.server_requests.open.oldest_id() {
                Some(id) => self.close_with_unpaired(&id, &response),
                None => self.tell(Fact::Response(&response, &Pairing::Unsolicited)),
            }
        }
    }

    pub(super) fn give_up(&mut self, id: &Id) -> Option<ServerRequest> {
        if let Some(response) = self.session.unpaired.pop() {
            self.close_with_unpaired(id, &response);
            self.settle_unpaired_if_idle();
            return None;
        }
        let requests = &mut self.session.server_requests;
        if self.session.is_garbled {
            // What could not be read may have been the answer.
            let request = requests.open.get(id)?.clone();
            requests.stop_timing(&request);
            return None;
        }
        requests.abandon(id).filter(ServerRequest::is_awaited)
    }
}
