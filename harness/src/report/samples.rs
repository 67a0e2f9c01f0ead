//! Reports for the renderers' tests.

use serde_json::{Value, json};

use crate::outcome::{Finding, Report, Severity};

/// Markup of every format, terminal escapes, control characters and workflow commands.
pub const HOSTILE: &str = "::error::a</script><b>x\x1b[2J\x07\0\r\n::error::b\n  ::add-mask::c ##[error]d %0A::error::e \
                           \u{9b}\u{202e}\u{ffff} ]]></template>\"'><img src=x onerror=alert(1)> | ``` [f](//g) *h*";

pub fn finding(rule: &str, severity: Severity, message: &str) -> Finding {
    serde_json::from_value(json!({"rule": rule, "verdict": severity, "message": message})).unwrap()
}

/// One of everything that a report can hold.
pub fn typical() -> Report {
    serde_json::from_str(include_str!("samples.json")).unwrap()
}

/// A second client, which passes the first run and lacks what the others need.
pub fn rival() -> Report {
    let mut report = json!({"format": 1, "client": {"name": "rival", "version": "0.3"}, "runs": typical().runs});
    for (index, run) in report["runs"].as_array_mut().unwrap().iter_mut().enumerate() {
        run["verdict"] = json!(if index == 0 { "pass" } else { "not-applicable" });
        run["findings"] = json!([]);
    }
    serde_json::from_value(report).unwrap()
}

/// [`typical`], with [`HOSTILE`] before every free string.
pub fn hostile() -> Report {
    fn infect(value: &mut Value) {
        const ENUMS: [&str; 5] = ["revision", "transport", "verdict", "from", "change"];
        match value {
            Value::String(text) => text.insert_str(0, HOSTILE),
            Value::Array(items) => items.iter_mut().for_each(infect),
            Value::Object(fields) => {
                fields
                    .iter_mut()
                    .filter(|(key, _)| !ENUMS.contains(&key.as_str()))
                    .for_each(|(_, field)| infect(field));
            }
            _ => {}
        }
    }
    let mut report = json!(typical());
    infect(&mut report);
    serde_json::from_value(report).unwrap()
}

/// Checks that printing `output` in a terminal or a workflow's log has no effect.
pub fn assert_inert(output: &str) {
    let is_active = |c: &char| (c.is_control() && *c != '\n') || matches!(c, '\u{202e}' | '\u{ffff}');
    assert_eq!(output.chars().find(is_active), None);
    assert_eq!(output.lines().find(|line| line.trim_start().starts_with("::") || line.contains("##[")), None);
}
