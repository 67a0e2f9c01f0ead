//! Finds any of a growing set of values in text, at a cost that hardly depends on how many there are.
//!
//! The set grows between searches, so an automaton that is built once would not do.

use std::{
    collections::BTreeMap,
    ops::{Bound, Range},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// A shorter value is not looked for, since it would stand in other text by chance.
pub const SHORTEST: usize = 6;

/// Stands where a long text has been shortened.
pub const ELLIPSIS: &str = "…";

/// How much of a value must stand beside an ellipsis to be taken for it.
pub const SHORTEST_REMAINS: usize = 8;

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Values, each with a number of the caller's.
#[derive(Clone, Default)]
pub struct Dictionary {
    values: BTreeMap<Box<[u8]>, usize>,
    /// A bit for the hash of each value's first bytes, which rules out nearly every position of a text.
    beginnings: Vec<u64>,
}

impl Dictionary {
    /// Adds `value` as it is, as a URL or a form spells it, and as JSON does.
    pub fn insert(&mut self, value: &str, number: usize) {
        if value.len() < SHORTEST {
            return;
        }
        self.insert_spelling(value, number);
        if value.bytes().any(|byte| !byte.is_ascii_alphanumeric() && !b"-._~".contains(&byte)) {
            let encoded = utf8_percent_encode(value, RESERVED).to_string();
            self.insert_spelling(&encoded, number);
            self.insert_spelling(&encoded.replace("%20", "+"), number);
            let quoted = serde_json::json!(value).to_string();
            self.insert_spelling(&quoted[1..quoted.len() - 1], number);
        }
    }

    fn insert_spelling(&mut self, spelling: &str, number: usize) {
        self.values.entry(spelling.as_bytes().into()).or_insert(number);
        if self.values.len() <= self.beginnings.len() {
            return mark(&mut self.beginnings, spelling.as_bytes());
        }
        self.beginnings = vec![0; (2 * self.values.len()).next_power_of_two().max(64)];
        for value in self.values.keys() {
            mark(&mut self.beginnings, value);
        }
    }

    /// Where the values stand, in order and not overlapping. A value counts also if an ellipsis has cut off its end.
    pub fn find(&self, text: &[u8]) -> Vec<(Range<usize>, usize)> {
        let mut found = Vec::new();
        let mut start = 0;
        while !self.values.is_empty() && start + SHORTEST <= text.len() {
            let rest = &text[start..];
            let (word, bit) = place(self.beginnings.len(), rest);
            let hit =
                if self.beginnings[word] & bit == 0 { None } else { self.whole(rest).or_else(|| self.cut_off(rest)) };
            match hit {
                Some((length, number)) => {
                    found.push((start..start + length, number));
                    start += length;
                }
                None => start += 1,
            }
        }
        found
    }

    /// The longest value that `text` begins with.
    fn whole(&self, mut text: &[u8]) -> Option<(usize, usize)> {
        while text.len() >= SHORTEST {
            let (value, number) = self.before(text)?;
            if text.starts_with(value) {
                return Some((value.len(), *number));
            }
            text = &text[..shared_length(text, value)];
        }
        None
    }

    /// A value whose beginning `text` has, up to an ellipsis.
    fn cut_off(&self, text: &[u8]) -> Option<(usize, usize)> {
        let after = self.values.range::<[u8], _>((Bound::Excluded(text), Bound::Unbounded)).next();
        let neighbours = self.before(text).into_iter().chain(after.map(|(value, number)| (&**value, number)));
        neighbours
            .map(|(value, number)| (shared_length(text, value), *number))
            .find(|(length, _)| *length >= SHORTEST_REMAINS && text[*length..].starts_with(ELLIPSIS.as_bytes()))
    }

    /// The last value that does not sort after `text`.
    fn before(&self, text: &[u8]) -> Option<(&[u8], &usize)> {
        let (value, number) = self.values.range::<[u8], _>((Bound::Unbounded, Bound::Included(text))).next_back()?;
        Some((value, number))
    }

    /// The longest end of a value that `text` begins with. This looks at every value.
    pub fn end_of_value(&self, text: &[u8]) -> Option<(usize, usize)> {
        let longest_end = |value: &[u8]| {
            (SHORTEST_REMAINS..value.len()).rev().find(|length| text.starts_with(&value[value.len() - length..]))
        };
        self.values.iter().filter_map(|(value, number)| Some((longest_end(value)?, *number))).max()
    }
}

fn shared_length(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// The word and the bit for the beginning of `text`, in a filter whose number of words is a power of two.
fn place(words: usize, text: &[u8]) -> (usize, u64) {
    let beginning = u64::from_le_bytes([text[0], text[1], text[2], text[3], text[4], text[5], 0, 0]);
    let hash = beginning.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((hash >> 32) as usize & (words - 1), 1 << (hash >> 58))
}

fn mark(filter: &mut [u64], value: &[u8]) {
    let (word, bit) = place(filter.len(), value);
    filter[word] |= bit;
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("a token-1, token-12 and token-13", &["token-1", "token-12", "token-1"])]
    #[case("token- short", &[])]
    #[case("?a=p%40ss+word%2F1&b=p@ss word/1", &["p%40ss+word%2F1", "p@ss word/1"])]
    #[case("p@ss word… and p@ss w…", &["p@ss word"])]
    fn the_longest_value_is_found_in_any_spelling(#[case] text: &str, #[case] expected: &[&str]) {
        let mut dictionary = Dictionary::default();
        for (number, value) in ["token-1", "token-12", "short", "p@ss word/1"].into_iter().enumerate() {
            dictionary.insert(value, number);
        }
        let found: Vec<_> = dictionary.find(text.as_bytes()).into_iter().map(|(range, _)| &text[range]).collect();
        assert_eq!(found, expected);
    }

    #[test]
    fn no_value_is_lost_as_the_set_grows() {
        let value = |number: usize| format!("{number:05}-value");
        let mut dictionary = Dictionary::default();
        (0..3000).for_each(|number| dictionary.insert(&value(number), number));
        let text: Vec<_> = (0..3000).map(value).collect();
        let found = dictionary.find(text.join(" ").as_bytes());
        assert!(found.into_iter().map(|(_, number)| number).eq(0..3000));
    }
}
