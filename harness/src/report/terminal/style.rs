//! The terminal's colours and marks.

use anstyle::{AnsiColor, Style};

use crate::outcome::{Severity, Verdict};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const BLUE: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => GREEN,
        Verdict::Warn => YELLOW,
        Verdict::Fail | Verdict::Error => RED,
        Verdict::NotObserved => BLUE,
        Verdict::NotApplicable => DIM,
    }
}

pub fn of_severity(severity: Severity) -> Style {
    match severity {
        Severity::Fail => RED,
        Severity::Warn => YELLOW,
        Severity::Note => BLUE,
    }
}

/// One character, in the verdict's colour.
pub fn mark(verdict: Verdict) -> String {
    let symbol = match verdict {
        Verdict::Pass => '✓',
        Verdict::Warn => '!',
        Verdict::Fail => '✗',
        Verdict::Error => 'E',
        Verdict::NotObserved => '?',
        Verdict::NotApplicable => '-',
    };
    paint(of_verdict(verdict), symbol)
}

/// An indented line with a label in a column of its own.
pub fn field(label: &str, text: &str) -> String {
    format!("  {} {text}", paint(DIM, format!("{label:<8}")))
}

/// Takes out these styles, and leaves any other escape sequence in.
#[cfg(test)]
pub fn without_own(text: &str) -> String {
    let styles = [BLUE, GREEN, YELLOW, RED, AnsiColor::Red.on_default(), DIM, BOLD];
    styles.iter().fold(text.replace("\x1b[0m", ""), |text, style| text.replace(&style.to_string(), ""))
}
