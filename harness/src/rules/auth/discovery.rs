//! Challenges, and finding the authorization server.

use super::{prelude::*, scopes::scope_from_quoted_text};
use crate::protocol::oauth::{OPENID_METADATA, RESOURCE_METADATA, SERVER_METADATA};

const RESOURCE: &str =
    "basic/authorization/authorization-server-discovery#protected-resource-metadata-discovery-requirements";
const LOCATION: &str = "basic/authorization/authorization-server-discovery#authorization-server-location";
const SERVER: &str = "basic/authorization/authorization-server-discovery#authorization-server-metadata-discovery";
const FALLBACKS: &str = "basic/authorization#fallbacks-for-servers-without-metadata-discovery";
const OVERVIEW: &str = "basic/authorization/index#overview";
const HANDLING: &str = "basic/authorization/index#token-handling";

/// More refusals than a client's parallel calls could get.
const TOO_MANY_REFUSALS: usize = 50;

pub fn rules() -> Vec<Rule> {
    vec![
        must("auth/acts-on-401", SINCE_2025_06_18, RESOURCE)
            .also(interoperability(
                "auth/acts-on-401-should",
                ONLY_2025_03_26,
                "basic/authorization#example-authorization-code-grant",
                "The client cannot use a server that requires a login.",
            ))
            .says(
                "After a 401 from the MCP server, the client logs in and repeats its request with the access \
                 token.",
            )
            .check(ByStep)
            .last_resort(),
        must("auth/parses-challenge", SINCE_2025_06_18, RESOURCE)
            .says(
                "The client reads `WWW-Authenticate` by HTTP's grammar: names in any letter case, values quoted \
                 or bare, and no parameters inside a quoted value.",
            )
            .check(on_authorization(|request, flow| reads_challenge(request, flow, Style::Unusual)))
            .check(on_ending(|ending, flow| failed_for_other_cause(ending, flow, Style::Unusual)))
            .check(ByStep)
            .last_resort(),
        must("auth/finds-bearer-among-challenges", SINCE_2025_06_18, RESOURCE)
            .says(
                "The client finds the Bearer challenge in a `WWW-Authenticate` header that has other challenges \
                 too.",
            )
            .check(on_authorization(|request, flow| reads_challenge(request, flow, Style::AmongOthers)))
            .check(on_ending(|ending, flow| failed_for_other_cause(ending, flow, Style::AmongOthers)))
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/401-loop-is-bounded",
            SINCE_2025_03_26,
            HANDLING,
            "The client floods the authorization server, or opens the browser again and again.",
        )
        .says("When the MCP server answers each new token with 401, the client gives up after a few tries.")
        .check(on_refusal(|_, flow| is_not_looping(flow)))
        .check(on_ending(|ending, flow| kept_if(ending.has_failed && flow.useless_tokens > 0))),
        must("auth/recovers-from-early-401", SINCE_2025_03_26, oauth::TOKEN_RESPONSE)
            .since(3)
            .says(
                "When the MCP server answers 401 before a token's `expires_in` has passed, the client gets a new \
                 token and repeats its request with that one.",
            )
            .check(ByStep)
            .last_resort(),
        must("auth/metadata-at-origin-root", ONLY_2025_03_26, "basic/authorization#authorization-base-url")
            .says(
                "The client requests `/.well-known/oauth-authorization-server` at the root of the MCP server's \
                 origin.",
            )
            .check(on_authorization(|_, flow| asked_at_root(flow)))
            .check(ByStep)
            .last_resort(),
        must("auth/metadata-before-defaults", ONLY_2025_03_26, FALLBACKS)
            .says(
                "The client requests the authorization server's metadata before it falls back to `/authorize`, \
                 `/token` and `/register`.",
            )
            .check(on_authorization(asked_for_server_metadata)),
        must("auth/default-endpoints", ONLY_2025_03_26, FALLBACKS)
            .says(
                "If the authorization server has no metadata, the client uses `/authorize`, `/token` and \
                 `/register` on the MCP server's origin.",
            )
            .check(ByStep)
            .last_resort(),
        should(
            "auth/discovery-version-header",
            ONLY_2025_03_26,
            "basic/authorization#server-metadata-discovery-headers",
        )
        .says(
            "The client's request for the authorization server's metadata has an `MCP-Protocol-Version` \
                 header.",
        )
        .check(on_server_lookup(|lookup, _| {
            let message = "the request for metadata has no MCP-Protocol-Version";
            require(lookup.has_version_header, || breach(message).in_header("mcp-protocol-version"))
        })),
        must("auth/uses-resource-metadata", SINCE_2025_06_18, OVERVIEW)
            .says("The client finds the authorization server through the MCP server's protected resource metadata.")
            .check(on_authorization(asked_for_resource_metadata)),
        must("auth/challenge-url-is-used", SINCE_2025_11_25, RESOURCE)
            .also(interoperability(
                "auth/challenge-url-is-used-should",
                ONLY_2025_06_18,
                LOCATION,
                "The client cannot log in to a server that keeps its metadata at another address than the \
                 well-known one.",
            ))
            .says(
                "The client fetches the resource metadata from the URL in the `resource_metadata` parameter of \
                 `WWW-Authenticate`.",
            )
            .check(on_authorization(|_, flow| fetched_named_metadata(flow, Style::Plain)))
            .check(on_ending(|ending, flow| failed_for_other_cause(ending, flow, Style::Plain)))
            .check(ByStep)
            .last_resort(),
        must("auth/well-known-fallback", SINCE_2025_11_25, RESOURCE)
            .says(
                "If `WWW-Authenticate` has no `resource_metadata`, the client tries \
                 `/.well-known/oauth-protected-resource` with the MCP endpoint's path, and then without it.",
            )
            .check(on_resource_lookup(tries_path_before_root))
            .check(ByStep)
            .last_resort(),
        must("auth/resource-metadata-matches", SINCE_2025_06_18, oauth::METADATA_VALIDATION)
            .says("The client stops the login if the `resource` in the resource metadata names another server.")
            .check(on_resource_lookup(|lookup, flow| kept_if(fit(lookup, flow) == Some(Fit::Foreign))))
            .check(on_authorization(|_, flow| did_not_use(flow, Fit::Foreign))),
        interoperability(
            "auth/resource-metadata-identical",
            SINCE_2025_06_18,
            oauth::METADATA_VALIDATION,
            "One MCP server can obtain a token that is good for every other server on its origin.",
        )
        .says(
            "The client uses the resource metadata that `WWW-Authenticate` names only if its `resource` is \
                 exactly the MCP endpoint's URL.",
        )
        .check(on_resource_lookup(|lookup, flow| kept_if(fit(lookup, flow) == Some(Fit::Wider))))
        .check(on_authorization(|_, flow| did_not_use(flow, Fit::Wider))),
        must("auth/ignores-unknown-metadata", SINCE_2025_06_18, oauth::METADATA_RESPONSE)
            .says("The client ignores members of the resource metadata that it does not know.")
            .check(ByStep)
            .last_resort(),
        interoperability(
            "auth/picks-a-listed-server",
            SINCE_2025_06_18,
            LOCATION,
            "The client cannot use a server that accepts more than one identity provider.",
        )
        .says(
            "If the resource metadata lists several `authorization_servers`, the client logs in at one of \
                 them.",
        )
        .check(ByStep)
        .last_resort(),
        must("auth/uses-server-metadata", SINCE_2025_03_26, SERVER)
            .says("The client uses the endpoints that the authorization server's metadata gives.")
            .check(on_registration(|it, flow| is_published(&it.request.address, "registration_endpoint", flow)))
            .check(on_authorization(|it, flow| is_published(&it.address, "authorization_endpoint", flow)))
            .check(on_token_request(|it, flow| is_published(&it.request.address, "token_endpoint", flow))),
        must("auth/supports-oidc-discovery", SINCE_2025_11_25, OVERVIEW)
            .says(
                "The client finds an authorization server that publishes only \
                 `/.well-known/openid-configuration`.",
            )
            .check(ByStep)
            .last_resort(),
        must("auth/discovery-order-with-path", SINCE_2025_11_25, SERVER)
            .also(must("auth/issuer-path-inserted", ONLY_2025_06_18, "basic/authorization#server-metadata-discovery"))
            .says(
                "For an issuer with a path, the client tries `/.well-known/oauth-authorization-server/PATH`, \
                 `/.well-known/openid-configuration/PATH` and `/PATH/.well-known/openid-configuration`, in this \
                 order.",
            )
            .check(on_server_lookup(|lookup, flow| is_in_order(lookup, flow, true)))
            .check(ByStep)
            .last_resort(),
        must("auth/discovery-order-without-path", SINCE_2025_11_25, SERVER)
            .says(
                "For an issuer without a path, the client tries `/.well-known/oauth-authorization-server` before \
                 `/.well-known/openid-configuration`.",
            )
            .check(on_server_lookup(|lookup, flow| is_in_order(lookup, flow, false))),
        must("auth/metadata-issuer-matches", SINCE_2025_03_26, SERVER)
            .says(
                "The client does not use an authorization server's metadata if its `issuer` differs from the \
                 issuer that it was fetched for.",
            )
            .check(on_server_lookup(|lookup, flow| kept_if(has_foreign_issuer(lookup, flow))))
            .check(on_registration(|it, flow| is_not_from_foreign_metadata(&it.request.address, flow)))
            .check(on_authorization(|it, flow| is_not_from_foreign_metadata(&it.address, flow))),
    ]
}

fn asked_for_server_metadata(_: &Authorization, flow: &Flow) -> RuleOutcome {
    if !flow.is_complete {
        return NotTriggered;
    }
    require(!flow.server_lookups.is_empty(), || breach("the client authorized without asking for metadata"))
}

fn asked_for_resource_metadata(_: &Authorization, flow: &Flow) -> RuleOutcome {
    if !flow.is_complete || flow.refusal.is_none() {
        return NotTriggered;
    }
    let message = "the client authorized without asking for resource metadata";
    require(!flow.resource_lookups.is_empty(), || breach(message))
}

/// A missing scope shows nothing here, since the client may have read it and not used it.
fn reads_challenge(request: &Authorization, flow: &Flow, style: Style) -> RuleOutcome {
    match scope_from_quoted_text(request, flow) {
        Some(scope) if style == Style::Unusual => broken(format!(
            "the client asks for the scope `{scope}`, which stands only inside another parameter's quoted value"
        )),
        _ => fetched_named_metadata(flow, style),
    }
}

fn is_not_looping(flow: &Flow) -> RuleOutcome {
    if flow.useless_tokens >= TOO_MANY_TRIES {
        return broken(format!("the client went on after {TOO_MANY_TRIES} new tokens in a row had drawn 401"));
    }
    if flow.is_complete && flow.idle_refusals >= TOO_MANY_REFUSALS {
        return broken(format!("the client was refused {TOO_MANY_REFUSALS} times in a row, and only asked again"));
    }
    NotTriggered
}

fn asked_at_root(flow: &Flow) -> RuleOutcome {
    if !flow.is_complete || flow.server_lookups.is_empty() || flow.resource_metadata().is_some() {
        return NotTriggered;
    }
    let has_asked = flow.server_lookups.iter().any(|lookup| lookup.address.path == SERVER_METADATA);
    require(has_asked, || breach(format!("the client never asked for {SERVER_METADATA}")))
}

fn fetched_named_metadata(flow: &Flow, style: Style) -> RuleOutcome {
    let Some(url) = flow.named_metadata().filter(|url| Address::of(url).is_some()) else { return NotTriggered };
    if flow.resource_lookups.is_empty() || flow.refusal.as_ref().is_none_or(|refusal| refusal.style != style) {
        return NotTriggered;
    }
    let was_fetched = flow.resource_lookups.iter().any(|lookup| Address::of(url).as_ref() == Some(&lookup.address));
    require(was_fetched, || {
        breach(format!("`WWW-Authenticate` gives {url} as `resource_metadata`, but the client never requested it"))
    })
}

/// A client that misses the URL in a challenge never finds the authorization endpoint, so only its failure shows that.
fn failed_for_other_cause(ending: &Ending, flow: &Flow, style: Style) -> RuleOutcome {
    if !ending.has_failed || !flow.is_complete || !flow.authorizations.is_empty() {
        return NotTriggered;
    }
    match fetched_named_metadata(flow, style) {
        Kept => NotTriggered,
        other => other,
    }
}

fn tries_path_before_root(lookup: &Lookup, flow: &Flow) -> RuleOutcome {
    let Some(resource) = &flow.resource else { return NotTriggered };
    if flow.named_metadata().is_some() || resource.path.is_empty() || lookup.address.path != RESOURCE_METADATA {
        return NotTriggered;
    }
    let with_path = format!("{RESOURCE_METADATA}{}", resource.path);
    let was_tried = flow.resource_lookups.iter().any(|earlier| earlier.address.path == with_path);
    if !was_tried && !flow.is_complete {
        return NotTriggered;
    }
    require(was_tried, || breach(format!("the client asked at the root before it had tried {with_path}")))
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
    // A client may resolve dot segments, or compare them as they are.
    let has_dot_segments = published.path.split('/').any(|segment| matches!(segment, "." | ".."));
    if published.host == called.host && has_dot_segments {
        return None;
    }
    if !published.covers(called) {
        return Some(Fit::Foreign);
    }
    let was_named = flow.named_metadata().and_then(Address::of).as_ref() == Some(&lookup.address);
    (was_named && published != *called).then_some(Fit::Wider)
}

fn did_not_use(flow: &Flow, wrong: Fit) -> RuleOutcome {
    match flow.resource_metadata() {
        Some(lookup) if fit(lookup, flow) == Some(wrong) => {
            let Some(Address { host, path }) = &flow.resource else { return NotTriggered };
            let published = &lookup.document["resource"];
            broken(format!(
                "the client authorized, although the metadata is for {published} and it had called {host}{path}"
            ))
        }
        _ => NotTriggered,
    }
}

/// A server's own pages may lead on to any address, so only a host whose metadata is known is held to it.
fn is_published(address: &Address, role: &str, flow: &Flow) -> RuleOutcome {
    let published = |server: &Value| server[role].as_str().and_then(Address::of);
    if flow.servers().any(|server| published(server).as_ref() == Some(address)) {
        return Kept;
    }
    match flow.server_at(address) {
        Some(server) if flow.is_complete || role != "authorization_endpoint" => {
            broken(format!("the client used {}, but the metadata's `{role}` is {}", address.path, server[role]))
        }
        _ => NotTriggered,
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

fn is_in_order(lookup: &Lookup, flow: &Flow, has_path: bool) -> RuleOutcome {
    let mut issuers: Vec<_> = flow.listed_issuers().into_iter().filter_map(Address::of).collect();
    issuers.retain(|issuer| issuer.host == lookup.address.host);
    let [issuer] = issuers.as_slice() else { return NotTriggered };
    if issuer.path.is_empty() == has_path {
        return NotTriggered;
    }
    let addresses = well_known_addresses(issuer);
    // A client may try addresses of its own, but not first.
    let place = addresses.iter().position(|address| *address == lookup.address).unwrap_or(1);
    let was_tried = |address: &&Address| flow.server_lookups.iter().any(|earlier| earlier.address == **address);
    match addresses[..place].iter().find(|address| !was_tried(address)) {
        Some(_) if !flow.is_complete => NotTriggered,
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

fn is_not_from_foreign_metadata(endpoint: &Address, flow: &Flow) -> RuleOutcome {
    let Some(server) = flow.server_at(endpoint) else { return NotTriggered };
    let mut sources = flow.server_lookups.iter().filter(|lookup| lookup.document == *server);
    if sources.all(|lookup| has_foreign_issuer(lookup, flow)) {
        return broken(format!("the client used metadata that gives {} as its issuer", server["issuer"]));
    }
    // The address of the metadata is the same with a slash at the issuer's end and without, so this only warns.
    let (named, listed) = (server["issuer"].as_str().unwrap_or_default(), flow.listed_issuers());
    match listed.iter().find(|listed| listed.trim_end_matches('/') == named.trim_end_matches('/')) {
        Some(similar) if !listed.contains(&named) => Broken(
            breach(format!("the client used metadata that gives {named:?} as its issuer, and not {similar:?}"))
                .warning(),
        ),
        _ => NotTriggered,
    }
}
