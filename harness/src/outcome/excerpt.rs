//! The few lines of a conversation that explain a finding.

use super::{Finding, Line, Run};

/// Lines shown before the one that a finding is about.
const BEFORE: usize = 3;

impl Run {
    /// The lines just before a finding, and then its own.
    pub fn lines_leading_to(&self, finding: &Finding) -> Vec<&Line> {
        let Some(seq) = finding.seq else { return Vec::new() };
        let own = self.conversation.iter().filter(|line| line.seq == seq);
        let earlier: Vec<_> = self.conversation.iter().filter(|line| line.seq < seq).collect();
        let mut lines = earlier[earlier.len().saturating_sub(BEFORE)..].to_vec();
        lines.extend(own);
        lines
    }
}
