//! Challenges, and finding the authorization server.

use super::{prelude::*, scopes::follows_challenge};
use crate::protocol::oauth::{OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA};

const RESOURCE: &str =
    "basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements";
const LOCATION: &str = "basic/authorization/authorization-server-discovery#authorization-server-location";
const SERVER: &str = "basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery";
const FALLBACKS: &str = "basic/authorization#fallbacks-for-servers-without-metadata-discovery";
const OVERVIEW: &str = "basic/authorization/index#overview";
const HANDLING: &str = "basic/authorization/index#token-handling";

/// More than a client's calls at one time could draw.
const TOO_MANY_REFUSALS: usize = 50;

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/acts-on-401", SINCE_JUNE, RESOURCE)
            .also(should("auth/acts-on-401-should", ONLY_MARCH, "basic/authorization#example-authorization-code-grant"))
            .says("After a 401 the client gets a token, and makes its request again.")
            .by_step(),
        must("auth/parses-challenge", SINCE_JUNE, RESOURCE)
            .says("WWW-Authenticate is read by HTTP's grammar: names in any case, values bare or quoted, nothing inside quotes.")
            .judged(on!(authorization, |request, flow| reads_challenge(request, flow, Style::Unusual)))
            .by_step(),
        must("auth/finds-bearer-among-challenges", SINCE_JUNE, RESOURCE)
            .says("The Bearer challenge is found when others come with it.")
            .judged(on!(authorization, |request, flow| reads_challenge(request, flow, Style::AmongOthers)))
            .by_step(),
        should("auth/401-loop-is-bounded", SINCE_MARCH, HANDLING)
            .says("When every try draws another 401, the client gives up after a few.")
            .judged(on!(refusal, |_, flow| is_not_looping(flow)))
            .judged(on!(ending, |ending, flow| kept_if(ending.has_failed && flow.useless_tokens > 0))),
        should("auth/recovers-from-early-401", SINCE_MARCH, HANDLING)
            .says("A 401 for a token that has not expired leads to a new token, or to an error for the application.")
            .by_step(),
        must("auth/metadata-at-origin-root", ONLY_MARCH, "basic/authorization#authorization-base-url")
            .says("The authorization server's metadata is sought at the root of the MCP server's origin.")
            .judged(on!(authorization, |_, flow| asked_at_root(flow)))
            .by_step(),
        must("auth/metadata-before-defaults", ONLY_MARCH, FALLBACKS)
            .says("The default endpoints are used only after metadata was asked for.")
            .judged(on!(authorization, |_, flow| {
                if !flow.is_complete {
                    return NotMet;
                }
                kept_unless(flow.server_lookups.is_empty(), || breach("the client authorized without asking for metadata"))
            })),
        must("auth/default-endpoints", ONLY_MARCH, FALLBACKS)
            .says("Without metadata, the client uses /authorize, /token and /register on the MCP server's origin.")
            .by_step(),
        should("auth/discovery-version-header", ONLY_MARCH, "basic/authorization#server-metadata-discovery-headers")
            .says("A request for the authorization server's metadata has an MCP-Protocol-Version header.")
            .judged(on!(server_lookup, |lookup, _| {
                let message = "the request for metadata has no MCP-Protocol-Version";
                kept_unless(!lookup.has_version_header, || breach(message).in_header("mcp-protocol-version"))
            })),
        must("auth/uses-resource-metadata", SINCE_JUNE, OVERVIEW)
            .says("The authorization server is learnt from the MCP server's resource metadata.")
            .judged(on!(authorization, |_, flow| {
                if !flow.is_complete || flow.refusal.is_none() {
                    return NotMet;
                }
                let message = "the client authorized without asking for resource metadata";
                kept_unless(flow.resource_lookups.is_empty(), || breach(message))
            })),
        must("auth/challenge-url-is-used", SINCE_NOVEMBER, RESOURCE)
            .also(should("auth/challenge-url-is-used-should", ONLY_JUNE, LOCATION))
            .says("Resource metadata is fetched from the challenge's `resource_metadata` URL.")
            .judged(on!(authorization, |_, flow| fetched_named_metadata(flow, Style::Plain)))
            .by_step(),
        must("auth/well-known-fallback", SINCE_NOVEMBER, RESOURCE)
            .says("If the challenge names no metadata, the well-known address with the endpoint's path is tried, then the root.")
            .judged(on!(resource_lookup, tries_path_before_root))
            .by_step(),
        must("auth/resource-metadata-matches", SINCE_JUNE, LOCATION)
            .says("Resource metadata whose `resource` is another server leads to no authorization.")
            .judged(on!(resource_lookup, |lookup, flow| kept_if(fit(lookup, flow) == Some(Fit::Foreign))))
            .judged(on!(authorization, |_, flow| did_not_use(flow, Fit::Foreign))),
        should("auth/resource-metadata-identical", SINCE_JUNE, LOCATION)
            .says("Metadata that a challenge names is used only if its `resource` is the very URL that was called.")
            .judged(on!(resource_lookup, |lookup, flow| kept_if(fit(lookup, flow) == Some(Fit::Wider))))
            .judged(on!(authorization, |_, flow| did_not_use(flow, Fit::Wider))),
        must("auth/ignores-unknown-metadata", SINCE_JUNE, LOCATION)
            .says("Members of metadata that the client does not know have no effect.")
            .by_step(),
        should("auth/picks-a-listed-server", SINCE_JUNE, LOCATION)
            .says("Given several authorization servers, the client goes on with one of them.")
            .by_step(),
        must("auth/uses-server-metadata", SINCE_MARCH, SERVER)
            .says("The client uses the endpoints that the authorization server's metadata gives.")
            .judged(on!(registration, |it, flow| is_published(&it.request.address, "registration_endpoint", flow)))
            .judged(on!(authorization, |it, flow| is_published(&it.address, "authorization_endpoint", flow)))
            .judged(on!(token, |it, flow| is_published(&it.request.address, "token_endpoint", flow))),
        must("auth/supports-oidc-discovery", SINCE_NOVEMBER, OVERVIEW)
            .says("An authorization server that has only an OpenID configuration is found.")
            .by_step(),
        must("auth/discovery-order-with-path", SINCE_NOVEMBER, SERVER)
            .also(must("auth/issuer-path-inserted", ONLY_JUNE, "basic/authorization#server-metadata-discovery"))
            .says("For an issuer with a path, the order is OAuth's address before the path, OpenID's before it, OpenID's after it.")
            .judged(on!(server_lookup, |lookup, flow| is_in_order(lookup, flow, true)))
            .by_step(),
        must("auth/discovery-order-without-path", SINCE_NOVEMBER, SERVER)
            .says("For an issuer without a path, OAuth's address is tried before OpenID's.")
            .judged(on!(server_lookup, |lookup, flow| is_in_order(lookup, flow, false))),
        must("auth/metadata-issuer-matches", SINCE_MARCH, SERVER)
            .says("Metadata whose `issuer` is not the one that it was fetched for is not used.")
            .judged(on!(server_lookup, |lookup, flow| kept_if(has_foreign_issuer(lookup, flow))))
            .judged(on!(registration, |it, flow| is_not_from_foreign_metadata(&it.request.address, flow)))
            .judged(on!(authorization, |it, flow| is_not_from_foreign_metadata(&it.address, flow))),
    ]
}

fn reads_challenge(request: &Authorization, flow: &Flow, style: Style) -> Outcome {
    match (fetched_named_metadata(flow, style), follows_challenge(request, flow, style)) {
        (Broken(found), _) | (_, Broken(found)) => Broken(found),
        (NotMet, NotMet) => NotMet,
        _ => Kept,
    }
}

fn is_not_looping(flow: &Flow) -> Outcome {
    if flow.useless_tokens >= TOO_MANY_TRIES {
        return broken(format!("the client went on after {TOO_MANY_TRIES} new tokens in a row had drawn 401"));
    }
    if flow.is_complete && flow.idle_refusals >= TOO_MANY_REFUSALS {
        return broken(format!("the client was refused {TOO_MANY_REFUSALS} times in a row, and only asked again"));
    }
    NotMet
}

fn asked_at_root(flow: &Flow) -> Outcome {
    if !flow.is_complete || flow.server_lookups.is_empty() || flow.resource_metadata().is_some() {
        return NotMet;
    }
    let has_asked = flow.server_lookups.iter().any(|lookup| lookup.address.path == SERVER_METADATA);
    kept_unless(!has_asked, || breach(format!("the client never asked for {SERVER_METADATA}")))
}

/// The URL that the latest challenge gives for the resource metadata.
fn named_metadata(flow: &Flow) -> Option<&str> {
    flow.refusal.as_ref()?.parameters.get("resource_metadata")
}

fn fetched_named_metadata(flow: &Flow, style: Style) -> Outcome {
    let Some(url) = named_metadata(flow) else { return NotMet };
    if flow.resource_lookups.is_empty() || flow.refusal.as_ref().is_none_or(|refusal| refusal.style != style) {
        return NotMet;
    }
    let was_fetched = flow.resource_lookups.iter().any(|lookup| Address::of(url).as_ref() == Some(&lookup.address));
    kept_unless(!was_fetched, || breach(format!("the challenge names {url}, but the client looked elsewhere")))
}

fn tries_path_before_root(lookup: &Lookup, flow: &Flow) -> Outcome {
    let Some(resource) = &flow.resource else { return NotMet };
    if named_metadata(flow).is_some() || resource.path.is_empty() || lookup.address.path != RESOURCE_METADATA {
        return NotMet;
    }
    let with_path = format!("{RESOURCE_METADATA}{}", resource.path);
    let was_tried = flow.resource_lookups.iter().any(|earlier| earlier.address.path == with_path);
    if !was_tried && !flow.is_complete {
        return NotMet;
    }
    kept_unless(!was_tried, || breach(format!("the client asked at the root before it had tried {with_path}")))
}

/// How the `resource` of resource metadata differs from the endpoint that was called.
#[derive(PartialEq)]
enum Fit {
    Foreign,
    /// It lies above the endpoint, in metadata that a challenge named.
    Wider,
}

fn fit(lookup: &Lookup, flow: &Flow) -> Option<Fit> {
    let published = Address::of(lookup.document["resource"].as_str()?)?;
    let called = flow.resource.as_ref()?;
    if !published.covers(called) {
        return Some(Fit::Foreign);
    }
    let was_named = named_metadata(flow).and_then(Address::of).as_ref() == Some(&lookup.address);
    (was_named && published != *called).then_some(Fit::Wider)
}

fn did_not_use(flow: &Flow, wrong: Fit) -> Outcome {
    match flow.resource_metadata() {
        Some(lookup) if fit(lookup, flow) == Some(wrong) => {
            broken(format!("the client authorized, although the metadata is for {}", lookup.document["resource"]))
        }
        _ => NotMet,
    }
}

/// A server's own pages may lead on to any address, so only a host whose metadata is known is held to it.
fn is_published(address: &Address, role: &str, flow: &Flow) -> Outcome {
    let published = |server: &Value| server[role].as_str().and_then(Address::of);
    if flow.servers().any(|server| published(server).as_ref() == Some(address)) {
        return Kept;
    }
    match flow.server_at(address) {
        Some(server) if flow.is_complete || role != "authorization_endpoint" => {
            broken(format!("the client used {}, but the metadata's `{role}` is {}", address.path, server[role]))
        }
        _ => NotMet,
    }
}

/// Where the metadata of `issuer` is sought, in order.
fn well_known_addresses(issuer: &Address) -> Vec<Address> {
    let path = &issuer.path;
    let mut paths = vec![
        format!("{SERVER_METADATA}{path}"),
        format!("{OPENID_METADATA}{path}"),
        format!("{path}{OPENID_METADATA}"),
    ];
    paths.dedup();
    paths.iter().map(|path| issuer.with_path(path)).collect()
}

fn is_in_order(lookup: &Lookup, flow: &Flow, has_path: bool) -> Outcome {
    let mut issuers: Vec<_> = flow.listed_issuers().into_iter().filter_map(Address::of).collect();
    issuers.retain(|issuer| issuer.host == lookup.address.host);
    let [issuer] = issuers.as_slice() else { return NotMet };
    if issuer.path.is_empty() == has_path {
        return NotMet;
    }
    let addresses = well_known_addresses(issuer);
    // A client may try addresses of its own, but not first.
    let place = addresses.iter().position(|address| *address == lookup.address).unwrap_or(1);
    let was_tried = |address: &&Address| flow.server_lookups.iter().any(|earlier| earlier.address == **address);
    match addresses[..place].iter().find(|address| !was_tried(address)) {
        Some(_) if !flow.is_complete => NotMet,
        Some(skipped) => broken(format!("the client asked for {} before {}", lookup.address.path, skipped.path)),
        None => Kept,
    }
}

fn has_foreign_issuer(lookup: &Lookup, flow: &Flow) -> bool {
    let Some(issuer) = lookup.document["issuer"].as_str().and_then(Address::of) else { return false };
    let listed = flow.listed_issuers().into_iter().filter_map(Address::of).any(|listed| listed == issuer);
    let is_at_its_own_address = well_known_addresses(&issuer).contains(&lookup.address);
    let is_listed_here = listed && issuer.host == lookup.address.host;
    !is_at_its_own_address && !is_listed_here
}

fn is_not_from_foreign_metadata(endpoint: &Address, flow: &Flow) -> Outcome {
    let Some(server) = flow.server_at(endpoint) else { return NotMet };
    let mut sources = flow.server_lookups.iter().filter(|lookup| lookup.document == *server);
    if sources.all(|lookup| has_foreign_issuer(lookup, flow)) {
        return broken(format!("the client used metadata that gives {} as its issuer", server["issuer"]));
    }
    NotMet
}
