//! Completion of the arguments of prompts and resource templates.

use super::prelude::*;

pub fn area() -> Area {
    let rules = [
        should(
            "completion/sends-earlier-arguments",
            Revisions::since(V2025_06_18),
            "server/utilities/completion#requesting-completions",
        )
        .says("The arguments that the application has filled in already go along in `context.arguments`.")
        .check(ByStep),
        should(
            "completion/copes-with-partial-results",
            ALL,
            "server/utilities/completion#implementation-considerations",
        )
        .says("An answer with no values, or with only some of them, is no failure.")
        .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}
