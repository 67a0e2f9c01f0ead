//! What holds for any input. `fuzz/run` checks it too.

use serde_json::{Value, json};

use crate::pattern::{check, departure, matches, project, substitute};
#[cfg(test)]
use crate::protocol::json::properties::generate;

pub fn hold(pattern: &Value, value: &Value) {
    let fits = matches(pattern, Some(value));
    assert_eq!(matches(&json!({"$not": pattern}), Some(value)), !fits);
    assert_eq!(matches(&json!({"$either": ["$absent", pattern]}), Some(value)), fits);
    assert_eq!(matches(&json!({"$contains": pattern}), Some(&json!([value]))), fits);
    assert_eq!(matches(&json!({"a": pattern}), Some(&json!({"a": value, "b": 1}))), fits);
    assert_eq!(matches(pattern, Some(&project(pattern, value))), fits);
    assert_eq!(substitute(pattern, &|_| None), *pattern);
    assert!(fits || departure(pattern, value).contains("where it should be"));
    if !value.to_string().contains("\"$") {
        assert!(matches(value, Some(value)) && check(value, &[]).is_ok());
    }
    let _ = check(pattern, &["call"]);
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn operators_keep_their_laws(
        pattern in generate::value(&["a", "b", "$not", "$either", "$contains", "$absent", "$present"]),
        value in generate::value(&["a", "b"]),
    ) {
        hold(&pattern, &value);
        hold(&pattern, &pattern);
    }
}
