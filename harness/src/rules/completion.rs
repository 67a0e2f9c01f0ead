//! Completion of the arguments of prompts and resource templates.

use super::prelude::*;

pub fn area() -> Area {
    let rules = [
        interoperability(
            "completion/sends-earlier-arguments",
            Revisions::since(V2025_06_18),
            "server/utilities/completion#requesting-completions",
            "The server cannot narrow its suggestions by what the user has already chosen.",
        )
        .says("In `completion/complete`, the client sends the arguments already filled in as `context.arguments`.")
        .check(ByStep),
        should(
            "completion/copes-with-partial-results",
            ALL,
            "server/utilities/completion#implementation-considerations",
        )
        .says("The client accepts a `completion/complete` result that has no `values`, or has `hasMore`.")
        .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}
