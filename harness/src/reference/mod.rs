//! The built-in client: an adapter like any other, around a plain, correct client. It shares no logic with the rules or
//! the player. A fault or a quirk is a small named edit of what the client sends or hears.
//!
//! Only `shell` does I/O. The rest reaches the outside through an [`environment::Environment`], and tells the time by
//! tokio's clock, so that tests can run it in memory.

pub mod adapter;
mod apps;
mod cache;
mod callbacks;
mod client;
mod connection;
pub mod edit;
pub mod environment;
mod event_stream;
mod events;
mod failure;
mod faults;
mod headers;
mod host;
mod http;
mod lapse;
mod lists;
mod notifications;
mod oauth;
mod options;
mod quirks;
mod requests;
mod serving;
pub mod shell;
mod skills;
mod stdio;
mod streams;
mod subscriptions;
mod task_store;
mod tasks;
mod tools;
mod unsteady;

use std::path::Path;

use self::edit::Edit;
#[cfg(test)]
pub use self::lapse::Lapse;
pub use self::{
    faults::faults,
    quirks::quirks,
    shell::{serve, serve_as_host},
    unsteady::unsteady_variants,
};
use crate::text;

/// A named change to the client that is not tied to one rule.
pub struct Variant {
    pub name: &'static str,
    pub does: &'static str,
    edits: Vec<Edit>,
}

/// The command that starts the adapter. `variants` are the names of faults and other variants, with commas between them.
pub fn command(program: &Path, variants: &str) -> Result<Vec<String>, String> {
    let variants: Vec<_> = variants.split(',').filter(|name| !name.is_empty()).map(String::from).collect();
    edits(&variants)?;
    let mut command = vec![program.to_string_lossy().into_owned(), "reference-adapter".to_owned()];
    command.extend(variants);
    Ok(command)
}

/// The edits of the faults and other variants with these names.
pub fn edits(names: &[impl AsRef<str>]) -> Result<Vec<Edit>, String> {
    let faults = faults().into_iter().map(|fault| (fault.name, fault.edits));
    let others = quirks().into_iter().chain(unsteady_variants()).map(|variant| (variant.name, variant.edits));
    let known: Vec<_> = faults.chain(others).collect();
    let mut chosen = Vec::new();
    for wanted in names.iter().map(AsRef::as_ref) {
        let Some((_, edits)) = known.iter().find(|(name, _)| *name == wanted) else {
            let hint = text::suggestion(wanted, known.iter().map(|(name, _)| *name));
            return Err(format!(
                "the reference client has no fault `{wanted}`{hint} (`mcp-proctor list --faults` shows them)"
            ));
        };
        chosen.extend(edits);
    }
    Ok(chosen)
}
