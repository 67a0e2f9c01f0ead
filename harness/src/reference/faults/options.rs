//! Faults in the options that a library has beyond its defaults.

use super::prelude::*;

pub fn faults() -> Vec<Fault> {
    vec![fault(
        "ignores-options",
        "options/take-effect",
        "options/cache-modes",
        Obeys(|command, _| command["options"] = Value::Null),
    )]
}
