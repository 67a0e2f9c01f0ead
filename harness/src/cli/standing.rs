//! What a report holds, in brief. `serve` and `tap` compare these, so that a later connection does not hide a fault.

use std::{collections::BTreeSet, path::Path};

use serde::{Deserialize, Serialize};

use super::destinations::Kind;
use crate::{
    files,
    outcome::{Run, Severity, Speaker},
    protocol::message::CALLS,
};

/// HTML, XML and Markdown all have this form of comment.
const COMMENT: (&str, &str) = ("<!-- mcp-proctor ", " -->");

#[derive(Default, Serialize, Deserialize)]
pub struct Standing {
    /// The client called a tool, got a prompt or read a resource.
    pub called: bool,
    /// The length of the conversations.
    pub lines: usize,
    /// The rules with a failure that no baseline excuses.
    pub failed: BTreeSet<String>,
    /// The same for warnings.
    pub warned: BTreeSet<String>,
}

impl Standing {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Standing {
        let calls = CALLS.map(|method| format!("\"{method}\""));
        let mut standing = Standing::default();
        for run in runs {
            // Long lines are shortened, so they are searched and not parsed.
            let mut sent = run.conversation.iter().filter(|line| line.from == Speaker::Client);
            standing.called = standing.called || sent.any(|line| calls.iter().any(|call| line.text.contains(call)));
            standing.lines += run.conversation.len();
            for finding in run.findings.iter().filter(|finding| finding.excused.is_none()) {
                match finding.verdict {
                    Severity::Fail => standing.failed.insert(finding.rule.clone()),
                    Severity::Warn => standing.warned.insert(finding.rule.clone()),
                    Severity::Note => continue,
                };
            }
        }
        standing
    }

    /// Of the report in `path`. `None` if it does not say, as the pages of earlier releases do not.
    pub fn read(kind: Kind, path: &Path) -> Option<Standing> {
        if kind == Kind::Json {
            return super::read_result(path).ok().map(|report| Standing::of(&report.runs));
        }
        let text = files::read_text(path).ok()?;
        serde_json::from_str(text.lines().last()?.strip_prefix(COMMENT.0)?.strip_suffix(COMMENT.1)?).ok()
    }

    /// The last line of a page.
    pub fn comment(&self) -> String {
        let json = serde_json::to_string(self).expect("a standing is strings and numbers");
        // A case's own rule may have any name, and a comment cannot hold `--`.
        format!("{}{}{}\n", COMMENT.0, json.replace("--", r"-\u002d"), COMMENT.1)
    }

    /// The broken rules that `other` does not have.
    pub fn broken_beyond<'a>(&'a self, other: &'a Standing) -> impl Iterator<Item = &'a str> {
        let warned = self.warned.difference(&other.warned).filter(|rule| !other.failed.contains(*rule));
        self.failed.difference(&other.failed).chain(warned).map(String::as_str)
    }

    /// Whether a report of `later` in this one's place would hide a failure, or a warning for nothing worse.
    pub fn is_hidden_by(&self, later: &Standing) -> bool {
        let has_new_failure = !later.failed.is_subset(&self.failed);
        !self.failed.is_subset(&later.failed) || !has_new_failure && self.broken_beyond(later).next().is_some()
    }
}
