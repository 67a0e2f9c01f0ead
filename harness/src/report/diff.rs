//! A snapshot's diff, cut to what a reader takes in at a glance. The JSON and HTML reports have all of it.

use crate::text::{count, shorten};

const MAX_LINES: usize = 24;
/// A line up to this long is shown whole.
const SHORT_LINE: usize = 160;
/// The characters that stay on each side of a change in a longer line.
const CONTEXT: usize = 40;

/// The first lines of `diff`, with long ones cut to where they differ.
pub fn in_brief(diff: &str) -> Vec<String> {
    let lines: Vec<_> = diff.lines().collect();
    let mut shown = Vec::new();
    for block in lines.chunk_by(|one, next| is_changed(one) && is_changed(next)) {
        let (removed, added): (Vec<&str>, Vec<&str>) = block.iter().partition(|line| line.starts_with('-'));
        if !is_changed(block[0]) {
            shown.push(shorten(block[0], SHORT_LINE).into_owned());
        } else if removed.len() == added.len() {
            shown.extend(removed.iter().zip(&added).map(|(line, other)| around_change(line, other)));
            shown.extend(added.iter().zip(&removed).map(|(line, other)| around_change(line, other)));
        } else {
            shown.extend(block.iter().map(|line| (*line).to_owned()));
        }
    }
    if shown.len() > MAX_LINES {
        shown.truncate(MAX_LINES);
        shown.push(format!("and {}", count(lines.len() - MAX_LINES, "more line")));
    }
    shown
}

fn is_changed(line: &str) -> bool {
    line.starts_with(['-', '+'])
}

/// `line` with its beginning, which says who acted, and the part in which it differs from `other`.
fn around_change(line: &str, other: &str) -> String {
    let (mark, line) = line.split_at(1);
    let line: Vec<_> = line.chars().collect();
    let other: Vec<_> = other.chars().skip(1).collect();
    if line.len().max(other.len()) <= SHORT_LINE {
        return format!("{mark}{}", String::from_iter(line));
    }
    let same_start = line.iter().zip(&other).take_while(|(one, other)| one == other).count();
    let rests = line[same_start..].iter().rev().zip(other[same_start..].iter().rev());
    let same_end = rests.take_while(|(one, other)| one == other).count();
    let end = line.len() - same_end.saturating_sub(CONTEXT);

    let mut shown = mark.to_owned();
    if same_start > 2 * CONTEXT {
        shown.extend(&line[..CONTEXT]);
        shown.push('…');
        shown.extend(&line[same_start - CONTEXT..end]);
    } else {
        shown.extend(&line[..end]);
    }
    if end < line.len() {
        shown.push('…');
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_lines_stay_whole() {
        let diff = " ping\n-code 1\n-warn\n+code 2\n+fail\n …\n+new";
        assert_eq!(in_brief(diff).join("\n"), diff);
    }

    #[test]
    fn a_change_deep_in_a_long_line_is_shown_with_its_surroundings() {
        let line = |word, length| format!("{}{word}{}", "é".repeat(length), "z".repeat(length));
        let diff = format!("-{}\n+{}\n", line("old", 700), line("newer", 700));
        let cut = |mark, word| format!("{mark}{}…{}…", "é".repeat(CONTEXT), line(word, CONTEXT));
        assert_eq!(in_brief(&diff), [cut('-', "old"), cut('+', "newer")]);
    }

    #[test]
    fn a_line_that_only_grows_shows_its_new_end() {
        let diff = format!("-{0}\n+{0}ab\n", "a".repeat(200));
        let start = format!("{0}…{0}", "a".repeat(CONTEXT));
        assert_eq!(in_brief(&diff), [format!("-{start}"), format!("+{start}ab")]);
    }

    #[test]
    fn lines_that_cannot_be_paired_stay_whole() {
        let diff = format!("-{0}1\n+{0}2\n+{0}3", "a".repeat(200));
        assert_eq!(in_brief(&diff).join("\n"), diff);
    }

    #[test]
    fn the_lines_left_out_are_counted() {
        let shown = in_brief(&"+a\n".repeat(MAX_LINES + 2));
        assert_eq!(shown[MAX_LINES..], ["and 2 more lines"]);
    }
}
