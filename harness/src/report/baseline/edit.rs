//! Writing an updated baseline as an edit of its file, so that people's comments, order and layout stay.

use std::ops::Range;

use serde_json::Value;

use super::{Baseline, Entry};
use crate::files::parse_yaml;

const HEADER: &str = "# Findings that mcp-proctor excuses.\n";

/// What earlier releases put after the header. It is no longer true.
const OUTDATED_REMARK: &str = " --update-baseline keeps reasons, but not comments.";

impl Baseline {
    /// The text that it was read from, without the entries that it has lost and with the new ones at the end.
    pub fn to_yaml(&self) -> String {
        let source = self.source.replacen(OUTDATED_REMARK, "", 1);
        if source.trim().is_empty() {
            return format!("{HEADER}{}", yaml(self));
        }
        // An edit by lines cannot follow every style of YAML, so it counts only if it reads back as intended.
        let entries = |text: &str| parse_yaml::<Value>("", text).ok().map(|file| file["known"].clone());
        let stored = entries(&source).unwrap_or_default();
        let intended = |entry: &Entry| entry.position.map_or_else(|| serde_json::json!(entry), |at| stored[at].clone());
        let intended: Vec<_> = self.known.iter().map(intended).collect();
        let is_right =
            |text: &String| entries(text).is_some_and(|found| found.as_array().unwrap_or(&Vec::new()) == &intended);
        if !stored.is_null() && is_right(&source) {
            return source;
        }
        self.edited(&source).filter(is_right).unwrap_or_else(|| comments(&source) + &yaml(self))
    }

    /// `None` unless the text has a top-level key `known`.
    fn edited(&self, source: &str) -> Option<String> {
        let lines: Vec<&str> = source.lines().collect();
        let key = lines.iter().position(|line| line.starts_with("known:"))?;
        let items = items_after(key, &lines);
        let end = items.last().map_or(key + 1, |item| item.end);
        let indent = items.first().map_or(0, |item| indentation(lines[item.start]));
        let is_kept = |position: usize| self.known.iter().any(|entry| entry.position == Some(position));
        let is_dropped =
            |line: usize| items.iter().position(|item| item.contains(&line)).is_some_and(|at| !is_kept(at));
        let new: Vec<&Entry> = self.known.iter().filter(|entry| entry.position.is_none()).collect();

        let mut text = String::new();
        for (number, line) in lines.iter().enumerate() {
            if number == key && !new.is_empty() {
                text += &format!("{}\n", line.replacen("known: []", "known:", 1));
            } else if !is_dropped(number) {
                text += &format!("{line}\n");
            }
            if number + 1 == end && !new.is_empty() {
                text.extend(yaml(&new).lines().map(|line| format!("{:indent$}{line}\n", "")));
            }
        }
        Some(text)
    }
}

fn yaml(value: &impl serde::Serialize) -> String {
    serde_saphyr::to_string(value).expect("a baseline is strings and lists")
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The lines of each item of the list that follows the line `key`. A comment between two items belongs to neither.
fn items_after(key: usize, lines: &[&str]) -> Vec<Range<usize>> {
    let mut items: Vec<Range<usize>> = Vec::new();
    for (number, line) in lines.iter().enumerate().skip(key + 1) {
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let indent = indentation(items.first().map_or(line, |first| lines[first.start]));
        let is_item = indentation(line) == indent && content.split_whitespace().next() == Some("-");
        match items.last_mut() {
            _ if is_item => items.push(number..number + 1),
            Some(item) if indentation(line) > indent => item.end = number + 1,
            _ => break,
        }
    }
    items
}

/// Every comment of a YAML text, one on each line. A `#` begins one if the text means the same without it.
fn comments(source: &str) -> String {
    let meaning = |text: &str| parse_yaml::<Value>("", text).ok();
    let whole = meaning(source);
    let (mut comments, mut line_start) = (String::new(), 0);
    for line in source.split_inclusive('\n') {
        let line_end = line_start + line.trim_end().len();
        let is_comment = |start: &usize| meaning(&[&source[..*start], &source[line_end..]].concat()) == whole;
        if let Some(start) = line.match_indices('#').map(|(offset, _)| line_start + offset).find(is_comment) {
            comments += &format!("{}\n", &source[start..line_end]);
        }
        line_start += line.len();
    }
    comments
}
