//! Faults in agreeing on a version.

use super::prelude::*;

const DISCOVER: &str = "server/discover";

fn error_code(message: &Value) -> Option<i64> {
    message["error"]["code"].as_i64()
}

pub fn faults() -> Vec<Fault> {
    vec![
        fault(
            "refuses-own-offer",
            "versioning/offers-supported-version",
            CONNECT,
            Sends(|out, memory| {
                if out.is("initialize") {
                    out.set(&["params", "protocolVersion"], memory.setup["revision"].clone());
                }
            }),
        )
        .and(Hears(|heard, _| {
            if heard.message["result"]["protocolVersion"] == "2025-11-25" {
                heard.message["result"]["protocolVersion"] = "2025-11-25 ".into();
            }
        })),
        fault(
            "offers-old-version",
            "versioning/offers-latest-version",
            CONNECT,
            Sends(|out, _| {
                if out.is("initialize") {
                    out.set(&["params", "protocolVersion"], "2025-03-26");
                }
            }),
        ),
        fault(
            "accepts-any-version",
            "versioning/disconnect-on-unsupported",
            "versioning/unknown-version",
            Reads(|chunk, _| chunk.replace("1999-01-01", "2025-11-25")),
        ),
        fault(
            "swallows-version-error",
            "versioning/report-no-shared-version",
            "versioning/no-shared-version",
            Hears(|heard, _| {
                if error_code(&heard.message) == Some(-32022) {
                    heard.message = json!({"id": heard.message["id"], "result": {"content": []}});
                }
            }),
        ),
        fault(
            "gives-up-at-refused-version",
            "versioning/retry-with-shared-version",
            "meta/on-a-listing",
            Lapses(GivesUpAtRefusedVersion),
        ),
        fault(
            "ignores-discovery",
            "versioning/uses-discovered-version",
            "versioning/discovered-version",
            Reads(|chunk, _| chunk.replace("2099-01-01", "2026-07-28")),
        ),
        fault(
            "unprefixed-extension",
            "versioning/extension-id-format",
            CONNECT,
            Sends(|out, _| declare(out, "extensions", Some(json!({"ui": {}})))),
        ),
        fault(
            "probes-every-time",
            "versioning/remembers-era",
            "versioning/stdio-fallback",
            Sends(|out, memory| {
                if out.is(CALL) && memory.setup["auto"] == true {
                    out.before.push(request(&out.message["id"].to_string(), DISCOVER));
                }
            }),
        ),
        fault(
            "never-probes",
            "versioning/stdio-dual-era-probes",
            "versioning/probe-first",
            Obeys(|command, _| {
                if command["auto"] == true {
                    command["auto"] = false.into();
                    command["revision"] = "2025-11-25".into();
                }
            }),
        ),
        fault(
            "always-falls-back",
            "versioning/stdio-stays-modern",
            "versioning/stdio-stays-modern",
            Hears(|heard, memory| {
                if memory.is_stdio() && error_code(&heard.message) == Some(-32022) {
                    heard.message["error"]["code"] = (-32000).into();
                }
            }),
        ),
        fault(
            "never-falls-back",
            "versioning/stdio-falls-back",
            "versioning/stdio-fallback",
            Obeys(|command, _| {
                if command["auto"] == true {
                    command["auto"] = false.into();
                    command["revision"] = "2026-07-28".into();
                }
            }),
        ),
        fault(
            "falls-back-on-one-code",
            "versioning/stdio-fallback-any-code",
            "versioning/stdio-fallback-other-code",
            Reads(|chunk, _| chunk.replace("-32000", "-32022")),
        ),
        fault(
            "ignores-400-body",
            "versioning/http-reads-400-body",
            "versioning/http-stays-modern",
            Reads(|chunk, _| {
                if chunk.source == Source::JsonBody && chunk.has("-32022") {
                    chunk.bytes.clear();
                }
            }),
        ),
        fault(
            "400-is-fatal",
            "versioning/http-falls-back",
            "versioning/http-fallback",
            Receives(|response, _| response.gives_up = response.status == 400),
        ),
    ]
}
