//! Reading one entry into its session.

use super::{Application, Connection, EndpointRequest, Fact, Observer, Position, Record, Recorded, Session, View};
use crate::{
    protocol::{
        Message, Revision, Side,
        id::Id,
        json::{self, Unreadable},
        message::{capability_for, members},
        schema::Schemas,
    },
    transcript::{Event, Frame, Link, LinkChange},
};

pub struct Reader<'a> {
    pub schemas: &'a Schemas,
    pub record: &'a Record,
    pub application: &'a mut Application,
    pub session: &'a mut Session,
    pub observer: &'a mut dyn Observer,
    pub connection: Connection,
    pub position: Position,
    pub revision: Revision,
    pub is_commanded: bool,
    pub is_probe: bool,
}

impl Reader<'_> {
    pub(super) fn tell(&mut self, fact: Fact<'_>) {
        let view = View {
            record: self.record,
            connection: self.connection,
            position: self.position,
            revision: self.revision,
            session: self.session,
            application: self.application,
            is_commanded: self.is_commanded,
            is_probe: self.is_probe,
        };
        self.observer.observe(&fact, &view);
    }

    /// Tells that a request is no longer open, although nothing answered it.
    pub(super) fn tell_dropped(&mut self, from: Side, request: &Recorded) {
        self.tell(Fact::RequestClosed { from, request, was_answered: false });
    }

    pub(super) fn frame(&mut self, frame: &Frame) {
        match (json::read(&frame.bytes), frame.from) {
            (Err(Unreadable::Limit(cause)), _) => {
                let seq = self.position.seq;
                self.observer.record_is_invalid(format!("the message in entry {seq} was refused: {cause}"));
            }
            (read, Side::Client) => self.client_frame(frame, read),
            (Ok(document), Side::Server) => {
                let is_batched = document.value.is_array();
                for message in members(document.value) {
                    self.server_message(Recorded::new(self.position, message), frame, is_batched);
                }
            }
            (Err(_), Side::Server) => {}
        }
    }

    pub(super) fn event(&mut self, event: &Event) {
        // The traffic of a shared proxy cannot be held to what one of its applications did.
        if self.record.begin.case.shares_proxy && matches!(event, Event::Command { .. } | Event::Reply { .. }) {
            return;
        }
        self.tell(Fact::Event(event));
        match event {
            Event::HttpRequest { link, request, background: false, .. } => {
                self.tell(Fact::Http(&EndpointRequest { head: request, link: *link, message: None }));
            }
            // With these, HTTP itself asks for the same request again: elsewhere, with credentials, or later.
            Event::HttpResponse { link, status: 300..400 | 401 | 403 | 407 | 408 | 421 | 425 | 429 | 503, .. } => {
                for id in self.drop_requests_on(*link) {
                    self.session.client_requests.turn_away(id);
                }
            }
            Event::HttpResponse { link, status: 400.., .. } => drop(self.drop_requests_on(*link)),
            // Only a session lets a client resume the stream of a request.
            Event::Link { link, change: LinkChange::Closed | LinkChange::Dropped | LinkChange::Broken, .. }
                if !self.revision.has_sessions() =>
            {
                self.drop_requests_on(*link);
            }
            // A host's commands go to its model, and say nothing of what its client was told.
            Event::Command { id, command } if self.record.shows_application => self.application.command(*id, command),
            Event::Reply { id, outcome } => self.reply(*id, outcome),
            _ => {}
        }
    }

    /// Gives their ids.
    fn drop_requests_on(&mut self, link: Link) -> Vec<Id> {
        let mut ids = Vec::new();
        while let Some(request) = self.session.client_requests.close_one_on(link) {
            self.tell_dropped(Side::Client, &request.message);
            ids.push(request.message.id());
        }
        ids
    }

    /// In someone else's log, a request that only the other side makes means that the sides are mixed up.
    pub(super) fn check_direction(&mut self, message: &Recorded, from: Side) {
        if !self.record.may_be_partial || self.session.handshake.request.is_some() {
            return;
        }
        let method = message.method();
        let is_backwards = match from {
            Side::Client => capability_for(method).is_some(),
            Side::Server => matches!(method, "initialize" | "tools/call"),
        };
        if is_backwards {
            let line = self.position.line;
            self.observer.record_is_invalid(format!("line {line}: {method} goes the other way; is `from` swapped?"));
        }
    }

    pub(super) fn end_session(&mut self) {
        self.settle_unpaired();
        self.tell(Fact::SessionEnd);
        *self.session = Session { last_entry: self.position.seq, ..Session::default() };
    }
}
