//! What the protocol is, without any I/O: revisions, JSON, message kinds, URIs and schemas.

mod revision;

pub use revision::{Revision, Revisions, Side, Transport};
