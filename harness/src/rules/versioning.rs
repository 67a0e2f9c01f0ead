//! Agreeing on a revision, and finding out which era a server is from.

use std::rc::Rc;

use super::prelude::*;
use crate::protocol::message::UNSUPPORTED_VERSION;

const NEGOTIATION: &str = "basic/lifecycle#version-negotiation";
const STDIO: &str = "basic/transports/stdio#backward-compatibility";
const HTTP: &str = "basic/transports/streamable-http#backward-compatibility";

pub fn area() -> Area {
    Area::new([
        must("versioning/offers-supported-version", LEGACY, NEGOTIATION)
            .says(
                "The client accepts the `protocolVersion` that it offered in `initialize`, when the server agrees to \
                 it.",
            )
            .check(OnReturn(offers_supported_version)),
        should("versioning/offers-latest-version", LEGACY, NEGOTIATION)
            .says("In `initialize`, the client offers the newest protocol version that it supports, up to 2025-11-25.")
            .check(OnNotification(offers_latest_version)),
        should("versioning/disconnect-on-unsupported", LEGACY, NEGOTIATION)
            .says(
                "The client disconnects when the `initialize` result has a `protocolVersion` that it does not support.",
            )
            .check(ByStep),
        should("versioning/report-no-shared-version", MODERN, "basic/versioning#protocol-version-negotiation")
            .says(
                "The client reports an error when the server answers -32022 and lists no version that the client \
                 supports.",
            )
            .check(ByStep),
        should("versioning/retry-with-shared-version", MODERN, "basic/versioning#protocol-version-negotiation")
            .since(3)
            .says(
                "When the server answers -32022 and lists a version that the client supports, the client tries again.",
            )
            .check(OnRequest(|_, context| kept_if(context.state::<Refusal>().unretried.is_some())))
            .check(OnEnd(retries_with_shared_version)),
        interoperability(
            "versioning/uses-discovered-version",
            MODERN,
            "server/discover#discoverresult",
            "The server refuses every request.",
        )
        .says("After `server/discover`, the client uses only a protocol version from the result's `supportedVersions`.")
        .check(ByStep),
        must("versioning/extension-id-format", MODERN, "basic/versioning#extension-negotiation")
            .says("The client names each of its `extensions` with a prefix, as in `com.example/name`.")
            .check(OnRequest(extension_id_format)),
        should(
            "versioning/remembers-era",
            MODERN,
            "basic/versioning#backward-compatibility-with-initialization-based-versions",
        )
        .for_any_server()
        .says(
            "Once the client has found that a server needs `initialize`, it does not send that server \
             `server/discover` again.",
        )
        .check(ByStep),
        should("versioning/stdio-dual-era-probes", MODERN, STDIO)
            .for_any_server()
            .says(
                "On stdio, a client that supports both 2026-07-28 and earlier revisions sends `server/discover` first.",
            )
            .check(ByStep),
        interoperability(
            "versioning/stdio-stays-modern",
            MODERN,
            STDIO,
            "The user sees a failed `initialize` in place of the versions that the server supports.",
        )
        .says(
            "On stdio, the client does not fall back to `initialize` after an error that 2026-07-28 defines, such as \
             -32022.",
        )
        .check(ByStep),
        interoperability(
            "versioning/stdio-falls-back",
            MODERN,
            STDIO,
            "Servers from before 2026-07-28 cannot be used.",
        )
        .for_any_server()
        .says(
            "On stdio, a client that also supports earlier revisions sends `initialize` when `server/discover` gets \
             no answer, or an error that 2026-07-28 does not define.",
        )
        .check(ByStep),
        must("versioning/stdio-fallback-any-code", MODERN, STDIO)
            .for_any_server()
            .says(
                "On stdio, the client falls back to `initialize` whichever error code an older server gives for \
                 `server/discover`.",
            )
            .check(ByStep),
        should("versioning/http-reads-400-body", MODERN, HTTP)
            .says(
                "The client does not fall back to `initialize` after an HTTP 400 whose body has an error that \
                 2026-07-28 defines, such as -32022.",
            )
            .check(ByStep),
        interoperability("versioning/http-falls-back", MODERN, HTTP, "Servers from before 2026-07-28 cannot be used.")
            .for_any_server()
            .says(
                "A client that also supports earlier revisions sends `initialize` after an HTTP 4xx whose body has no \
                 error that 2026-07-28 defines, or after a result that lists only earlier revisions.",
            )
            .check(ByStep),
    ])
    .state::<Refusal>(Scope::Server)
}

#[derive(Default)]
struct Refusal {
    /// The -32022 for its first request, if that lists the version of the request, until it makes another.
    unretried: Option<Rc<Recorded>>,
    requests: usize,
}

impl State for Refusal {
    fn after_checks(&mut self, fact: &Fact<'_>, _: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Request(_) => {
                self.requests += 1;
                self.unretried = None;
            }
            Fact::ServerResponse(exchange) if self.requests == 1 => {
                let error = &exchange.response["error"];
                let own = &exchange.request.meta()[VERSION_KEY];
                let is_shared = error["data"]["supported"].as_array().is_some_and(|versions| versions.contains(own));
                self.unretried = (error["code"] == UNSUPPORTED_VERSION && is_shared).then(|| exchange.response.clone());
            }
            _ => {}
        }
    }
}

fn retries_with_shared_version(context: &Context) -> RuleOutcome {
    // Only a whole run shows that no further request came.
    let Some(refusal) = context.state::<Refusal>().unretried.as_ref().filter(|_| context.record.is_one_run) else {
        return NotTriggered;
    };
    Broken(breach("it made no further request").about(refusal).at("/error/data/supported"))
}

fn offers_supported_version(returned: &Returned, context: &Context) -> RuleOutcome {
    let handshake = &context.session.handshake;
    let Some(offered) = handshake.offered() else { return NotTriggered };
    if !returned.is_connect() || handshake.agreed() != Some(offered) {
        return NotTriggered;
    }
    let Some(cause) = returned.error() else { return Kept };
    // Only the client's own words can tell this from any other failure to connect.
    if handshake.initialized || !cause.contains(offered) {
        return NotTriggered;
    }
    Broken(breach(format!("it offered {offered}, then turned that version down: {cause}")))
}

fn offers_latest_version(message: &Value, context: &Context) -> RuleOutcome {
    if message.method() != INITIALIZED || !context.record.shows_application {
        return NotTriggered;
    }
    let handshake = &context.session.handshake;
    let Some(initialize) = &handshake.request else { return NotTriggered };
    let Some(offered) = handshake.offered().and_then(Revision::named) else { return NotTriggered };
    let Some(agreed) = context.session.revision else { return NotTriggered };
    require(offered >= agreed, || {
        let found = breach(format!("it offered {offered}, but goes on in the newer {agreed}"));
        found.about(initialize).at("/params/protocolVersion")
    })
}

fn extension_id_format(request: &Value, _: &Context) -> RuleOutcome {
    let Some(extensions) = request.capabilities().and_then(|all| all["extensions"].as_object()) else {
        return NotTriggered;
    };
    let Some(key) = extensions.keys().find(|key| !super::meta::is_prefixed_key(key)) else {
        return kept_if(!extensions.is_empty());
    };
    let found = breach(format!("the extension {key:?} is not named like `com.example/name`"));
    Broken(found.at(shared::capabilities_at("/extensions")))
}
