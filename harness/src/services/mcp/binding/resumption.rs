//! The event ids of Streamable HTTP, and the streams that a client can resume by them.

use std::collections::BTreeMap;

use super::{Context, Origin};
use crate::{
    boundary::Output,
    transcript::{Event, Link},
};

/// Longer than the default delay of common libraries, so that one that ignores the field shows.
const RETRY_MS: u64 = 1200;

/// Begins the id of each event outside any request.
const OUTSIDE: &str = "get-";

#[derive(Default)]
pub struct Resumption {
    /// By the link of each unanswered POST whose stream has an event id.
    of_requests: BTreeMap<Link, Resumable>,
    /// The id of the latest event outside any request.
    latest_outside: Option<String>,
    ids_inside: u64,
    ids_outside: u64,
}

struct Resumable {
    /// The link on which the stream is, or was.
    link: Link,
    latest_id: String,
}

impl Resumption {
    pub fn is_id_of_get_stream(id: &str) -> bool {
        id.starts_with(OUTSIDE)
    }

    /// Where the response to the POST from `origin` goes now.
    pub fn follow(&self, origin: Origin) -> Origin {
        Origin { link: self.of_requests.get(&origin.link).map_or(origin.link, |stream| stream.link), ..origin }
    }

    pub fn can_resume(&self, link: Link) -> bool {
        self.of_requests.values().any(|stream| stream.link == link)
    }

    pub fn forget(&mut self, post: Link) {
        self.of_requests.remove(&post);
    }

    /// Moves the stream that has ended after the event `id` to `link`, and gives whether there was one. After a wrong id,
    /// which is the judge's to find, it moves the oldest that has ended.
    pub fn resume(&mut self, id: &str, link: Link, is_open: impl Fn(Link) -> bool) -> bool {
        let is_known = self.of_requests.values().any(|stream| stream.latest_id == id);
        let is_meant = |stream: &Resumable| if is_known { stream.latest_id == id } else { !is_open(stream.link) };
        let Some(stream) = self.of_requests.values_mut().find(|stream| is_meant(stream)) else { return false };
        stream.link = link;
        true
    }

    /// Writes the fields `id` and `retry`, and then `rest`. They belong to the event that is next completed.
    pub fn write_id(&mut self, to: Origin, rest: &str, context: &mut Context) {
        let (id, follows) = if context.sessions[to.session].link == Some(to.link) {
            self.next_id_outside()
        } else {
            self.next_id_inside(to.link)
        };
        let retry_ms = context.options.setup.retry_ms.unwrap_or(RETRY_MS);
        let fields = format!("id: {id}\nretry: {retry_ms}\n{rest}");
        context.record(Event::Primed { session: to.session, id, retry_ms, follows });
        context.out.output(to.link, Output::Bytes(fields.into()));
    }

    /// The new id, and the one before it.
    fn next_id_outside(&mut self) -> (String, Option<String>) {
        self.ids_outside += 1;
        let id = format!("{OUTSIDE}{}", self.ids_outside);
        (id.clone(), self.latest_outside.replace(id))
    }

    fn next_id_inside(&mut self, link: Link) -> (String, Option<String>) {
        self.ids_inside += 1;
        // Leading zeros, which a client that reads the id as a number would lose.
        let id = format!("00{}", 1000 + self.ids_inside);
        let post = self.of_requests.iter().find(|(_, stream)| stream.link == link).map_or(link, |(post, _)| *post);
        let earlier = self.of_requests.insert(post, Resumable { link, latest_id: id.clone() });
        (id, earlier.map(|stream| stream.latest_id))
    }
}
