//! A snapshot's diff, cut to what a reader takes in at a glance. The JSON and HTML reports have all of it.

use similar::{Algorithm, DiffTag};

use crate::text::{count, shorten};

const MAX_LINES: usize = 24;
/// A line up to this long is shown whole.
const SHORT_LINE: usize = 160;
/// The characters that stay on each side of a change in a longer line.
const CONTEXT: usize = 30;

/// The first lines of `diff`, with long ones cut to where they differ.
pub fn in_brief(diff: &str) -> Vec<String> {
    let lines: Vec<_> = diff.lines().collect();
    let mut shown = Vec::new();
    for block in lines.chunk_by(|one, next| is_changed(one) && is_changed(next)) {
        let (removed, added): (Vec<&str>, Vec<&str>) = block.iter().partition(|line| line.starts_with('-'));
        if !is_changed(block[0]) {
            shown.push(shorten(block[0], SHORT_LINE).into_owned());
        } else if removed.len() == added.len() {
            shown.extend(removed.iter().zip(&added).map(|(line, other)| around_changes(line, other)));
            shown.extend(added.iter().zip(&removed).map(|(line, other)| around_changes(line, other)));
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

/// `line` without the middle of each long stretch that `other` has too.
fn around_changes(line: &str, other: &str) -> String {
    if line.chars().count().max(other.chars().count()) <= SHORT_LINE {
        return line.to_owned();
    }
    let (mark, line) = line.split_at(1);
    let own_words = words(line);
    let mut shown = mark.to_owned();
    for op in similar::capture_diff_slices(Algorithm::Myers, &own_words, &words(&other[1..])) {
        let stretch: Vec<_> = own_words[op.old_range()].concat().chars().collect();
        if op.tag() == DiffTag::Equal && stretch.len() > 2 * CONTEXT {
            shown.extend(&stretch[..CONTEXT]);
            shown.push('…');
            shown.extend(&stretch[stretch.len() - CONTEXT..]);
        } else {
            shown.extend(stretch);
        }
    }
    shown
}

/// Each word with the character that ends it.
pub fn words(text: &str) -> Vec<&str> {
    text.split_inclusive(|c: char| !c.is_alphanumeric()).collect()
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
    fn each_change_in_a_long_line_is_shown_with_its_surroundings() {
        let same = "é ".repeat(400);
        let diff = format!("-{same}old {same}1\n+{same}newer {same}2\n");
        let cut = format!("{0}…{0}", "é ".repeat(CONTEXT / 2));
        assert_eq!(in_brief(&diff), [format!("-{cut}old {cut}1"), format!("+{cut}newer {cut}2")]);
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
