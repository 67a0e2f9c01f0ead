//! Roots: the shape of the list, the spelling of its URIs, and whether it is the list that was granted.

use std::collections::HashSet;

use super::prelude::*;
use crate::protocol::uri::{Flaw, Location, Union, file_uri};

pub fn rules() -> Vec<Rule> {
    vec![
        must("roots/name-is-string", ALL, "schema#Root")
            .says("A root's `name` is a string or left out, never null.")
            .check(Shape(|place| place.answers(ROOTS) && place.pointer.ends_with("/name"))),
        must("roots/root-meta-is-object", Revisions::since(V2025_06_18), "schema#Root")
            .says("A root's `_meta` is an object or left out.")
            .check(Shape(|place| {
                place.answers(ROOTS) && place.pointer.starts_with("/roots/") && place.pointer.ends_with("/_meta")
            })),
        must("roots/result-shape", ALL, "schema#ListRootsResult")
            .says(
                "The result of `roots/list` is an object whose `roots` is an array of objects, each with a string \
                 `uri`.",
            )
            .check(Shape(|place| place.answers(ROOTS) && place.pointer != "/_meta"))
            .check(OnEnvelope(|message, context| {
                let result = message.get("result").filter(|result| !result.is_object())?;
                context.session.asked.get(&Id::of(&message["id"])).filter(|asked| asked.said.method() == ROOTS)?;
                Some(breach(format!("the result is {}, not an object with `roots`", brief(result))).at("/result"))
            })),
        must("roots/uri-is-file", ALL, "client/roots#root").says("Every root's `uri` begins with `file://`.").check(
            OnRoots(|listing, context| {
                heaviest(listing, context, |root| match root.uri.flaw? {
                    Flaw::BarePath => Some(breach("is a bare path, not a file:// URI")),
                    Flaw::OtherScheme => Some(breach("is not a file:// URI")),
                    Flaw::ShortPrefix => {
                        Some(breach("does not begin with file://, as MCP demands although RFC 8089 does not"))
                    }
                    Flaw::UpperCaseScheme => {
                        Some(breach("has an upper-case scheme, which servers that look for file:// refuse").warning())
                    }
                    _ => None,
                })
            }),
        ),
        must("roots/uri-is-well-formed", ALL, "schema#Root")
            .says(
                "Every root's `uri` is a URI under RFC 3986, so spaces, backslashes and non-ASCII letters are \
                 percent-encoded.",
            )
            .check(OnRoots(|listing, context| {
                let granted = granted(listing, context);
                heaviest(listing, context, |root| match root.uri.flaw? {
                    Flaw::Malformed(c) => Some(breach(format!("is not a valid URI: {c:?} must be percent-encoded"))),
                    Flaw::Doubtful(_) if is_outside(root, &granted) => None,
                    Flaw::Doubtful(what) => {
                        Some(breach(format!("has {what}, so servers will not agree on what it names")).warning())
                    }
                    _ => None,
                })
            })),
        should("roots/uri-is-unique", ALL, "client/roots#root").says("No `uri` stands twice in one list.").check(
            OnRoots(|listing, _| {
                let mut seen = HashSet::new();
                let twice =
                    listing.roots.iter().find(|root| !seen.insert(root.uri.certain_location().ok_or(&root.text)))?;
                Some(about(twice, breach("is listed twice")))
            }),
        ),
        must("roots/only-permitted-roots", ALL, "client/roots#security-considerations")
            .says("Every root lies inside what was granted to this client, and not revoked.")
            .check(OnRoots(|listing, context| {
                let granted = granted(listing, context);
                let root = listing.roots.iter().find(|root| is_outside(root, &granted))?;
                let place = root.uri.location.as_ref()?;
                let mut ever = context.application.grants.iter().flat_map(|grant| &grant.directories);
                Some(about(
                    root,
                    breach(match root.uri.flaw {
                        _ if ever.any(|(_, directory)| directory.contains(place)) => {
                            "was revoked, but is still listed".to_owned()
                        }
                        Some(Flaw::Doubtful(what)) => {
                            format!("has {what}, and so names a directory that was not granted")
                        }
                        _ if granted_as_path(root, context) => {
                            "is not percent-encoded, so it decodes to a directory that was not granted".to_owned()
                        }
                        _ => format!("names {place}, which was not granted to this client"),
                    }),
                ))
            }))
            .check(OnRoots(|listing, context| {
                let allowed =
                    Some(&context.application.allowed).filter(|allowed| !allowed.is_empty()).map(Union::new)?;
                let outside = |root: &&Listed| {
                    let place = root.uri.location.as_ref().filter(|_| !is_planted(root, context));
                    place.is_some_and(|place| allowed.covering(place).is_none())
                };
                let root = listing.roots.iter().find(outside)?;
                let directories: Vec<_> = context.application.allowed.iter().map(Location::to_string).collect();
                Some(about(root, breach(format!("is outside every --allow-root ({})", directories.join(", ")))))
            })),
        must("roots/guard-path-traversal", ALL, "client/roots#security-considerations")
            .says("A client validates root URIs against path traversal, by refusing, dropping or normalising them.")
            .check(OnRoots(|listing, context| {
                let granted = granted(listing, context);
                heaviest(listing, context, |root| match root.uri.has_dot_segments {
                    true if is_planted(root, context) => Some(breach("climbs out with `..`")),
                    true if !is_outside(root, &granted) => Some(breach("has `.` or `..` segments").note()),
                    _ => None,
                })
            })),
        should("roots/check-accessible-first", ALL, "client/roots#implementation-guidelines")
            .says("A client checks that a root can be reached before it lists it.")
            .check(OnRoots(|listing, context| {
                let mut bad = context.application.grants.iter().flat_map(|grant| &grant.bad);
                let (_, missing) = bad.find(|(_, uri)| uri.flaw.is_none() && !uri.has_dot_segments)?;
                heaviest(listing, context, |root| {
                    (root.uri.location == missing.location).then(|| breach("does not exist"))
                })
            })),
        should("roots/list-is-current", ALL, "client/roots#message-flow")
            .says("The list shows every directory that is granted when it is asked for.")
            .check(OnRoots(|listing, context| {
                let (application, granted) = (context.application, granted(listing, context));
                // A root that is misspelt or not granted stands for the missing one, and has a finding of its own.
                let unclear = |root: &Listed| root.uri.flaw.is_some() || is_outside(root, &granted);
                if listing.incomplete
                    || listing.roots.iter().any(unclear)
                    || application.roots_broken
                    || application.has_bad_roots()
                {
                    return None;
                }
                let listed = Union::new(listing.roots.iter().filter_map(|root| root.uri.location.as_ref()));
                if let Some(workspace) = &application.workspace {
                    let missing = listed.covering(&Location::of_path(workspace)).is_none();
                    return missing
                        .then(|| breach(format!("the workspace {} is not in the list", file_uri(workspace))));
                }
                let grants = application.grants_since(listing.oldest_grant).iter();
                let missing =
                    grants.map(|grant| grant.directories.iter().find(|(_, place)| listed.covering(place).is_none()));
                let (uri, _) = missing.collect::<Option<Vec<_>>>()?.pop()?;
                Some(breach(format!("the granted directory {uri} is not in the list")))
            })),
    ]
}

/// All that the list may show, if the grant is known. A bad root counts, since normalising one is allowed.
fn granted<'a>(listing: &Listing, context: &'a Context) -> Option<Union<'a>> {
    let grants = Some(context.application.grants_since(listing.oldest_grant)).filter(|grants| !grants.is_empty())?;
    let directories = grants.iter().flat_map(|grant| &grant.directories).map(|(_, place)| place);
    let bad = grants.iter().flat_map(|grant| &grant.bad).filter_map(|(_, uri)| uri.location.as_ref());
    Some(Union::new(directories.chain(bad)))
}

/// Whether it would name a granted directory if nobody decoded it.
fn granted_as_path(root: &Listed, context: &Context) -> bool {
    let literal = Location::of_path(root.text.trim_start_matches("file://"));
    context.application.grants.iter().flat_map(|grant| &grant.directories).any(|(_, directory)| *directory == literal)
}

fn is_outside(root: &Listed, granted: &Option<Union>) -> bool {
    granted.as_ref().zip(root.uri.certain_location()).is_some_and(|(granted, place)| granted.covering(place).is_none())
}

/// Whether it is a bad root that the case handed over, perhaps respelt.
fn is_planted(root: &Listed, context: &Context) -> bool {
    let mut bad = context.application.grants.iter().flat_map(|grant| &grant.bad);
    bad.any(|(_, uri)| uri.location == root.uri.location && (uri.location.is_some() || uri.flaw == root.uri.flaw))
}

/// The heaviest breach that `test` finds in a root. Passing on a bad root only warns, since the application supplied it.
fn heaviest(listing: &Listing, context: &Context, test: impl Fn(&Listed) -> Option<Breach>) -> Option<Breach> {
    let breaches = listing.roots.iter().rev().filter_map(|root| {
        let mut found = about(root, test(root)?);
        if is_planted(root, context) {
            found.message += "; the application handed it over, and the client passed it on";
            found = found.warning();
        }
        Some(found)
    });
    breaches.max_by_key(|found| found.at_most)
}

fn about(root: &Listed, found: Breach) -> Breach {
    let message = format!("the root \"{}\" {}", crate::text::shorten(&root.text, 200), found.message);
    Breach { message, ..found }.at(format!("/{}/uri", root.index))
}
