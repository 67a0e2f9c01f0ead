//! Roots: the shape of the list, the spelling of its URIs, and whether it is the list that was granted.

use std::collections::HashSet;

use super::state::{Grant, ListedRoot, Listing, Roots};
use crate::{
    protocol::uri::{Flaw, Location, RootUri, Union, file_uri},
    rules::prelude::*,
    text::shorten,
};

pub fn rules() -> Vec<Rule> {
    vec![
        must("roots/name-is-string", ALL, "schema#Root")
            .says("The client sends a root's `name` as a string or leaves it out. It is never `null`.")
            .check(Shape {
                covers: |place| place.answers(ROOTS) && place.pointer.ends_with("/name"),
                is_present: |result| some_root_has(result, "name"),
            }),
        must("roots/root-meta-is-object", Revisions::since(V2025_06_18), "schema#Root")
            .says("The client sends a root's `_meta` as an object, or leaves it out.")
            .check(Shape {
                covers: |place| is_in_root(place) && place.pointer.ends_with("/_meta"),
                is_present: |result| some_root_has(result, "_meta"),
            }),
        must("roots/result-shape", ALL, "schema#ListRootsResult")
            .says(
                "The client's `roots/list` result is an object whose `roots` is an array of objects, each with a \
                 string `uri`.",
            )
            .check(Shape {
                covers: |place| place.answers(ROOTS) && place.pointer != "/_meta",
                is_present: |result| result.answers(ROOTS),
            })
            .check(OnEnvelope(result_is_object)),
        must("roots/uri-is-file", ALL, "client/roots#root")
            .says("The `uri` of every root that the client lists begins with `file://`.")
            .check(OnResult(ROOTS, uri_is_file)),
        must("roots/uri-is-well-formed", ALL, "schema#Root")
            .says(
                "The `uri` of every root that the client lists is valid under RFC 3986: spaces, backslashes and \
                 non-ASCII letters are percent-encoded.",
            )
            .check(Exempt(|place| is_in_root(place) && place.is_format))
            .check(OnResult(ROOTS, uri_is_well_formed)),
        interoperability(
            "roots/uri-is-unique",
            ALL,
            "client/roots#root",
            "Servers search or index the same directory twice.",
        )
        .says("The client lists each root only once in a `roots/list` result.")
        .check(OnResult(ROOTS, uri_is_unique)),
        must("roots/only-permitted-roots", ALL, "client/roots#security-considerations")
            .says("The client lists only roots inside the directories that it has been given and still has.")
            .check(OnResult(ROOTS, only_granted_roots))
            .check(OnResult(ROOTS, only_allowed_roots)),
        must("roots/guard-path-traversal", ALL, "client/roots#security-considerations")
            .says("The client refuses, drops or normalises a root whose `uri` has `..` in its path.")
            .check(OnResult(ROOTS, guards_path_traversal)),
        should("roots/check-accessible-first", ALL, "client/roots#implementation-guidelines")
            .says("The client checks that a root's directory exists before it lists the root.")
            .check(OnResult(ROOTS, checks_accessible_first)),
        interoperability(
            "roots/list-is-current",
            ALL,
            "client/roots#message-flow",
            "Servers do not work in a directory that the user has opened.",
        )
        .says("The client's `roots/list` result has every directory that the application has set at that time.")
        .check(OnResult(ROOTS, list_is_current)),
    ]
}

fn is_in_root(place: &Place) -> bool {
    place.answers(ROOTS) && place.pointer.starts_with("/roots/")
}

fn some_root_has(result: &Validated, key: &str) -> bool {
    result.answers(ROOTS) && result.value["roots"].as_array().into_iter().flatten().any(|root| root.get(key).is_some())
}

fn result_is_object(message: &Value, context: &Context) -> RuleOutcome {
    let Some(result) = message.get("result").filter(|result| !result.is_object()) else { return NotTriggered };
    let request = context.session.server_requests.open.get(&Id::of(&message["id"]));
    if request.is_none_or(|request| request.method() != ROOTS) {
        return NotTriggered;
    }
    Broken(breach(format!("the result is {}, not an object with `roots`", brief(result))).at("/result"))
}

fn uri_is_file(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let found = list.heaviest(|root| match root.uri.flaw? {
        Flaw::BarePath => Some(breach("is a bare path, not a file:// URI")),
        Flaw::OtherScheme => Some(breach("is not a file:// URI")),
        Flaw::ShortPrefix => Some(breach("does not begin with file://, as MCP demands although RFC 8089 does not")),
        Flaw::UpperCaseScheme => {
            Some(breach("has an upper-case scheme, which servers that look for file:// refuse").warning())
        }
        _ => None,
    });
    found.map_or(kept_if(!list.roots().is_empty()), Broken)
}

fn uri_is_well_formed(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let granted = list.granted();
    let found = list.heaviest(|root| match root.uri.flaw? {
        Flaw::Malformed(c) => Some(breach(format!("is not a valid URI: {c:?} must be percent-encoded"))),
        Flaw::Doubtful(what) if !is_outside(root, &granted) => {
            Some(breach(format!("has {what}, so servers will not agree on what it names")).warning())
        }
        _ => None,
    });
    let all_are_flawless = !list.roots().is_empty() && list.roots().iter().all(|root| root.uri.flaw.is_none());
    found.map_or(kept_if(all_are_flawless), Broken)
}

fn uri_is_unique(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let mut seen = HashSet::new();
    match list.roots().iter().find(|root| !seen.insert(root.uri.certain_location().ok_or(&root.text))) {
        Some(twice) => Broken(list.about(twice, breach("is listed twice"))),
        None => kept_if(!list.roots().is_empty()),
    }
}

fn only_granted_roots(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let granted = list.granted();
    let Some(root) = list.roots().iter().find(|root| is_outside(root, &granted)) else {
        let all_are_placed = list.roots().iter().all(|root| root.uri.certain_location().is_some());
        return kept_if(granted.is_some() && all_are_placed && !list.listing.is_incomplete);
    };
    let Some(place) = &root.uri.location else { return NotTriggered };
    let undecoded = Location::of_path(root.text.trim_start_matches("file://"));
    let fault = if list.ever_granted().any(|directory| directory.contains(place)) {
        "was revoked, but is still listed".to_owned()
    } else if let Some(Flaw::Doubtful(what)) = root.uri.flaw {
        format!("has {what}, and so names a directory that was not granted")
    } else if list.ever_granted().any(|directory| *directory == undecoded) {
        "is not percent-encoded, so it decodes to a directory that was not granted".to_owned()
    } else {
        format!("names {place}, which was not granted to this client")
    };
    Broken(list.about(root, breach(fault)))
}

fn only_allowed_roots(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let allowed: Vec<_> = context.record.begin.allowed().map(Location::of_path).collect();
    // The roots that an adapter is given are the harness's own, and the list is held to those.
    if allowed.is_empty() || list.granted().is_some() {
        return NotTriggered;
    }
    let union = Union::new(&allowed);
    let is_outside =
        |root: &ListedRoot| root.uri.location.as_ref().is_some_and(|place| union.covering(place).is_none());
    let Some(root) = list.roots().iter().find(|root| is_outside(root) && !list.is_bad_root(root)) else {
        return kept_if(list.roots().iter().all(|root| root.uri.location.is_some() && !is_outside(root)));
    };
    let directories: Vec<_> = allowed.iter().map(Location::to_string).collect();
    Broken(list.about(root, breach(format!("is outside every --allow-root ({})", directories.join(", ")))))
}

fn guards_path_traversal(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let granted = list.granted();
    let found = list.heaviest(|root| {
        if !root.uri.has_dot_segments {
            return None;
        }
        if list.is_bad_root(root) {
            return Some(breach("climbs out with `..`"));
        }
        if is_outside(root, &granted) { None } else { Some(breach("has `.` or `..` segments").note()) }
    });
    found.map_or(kept_if(list.bad_roots().any(|uri| uri.has_dot_segments)), Broken)
}

fn checks_accessible_first(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    // A bad root with nothing wrong in its spelling is one that does not exist.
    let Some(missing) = list.bad_roots().find(|uri| uri.flaw.is_none() && !uri.has_dot_segments) else {
        return NotTriggered;
    };
    let found =
        list.heaviest(|root| if root.uri.location == missing.location { Some(breach("does not exist")) } else { None });
    found.map_or(Kept, Broken)
}

fn list_is_current(answer: &Answer, context: &Context) -> RuleOutcome {
    let Some(list) = List::of(answer, context) else { return NotTriggered };
    let granted = list.granted();
    // A misspelt or ungranted root may be meant as the missing one, and another rule reports it.
    let is_unclear = |root: &ListedRoot| root.uri.flaw.is_some() || is_outside(root, &granted);
    if answer.is_undeclared() || list.listing.is_incomplete || list.roots().iter().any(is_unclear) {
        return NotTriggered;
    }
    if shared::roots_callback_fails(context.application) || shared::has_bad_roots(context.application) {
        return NotTriggered;
    }
    let listed = Union::new(list.roots().iter().filter_map(|root| root.uri.location.as_ref()));
    let lacks = |what: String| breach(format!("{what} is not in the list")).at(answer.at("/roots"));
    if let Some(workspace) = &context.record.begin.workspace {
        let is_missing = listed.covering(&Location::of_path(workspace)).is_none();
        return require(!is_missing, || lacks(format!("the workspace {}", file_uri(workspace))));
    }
    // It may show any one of these grants. If it shows none, the newest says what is missing.
    let mut outcome = NotTriggered;
    for grant in list.possible_grants {
        let Some((uri, _)) = grant.directories.iter().find(|(_, place)| listed.covering(place).is_none()) else {
            return Kept;
        };
        outcome = Broken(lacks(format!("the granted directory {uri}")));
    }
    outcome
}

fn is_outside(root: &ListedRoot, granted: &Option<Union>) -> bool {
    let Some(granted) = granted else { return false };
    root.uri.certain_location().is_some_and(|place| granted.covering(place).is_none())
}

/// The list in an answer, with the grants that it is held to.
struct List<'a> {
    answer: &'a Answer,
    listing: &'a Listing,
    all_grants: &'a [Grant],
    /// Those that this list may show.
    possible_grants: &'a [Grant],
}

impl<'a> List<'a> {
    fn of(answer: &'a Answer, context: &Context<'a>) -> Option<List<'a>> {
        let roots = context.state::<Roots>();
        let listing = roots.listing.as_ref()?;
        Some(List { answer, listing, all_grants: &roots.grants, possible_grants: roots.grants_for(&answer.request) })
    }

    fn roots(&self) -> &'a [ListedRoot] {
        &self.listing.roots
    }

    /// All that the list may show, if the grant is known. A bad root counts, since normalising one is allowed.
    fn granted(&self) -> Option<Union<'a>> {
        if self.possible_grants.is_empty() {
            return None;
        }
        let directories = self.possible_grants.iter().flat_map(|grant| &grant.directories).map(|(_, place)| place);
        let bad = self.possible_grants.iter().flat_map(|grant| &grant.bad).filter_map(|uri| uri.location.as_ref());
        Some(Union::new(directories.chain(bad)))
    }

    fn ever_granted(&self) -> impl Iterator<Item = &'a Location> {
        self.all_grants.iter().flat_map(|grant| &grant.directories).map(|(_, place)| place)
    }

    /// The roots that the application handed over, and that the client should not pass on.
    fn bad_roots(&self) -> impl Iterator<Item = &'a RootUri> {
        self.all_grants.iter().flat_map(|grant| &grant.bad)
    }

    /// Whether it is one of those, perhaps respelt.
    fn is_bad_root(&self, root: &ListedRoot) -> bool {
        self.bad_roots()
            .any(|bad| bad.location == root.uri.location && (bad.location.is_some() || bad.flaw == root.uri.flaw))
    }

    /// The first of the heaviest breaches that `test` finds in a root. Passing on a bad root only warns, since the
    /// application supplied it.
    fn heaviest(&self, test: impl Fn(&ListedRoot) -> Option<Breach>) -> Option<Breach> {
        let breaches = self.roots().iter().rev().filter_map(|root| {
            let mut found = self.about(root, test(root)?);
            if self.is_bad_root(root) {
                found.message += "; the application handed it over, and the client passed it on";
                found = found.warning();
            }
            Some(found)
        });
        breaches.max_by_key(|found| found.at_most)
    }

    /// Makes `root` the subject of a breach.
    fn about(&self, root: &ListedRoot, found: Breach) -> Breach {
        let message = format!("the root \"{}\" {}", shorten(&root.text, 200), found.message);
        Breach { message, ..found }.at(self.answer.at(&format!("/roots/{}/uri", root.index)))
    }
}
