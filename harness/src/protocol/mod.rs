//! What the protocol is, without any I/O: revisions, JSON, message kinds, framing, URIs and schemas.

mod cell;
pub mod extension;
pub mod framing;
pub mod id;
pub mod json;
pub mod message;
pub mod oauth;
mod revision;
pub mod schema;
pub mod uri;

pub use cell::{Cell, describe_cells, parse_cells};
pub use message::{Kind, Message};
pub use revision::{Revision, Revisions, Side, Transport};
