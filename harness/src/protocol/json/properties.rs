//! What holds for any input. `fuzz/run` checks it too.

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::protocol::json::{self, Unreadable};

pub fn hold(bytes: &[u8]) {
    // Skipping a value checks the grammar alone, with no limit on depth, numbers or surrogates.
    let is_json = str::from_utf8(bytes).is_ok_and(|text| serde_json::from_str::<IgnoredAny>(text).is_ok());
    match json::read(bytes) {
        Ok(document) => {
            assert!(is_json, "invalid JSON was read");
            assert!(serde_json::from_slice::<Value>(bytes).map_or(true, |plain| plain == document.value));
            assert!(json::same(&document.value, &document.value));
            assert_eq!(json::read(document.value.to_string().as_bytes()).unwrap().duplicate, None);
        }
        Err(Unreadable::Limit(_)) => {}
        Err(cause) => assert!(!is_json, "valid JSON was refused: {cause}"),
    }
    let key = String::from_utf8_lossy(bytes);
    assert_eq!(json::pointer_steps(&json::pointer_step(&key)).collect::<Vec<_>>(), [&*key]);
}

#[cfg(test)]
pub mod generate {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};
    use serde_json::Value;

    /// The same inputs each time.
    pub fn seeded() -> ProptestConfig {
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
    }

    /// Some of `words`, joined.
    pub fn text(words: &'static [&'static str]) -> impl Strategy<Value = String> {
        prop::collection::vec(select(words), 0..10).prop_map(|words| words.concat())
    }

    /// JSON whose keys and strings are among `words`.
    pub fn value(words: &'static [&'static str]) -> impl Strategy<Value = Value> {
        let scalars = vec![Value::Null, true.into(), 1.into(), 1.0.into(), u64::MAX.into()];
        prop_oneof![select(scalars), select(words).prop_map(Value::from)].prop_recursive(4, 40, 6, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..13).prop_map(Value::from),
                prop::collection::vec((select(words), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn exactly_json_is_read(
        string in generate::text(&["\\ud800", "\\udc00", "\\\\", "\\\"", "\\u", "é", "~1", "1e999"]),
        number in generate::text(&["1", "0", "999", "e", "-", "."]),
        cut in 0..80usize,
    ) {
        let text = format!(r#"{{"{string}":[1{number}]}}"#);
        hold(text.as_bytes());
        hold(&text.as_bytes()[..cut.min(text.len())]);
        hold(format!("\"{string}\"").as_bytes());
    }
}
