//! What the protocol is, without any I/O: revisions, JSON, message kinds, framing, URIs and schemas.

pub mod framing;
pub mod id;
pub mod json;
pub mod message;
pub mod oauth;
mod revision;
pub mod schema;
pub mod uri;

pub use message::{Kind, Message};
pub use revision::{Revision, Revisions, Side, Transport};
