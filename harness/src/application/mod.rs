//! What makes the client talk: an adapter that takes commands, or a program that is launched for each run.

mod adapter;
mod launch;
mod pool;
mod process;

pub use self::{
    adapter::{Adapter, Loss},
    launch::Launcher,
    pool::{Company, Lease, Pool},
    process::{Process, cannot_start},
};
