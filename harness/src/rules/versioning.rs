//! Agreeing on a revision, and finding out which era a server is from.

use super::prelude::*;

const NEGOTIATION: &str = "basic/lifecycle#version-negotiation";
const STDIO: &str = "basic/transports/stdio#backward-compatibility";
const HTTP: &str = "basic/transports/streamable-http#backward-compatibility";

pub fn area() -> Area {
    Area::new([
        must("versioning/offers-supported-version", LEGACY, NEGOTIATION)
            .says("The version that a client offers in `initialize` is one that it speaks.")
            .check(OnReturn(offers_supported_version)),
        should("versioning/offers-latest-version", LEGACY, NEGOTIATION)
            .says("A client offers the newest version with a handshake that it speaks.")
            .check(OnNotification(offers_latest_version)),
        should("versioning/disconnect-on-unsupported", LEGACY, NEGOTIATION).says(
            "A client disconnects when the server answers with a version that it does not speak, such as 1999-01-01.",
        )
            .check(ByStep),
        should("versioning/report-no-shared-version", MODERN, "basic/versioning#protocol-version-negotiation")
            .says("After -32022 with no version in common, the application gets an error.")
            .check(ByStep),
        should("versioning/uses-discovered-version", MODERN, "server/discover#discoverresult")
            .says("After `server/discover`, requests use one of its `supportedVersions`.")
            .check(ByStep),
        must("versioning/extension-id-format", MODERN, "basic/versioning#extension-negotiation")
            .says("Each key of `extensions` is a valid `_meta` key with a prefix.")
            .check(OnRequest(extension_id_format)),
        should(
            "versioning/remembers-era",
            MODERN,
            "basic/versioning#backward-compatibility-with-initialization-based-versions",
        )
        .for_any_server()
        .says("A client that has found the server to be from before 2026-07-28 does not probe it again.")
            .check(ByStep),
        should("versioning/stdio-dual-era-probes", MODERN, STDIO)
            .for_any_server()
            .says("On stdio, a client that speaks both eras opens with `server/discover`.")
            .check(ByStep),
        should("versioning/stdio-stays-modern", MODERN, STDIO)
            .says("On stdio, a modern error such as -32022 does not make a client fall back to `initialize`.")
            .check(ByStep),
        should("versioning/stdio-falls-back", MODERN, STDIO).for_any_server().says(
            "On stdio, a client that speaks both eras falls back to `initialize` when its probe meets silence or \
             another error.",
        )
            .check(ByStep),
        must("versioning/stdio-fallback-any-code", MODERN, STDIO)
            .for_any_server()
            .says("Falling back to `initialize` does not hinge on one error code.")
            .check(ByStep),
        should("versioning/http-reads-400-body", MODERN, HTTP)
            .says("Over HTTP, a 400 with a modern error in its body does not make a client fall back to `initialize`.")
            .check(ByStep),
        should("versioning/http-falls-back", MODERN, HTTP).for_any_server().says(
            "Over HTTP, a client that speaks both eras falls back to `initialize` after a 4xx without a modern error.",
        )
            .check(ByStep),
    ])
}

fn offers_supported_version(returned: &Returned, context: &Context) -> Outcome {
    let handshake = &context.session.handshake;
    let Some(offered) = handshake.offered() else { return NotMet };
    if !returned.is_connect() || handshake.agreed() != Some(offered) {
        return NotMet;
    }
    let Some(cause) = returned.error() else { return Kept };
    // Only the client's own words can tell this from any other failure to connect.
    if handshake.initialized || !cause.contains(offered) {
        return NotMet;
    }
    Broken(breach(format!("it offered {offered}, then turned that version down: {cause}")))
}

fn offers_latest_version(message: &Value, context: &Context) -> Outcome {
    if message.method() != INITIALIZED || !context.record.has_commands {
        return NotMet;
    }
    let handshake = &context.session.handshake;
    let Some(initialize) = &handshake.request else { return NotMet };
    let Some(offered) = handshake.offered().and_then(Revision::named) else { return NotMet };
    let Some(agreed) = context.session.revision else { return NotMet };
    kept_unless(offered < agreed, || {
        let found = breach(format!("it offered {offered}, but goes on in the newer {agreed}"));
        found.about(initialize).at("/params/protocolVersion")
    })
}

fn extension_id_format(request: &Value, _: &Context) -> Outcome {
    let Some(extensions) = request.capabilities().and_then(|all| all["extensions"].as_object()) else { return NotMet };
    let Some(key) = extensions.keys().find(|key| !super::meta::is_prefixed_key(key)) else {
        return kept_if(!extensions.is_empty());
    };
    let found = breach(format!("the extension {key:?} is not named like `com.example/name`"));
    Broken(found.at(shared::capabilities_at("/extensions")))
}
