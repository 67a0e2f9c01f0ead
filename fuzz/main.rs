//! The fuzz targets, chosen by `FUZZ_TARGET`. They check the same properties as the tests beside each parser.
//!
//! Only the files under test are compiled, under the paths that they have in the crate.

#![no_main]
#![allow(dead_code)]

use std::sync::LazyLock;

#[path = "../harness/src/limits.rs"]
mod limits;
#[path = "../harness/src/text.rs"]
mod text;

#[path = "../harness/src/protocol"]
mod protocol {
    pub mod framing;
    pub mod json;
    pub mod message;
    pub mod uri;
}

#[path = "../harness/src/pattern/mod.rs"]
mod pattern;

#[path = "../harness/src/report"]
mod report {
    pub mod snapshot {
        pub mod normalise;
    }
}

#[path = "../harness/src"]
mod properties {
    #[path = "protocol/framing/properties.rs"]
    pub mod framing;
    #[path = "protocol/json/properties.rs"]
    pub mod json;
    #[path = "report/snapshot/normalise/properties.rs"]
    pub mod normalise;
    #[path = "pattern/properties.rs"]
    pub mod pattern;
    #[path = "protocol/uri/properties.rs"]
    pub mod uri;
}

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let value = || serde_json::from_slice::<serde_json::Value>(bytes).unwrap_or_default();
    match (TARGET.as_str(), bytes) {
        ("json", _) => properties::json::hold(bytes),
        ("framing", [limit, size, stream @ ..]) => {
            properties::framing::hold(stream, usize::from(*limit), usize::from(*size) + 1);
        }
        ("framing", _) => {}
        ("uri", _) => properties::uri::hold(&String::from_utf8_lossy(bytes)),
        ("pattern", _) => properties::pattern::hold(&value()[0], &value()[1]),
        ("normalise", _) => properties::normalise::hold(&value()),
        (other, _) => panic!("there is no fuzz target `{other}`"),
    }
});
