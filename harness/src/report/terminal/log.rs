//! The end of a client's log, without colours, and without the stack traces and repeats that would push its errors out of sight.

use std::collections::HashSet;

use crate::{report::phrases::plain, text::shorten};

/// Lines shown of a log.
const LINES: usize = 8;

/// Characters shown of one line.
const LINE: usize = 300;

pub fn last_lines(log: &str) -> Vec<String> {
    let log: Vec<_> = log.lines().map(|line| anstream::adapter::strip_str(line).to_string()).collect();
    let lines: Vec<_> = log
        .iter()
        .map(String::as_str)
        .map(str::trim_end)
        .filter(|line| line.chars().any(char::is_alphanumeric))
        .collect();
    let mut shown = Vec::new();
    let mut rest = &lines[..];
    while let [first, ..] = rest {
        let length = if is_frame(first) { rest.iter().take_while(|line| is_indented(line)).count() } else { 1 };
        let (trace, after) = rest.split_at(length);
        shown.push(innermost_frame(trace).unwrap_or(first));
        rest = after;
    }
    let mut seen = HashSet::new();
    let last: Vec<_> = shown.into_iter().rev().filter(|line| seen.insert(*line)).take(LINES).collect();
    last.into_iter().rev().map(|line| plain(&shorten(line, LINE))).collect()
}

/// Python draws a bar before the lines of an exception group.
fn without_bar(line: &str) -> &str {
    line.trim_start().strip_prefix("| ").unwrap_or(line)
}

fn is_indented(line: &str) -> bool {
    without_bar(line).starts_with([' ', '\t'])
}

fn is_python_frame(line: &str) -> bool {
    without_bar(line).trim_start().starts_with("File \"")
}

fn is_frame(line: &str) -> bool {
    is_indented(line) && (is_python_frame(line) || line.trim_start().starts_with("at "))
}

/// Python prints it last. Other languages print it first.
fn innermost_frame<'a>(trace: &[&'a str]) -> Option<&'a str> {
    trace.iter().copied().rfind(|line| is_python_frame(line))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::node(format!("Error: no\n    at a (a.js:1)\n{}", "    at b (b.js:2)\n    at c\n".repeat(9)), "Error: no|    at a (a.js:1)")]
    #[case::python(
        format!("Traceback:\n{}  File \"b.py\"\n    b()\nValueError: no", "  File \"a.py\"\n    a()\n    ^^^\n".repeat(9)),
        "Traceback:|  File \"b.py\"|ValueError: no"
    )]
    #[case::exception_group("  |   File \"a.py\"\n  |     a()\n  | OSError: no\n  +-----".to_owned(), "  |   File \"a.py\"|  | OSError: no")]
    #[case::colours("\x1b[0m\n\x1b[31mError\x1b[0m: no".to_owned(), "Error: no")]
    #[case::repeats(format!("Error: no\n{}", "retrying\nfailed\n".repeat(20)), "Error: no|retrying|failed")]
    fn an_error_stays_in_sight(#[case] log: String, #[case] expected: &str) {
        assert_eq!(last_lines(&log).join("|"), expected);
    }
}
