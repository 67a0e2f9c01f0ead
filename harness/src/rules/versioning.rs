//! Agreeing on a revision, and finding out which era a server is from.

use super::{lifecycle::failed_connect, prelude::*};
use crate::transcript::Mode;

const NEGOTIATION: &str = "basic/lifecycle#version-negotiation";
const STDIO: &str = "basic/transports/stdio#backward-compatibility";
const HTTP: &str = "basic/transports/streamable-http#backward-compatibility";

pub fn rules() -> Vec<Rule> {
    vec![
        must("versioning/offers-supported-version", LEGACY, NEGOTIATION)
            .says("The version that a client offers in `initialize` is one that it speaks.")
            .check(OnReturn(|returned, context| {
                let (cause, handshake) = (failed_connect(returned)?, &context.session.handshake);
                let offered = handshake.offered().filter(|offered| handshake.agreed() == Some(offered))?;
                // Only the client's own words can tell this from any other failure to connect.
                (!handshake.initialized && cause.contains(offered))
                    .then(|| breach(format!("it offered {offered}, then turned that version down: {cause}")))
            })),
        should("versioning/offers-latest-version", LEGACY, NEGOTIATION)
            .says("A client offers the newest version with a handshake that it speaks.")
            .check(OnNotification(|message, context| {
                let handshake = &context.session.handshake;
                let (offered, agreed) = (Revision::named(handshake.offered()?)?, context.session.revision?);
                (message.method() == INITIALIZED && offered < agreed && context.mode == Mode::Driven).then_some(
                    breach(format!("it offered {offered}, but goes on in the newer {agreed}"))
                        .about(handshake.request.as_ref()?)
                        .at("/params/protocolVersion"),
                )
            })),
        should("versioning/disconnect-on-unsupported", LEGACY, NEGOTIATION).says(
            "A client disconnects when the server answers with a version that it does not speak, such as 1999-01-01.",
        ),
        should("versioning/report-no-shared-version", MODERN, "basic/versioning#protocol-version-negotiation")
            .says("After -32022 with no version in common, the application gets an error."),
        should("versioning/uses-discovered-version", MODERN, "server/discover#discoverresult")
            .says("After `server/discover`, requests use one of its `supportedVersions`."),
        must("versioning/extension-id-format", MODERN, "basic/versioning#extension-negotiation")
            .says("Each key of `extensions` is a valid `_meta` key with a prefix.")
            .check(OnRequest(|request, _| {
                let mut keys = request.capabilities()?["extensions"].as_object()?.keys();
                let key = keys.find(|key| !super::meta::is_prefixed_key(key))?;
                let at = format!("/params/_meta{}/extensions", json::pointer_step(CAPABILITIES_KEY));
                Some(breach(format!("the extension {key:?} is not named like `com.example/name`")).at(at))
            })),
        should(
            "versioning/remembers-era",
            MODERN,
            "basic/versioning#backward-compatibility-with-initialization-based-versions",
        )
        .for_any_server()
        .says("A client that has found the server to be from before 2026-07-28 does not probe it again."),
        should("versioning/stdio-dual-era-probes", MODERN, STDIO)
            .for_any_server()
            .says("On stdio, a client that speaks both eras opens with `server/discover`."),
        should("versioning/stdio-stays-modern", MODERN, STDIO)
            .says("On stdio, a modern error such as -32022 does not make a client fall back to `initialize`."),
        should("versioning/stdio-falls-back", MODERN, STDIO).for_any_server().says(
            "On stdio, a client that speaks both eras falls back to `initialize` when its probe meets silence or \
             another error.",
        ),
        must("versioning/stdio-fallback-any-code", MODERN, STDIO)
            .for_any_server()
            .says("Falling back to `initialize` does not hinge on one error code."),
        should("versioning/http-reads-400-body", MODERN, HTTP)
            .says("Over HTTP, a 400 with a modern error in its body does not make a client fall back to `initialize`."),
        should("versioning/http-falls-back", MODERN, HTTP).for_any_server().says(
            "Over HTTP, a client that speaks both eras falls back to `initialize` after a 4xx without a modern error.",
        ),
    ]
}
