//! Faults in tasks.

mod extension;
mod negotiation;
mod receiver;
mod requestor;

use super::Fault;

const GET: &str = "tasks/get";
const RESULT: &str = "tasks/result";
const CANCEL: &str = "tasks/cancel";
const LIST: &str = "tasks/list";

pub fn faults() -> Vec<Fault> {
    [negotiation::faults(), requestor::faults(), extension::faults(), receiver::faults()]
        .into_iter()
        .flatten()
        .collect()
}
