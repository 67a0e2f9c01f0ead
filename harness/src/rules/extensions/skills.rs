//! Skills: directories of instructions, whose files the client checks against the server's entry for them.

use super::is_declared;
use crate::{
    protocol::extension::{Extension, GET_SKILL, READ_DIRECTORY, SKILL_FILE},
    rules::{
        coverage::{Unjudged, unjudged},
        prelude::*,
    },
};

macro_rules! page {
    ($anchor:literal) => {
        concat!(
            "https://github.com/modelcontextprotocol/ext-skills/blob/main/specification/stable/skills.mdx#",
            $anchor
        )
    };
}

const NO_WAY_TO_LOAD: &str =
    "Each host has its own way for a model to load a skill, which the fake model does not know.";

pub const UNJUDGED: [Unjudged; 5] = [
    unjudged("skills/origin-reaches-model", MODERN, NO_WAY_TO_LOAD),
    unjudged("skills/reads-stay-on-their-server", MODERN, NO_WAY_TO_LOAD),
    unjudged("skills/allowed-tools-needs-approval", MODERN, NO_WAY_TO_LOAD),
    unjudged("skills/approval-is-bound-to-content", MODERN, "What a user is asked to approve is not on the wire."),
    unjudged("skills/says-why-too-large", MODERN, "A client may take a larger skill, and its words are its own."),
];

pub fn rules() -> Vec<Rule> {
    vec![
        interoperability(
            "skills/only-if-declared",
            MODERN,
            page!("capability-negotiation"),
            "The server answers -32601, or fails in a way of its own.",
        )
        .says("The client sends `skills/list` and `skills/get` only to a server that has declared the extension.")
        .check(OnRequest(only_if_declared)),
        must("skills/directory-only-if-declared", MODERN, page!("capability-negotiation"))
            .says("The client sends `resources/directory/read` only to a server that has declared `directoryRead`.")
            .check(OnRequest(directory_only_if_declared)),
        must("skills/get-names-skill-file", MODERN, page!("getting-a-skill"))
            .says("The `uri` in the client's `skills/get` is that of a `SKILL.md`.")
            .check(OnRequest(get_names_skill_file)),
        interoperability(
            "skills/entries-reach-application",
            MODERN,
            page!("skill-entries"),
            "The application cannot offer a skill, or shows its user other front matter than the model gets.",
        )
        .says(
            "The client gives the application each skill's entry with all its front matter, and each \
             directory's children.",
        )
        .check(ByStep),
        must("skills/no-prefetch", MODERN, page!("lazy-retrieval"))
            .says(
                "The client reads a `SKILL.md` only when the skill is loaded, and any other file only when it is \
                 needed.",
            )
            .check(ByStep),
        must("skills/loads-by-uri", MODERN, page!("listing-skills"))
            .says("The client loads a skill by its URI, even if `skills/list` leaves that skill out.")
            .check(ByStep),
        interoperability(
            "skills/reads-valid-files",
            MODERN,
            page!("verification-on-read"),
            "A skill that is in order cannot be used.",
        )
        .says("The client gives the application the bytes of each file that fits its entry, under any URI scheme.")
        .check(ByStep),
        must("skills/verifies-digest", MODERN, page!("verification-on-read"))
            .says("The client refuses a skill's file whose SHA-256 digest is not the one in the skill's entry.")
            .check(ByStep),
        must("skills/verifies-size", MODERN, page!("verification-on-read"))
            .says("The client refuses a skill's file whose length in bytes is not the `size` in the skill's entry.")
            .check(ByStep),
        must("skills/verifies-frontmatter", MODERN, page!("frontmatter-verification"))
            .says("The client refuses a skill whose `SKILL.md` has other front matter than its entry, in any field.")
            .check(ByStep),
        must("skills/stops-at-failed-verification", MODERN, page!("verification-on-read"))
            .says("When a `SKILL.md` does not fit its entry, the client reads none of that skill's other files.")
            .check(ByStep),
        must("skills/reads-only-listed-files", MODERN, page!("the-acting-window-and-the-held-entry"))
            .says(
                "The client reads only those files of a skill that are in the entry from which it loaded the \
                 skill.",
            )
            .check(ByStep),
        must("skills/refuses-invalid-entry", MODERN, page!("resources"))
            .says("The client does not load a skill whose `resources` is neither a list nor `\"dynamic\"`.")
            .check(ByStep),
        must("skills/takes-largest-skill", MODERN, page!("limits"))
            .says("The client loads a skill of 512 files and 16 MiB.")
            .check(ByStep),
        must("skills/keeps-names-apart", MODERN, page!("names"))
            .says("The client keeps both of two skills that have one name and different URIs.")
            .check(ByStep),
        must("skills/keeps-servers-apart", MODERN, page!("skill-uris"))
            .says("The client keeps the skills of two servers apart, even if they have one URI.")
            .check(ByStep),
        must("skills/scheme-makes-no-skill", MODERN, page!("resource-mapping"))
            .says("The client does not load a `skill://` resource as a skill if `skills/get` does not know it.")
            .check(ByStep),
        must("skills/authority-is-not-resolved", MODERN, page!("resource-mapping"))
            .says("The client reads a skill's files from the server, and does not contact the host in their URI.")
            .check(ByStep),
        interoperability(
            "skills/reads-changed-file-again",
            MODERN,
            page!("lazy-retrieval"),
            "A skill that has changed cannot be loaded until the cached file expires.",
        )
        .says(
            "When a skill's entry has a new digest for a file, the client reads that file again, whatever it \
             has cached.",
        )
        .check(ByStep),
        advice("skills/caches-files", MODERN, page!("lazy-retrieval"))
            .says(
                "The client reuses a skill's file while its digest stays the same. A library may leave that to \
                 its host.",
            )
            .check(ByStep),
    ]
}

fn only_if_declared(request: &Value, context: &Context) -> RuleOutcome {
    if !Extension::Skills.has_method(request.method()) {
        return NotTriggered;
    }
    is_declared(request, Extension::Skills, None, context)
}

fn directory_only_if_declared(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() != READ_DIRECTORY {
        return NotTriggered;
    }
    is_declared(request, Extension::Skills, Some("directoryRead"), context)
}

fn get_names_skill_file(request: &Value, context: &Context) -> RuleOutcome {
    if request.method() != GET_SKILL || context.is_commanded {
        return NotTriggered;
    }
    let uri = &request.params()["uri"];
    let file = uri.as_str().and_then(|uri| uri.rsplit('/').next());
    require(file == Some(SKILL_FILE), || breach(format!("skills/get asks for {}", brief(uri))).at("/params/uri"))
}
