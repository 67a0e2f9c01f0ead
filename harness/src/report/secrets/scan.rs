//! Finds the values in text that is meant to be JSON, without parsing it.
//!
//! A transcript must keep every other byte of a message, also of a malformed one, and a report's lines are cut short.

use std::{borrow::Cow, ops::Range};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Key,
    String,
    Number,
    /// `true`, `false`, `null`, or an ellipsis.
    Literal,
    /// Anything else outside quotes, which JSON does not allow.
    Garbage,
}

pub struct Piece<'a> {
    pub kind: Kind,
    /// Without the quotes of a key or a string.
    pub range: Range<usize>,
    /// The keys that lead to it, outermost first. Positions in lists are left out.
    pub keys: &'a [&'a str],
    /// The text ends inside its quotes.
    pub is_cut_off: bool,
}

/// Whether `text` opens an object, or a list of objects.
pub fn is_json_like(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) || rest.starts_with("…".as_bytes()),
        other => other.starts_with(b"{"),
    }
}

/// Shows `visit` each piece of the first object or list in `text`, and gives the offset at which that ends.
pub fn first_value(text: &[u8], visit: &mut dyn FnMut(Piece)) -> usize {
    // For each open object or list: whether it is an object, and how many keys lead to it.
    let mut open: Vec<(bool, usize)> = Vec::new();
    let mut keys: Vec<&str> = Vec::new();
    let mut position = 0;
    while let Some(&byte) = text.get(position) {
        let start = position;
        position += 1;
        match byte {
            b'{' | b'[' => open.push((byte == b'{', keys.len())),
            b'}' | b']' => {
                keys.truncate(open.pop().map_or(0, |(_, depth)| depth));
                if open.is_empty() {
                    break;
                }
            }
            b',' => keys.truncate(open.last().map_or(0, |(_, depth)| *depth)),
            b':' | b' ' | b'\t' | b'\r' | b'\n' => {}
            b'"' => {
                let end = end_of_string(text, position);
                let is_key = open.last() == Some(&(true, keys.len()));
                let kind = if is_key { Kind::Key } else { Kind::String };
                visit(Piece { kind, range: position..end, keys: &keys, is_cut_off: end == text.len() });
                if is_key {
                    keys.push(str::from_utf8(&text[position..end]).unwrap_or_default());
                }
                position = text.len().min(end + 1);
            }
            _ => {
                let length = text[start..].iter().position(|byte| b"{}[],:\"".contains(byte));
                let bare = text[start..start + length.unwrap_or(text.len() - start)].trim_ascii_end();
                position = position.max(start + bare.len());
                visit(Piece { kind: kind_of_bare(bare), range: start..position, keys: &keys, is_cut_off: false });
            }
        }
    }
    position
}

/// Shows `visit` each piece of `text`, whatever follows its first value.
pub fn all_values(text: &[u8], visit: &mut dyn FnMut(Piece)) {
    let mut start = 0;
    while start < text.len() {
        let offset = start;
        start += first_value(&text[offset..], &mut |piece| {
            visit(Piece { range: piece.range.start + offset..piece.range.end + offset, ..piece });
        });
    }
}

/// The offset of the closing quote, or the end of a text that has none.
fn end_of_string(text: &[u8], mut position: usize) -> usize {
    while let Some(offset) = text.get(position..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if text[position + offset] == b'"' {
            return position + offset;
        }
        position += offset + 2;
    }
    text.len()
}

fn kind_of_bare(bare: &[u8]) -> Kind {
    let bare = bare.strip_suffix("…".as_bytes()).unwrap_or(bare);
    if matches!(bare, b"" | b"true" | b"false" | b"null") {
        Kind::Literal
    } else if bare.iter().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)) {
        Kind::Number
    } else {
        Kind::Garbage
    }
}

/// The inside of a JSON string with its escapes decoded, and the way back to the offsets that it was written at.
pub struct Unescaped<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// The offset after each escape: decoded, and as written.
    ends: Vec<(usize, usize)>,
}

impl Unescaped<'_> {
    pub fn of(written: &[u8]) -> Unescaped<'_> {
        let (mut bytes, mut ends, mut position) = (Vec::new(), Vec::new(), 0);
        while let Some(offset) = memchr::memchr(b'\\', &written[position..]) {
            bytes.extend(&written[position..position + offset]);
            position += offset;
            // An escape has two bytes, six for `\uXXXX`, or twelve for a surrogate pair.
            let decode = |length: usize| {
                let quoted = [b"\"", written.get(position..position + length)?, b"\""].concat();
                Some((length, serde_json::from_slice::<String>(&quoted).ok()?))
            };
            let (length, text) = [2, 6, 12].into_iter().find_map(decode).unwrap_or_else(|| (1, "\\".to_owned()));
            bytes.extend(text.bytes());
            position += length;
            ends.push((bytes.len(), position));
        }
        if ends.is_empty() {
            return Unescaped { bytes: Cow::Borrowed(written), ends };
        }
        bytes.extend(&written[position..]);
        Unescaped { bytes: Cow::Owned(bytes), ends }
    }

    pub fn has_escapes(&self) -> bool {
        !self.ends.is_empty()
    }

    /// Where a part of the decoded text was written.
    pub fn written(&self, range: Range<usize>) -> Range<usize> {
        let offset = |decoded: usize| match self.ends[..self.ends.partition_point(|(end, _)| *end <= decoded)].last() {
            Some((end, written_end)) => written_end + decoded - end,
            None => decoded,
        };
        offset(range.start)..offset(range.end)
    }
}

/// `text` with each range replaced. Ranges that overlap are replaced together, by the first one's replacement.
pub fn replace(text: &[u8], mut edits: Vec<(Range<usize>, String)>) -> Vec<u8> {
    edits.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let (mut written, mut end) = (Vec::with_capacity(text.len()), 0);
    for (range, replacement) in edits {
        if range.start >= end {
            written.extend(&text[end..range.start]);
            written.extend(replacement.bytes());
        }
        end = end.max(range.end);
    }
    written.extend(&text[end..]);
    written
}

pub fn replace_in(text: &mut String, edits: Vec<(Range<usize>, String)>) {
    if !edits.is_empty() {
        *text = String::from_utf8_lossy(&replace(text.as_bytes(), edits)).into_owned();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(r#"{"a":[1,{"b":"x\"y"},"z"],"c":null}"#, r#"a=1 a.b=x\"y a=z c=null"#)]
    #[case(r#"{"a":{…,"b":"cut…"#, "a=… a.b=cut…")]
    #[case(r#"{"a":NaN}{"b":"\"#, r"a=NaN b=\")]
    fn each_value_comes_with_its_keys(#[case] text: &str, #[case] expected: &str) {
        let mut values = Vec::new();
        all_values(text.as_bytes(), &mut |piece| {
            if piece.kind != Kind::Key {
                values.push(format!("{}={}", piece.keys.join("."), &text[piece.range]));
            }
        });
        assert_eq!(values.join(" "), expected);
    }

    #[test]
    fn a_decoded_range_leads_back_to_its_escapes() {
        let written = r"a\n\u002Bb\ud83e\udd80\qc";
        let text = Unescaped::of(written.as_bytes());
        assert_eq!(&*text.bytes, "a\n+b🦀\\qc".as_bytes());
        assert_eq!(&written[text.written(2..8)], r"\u002Bb\ud83e\udd80");
    }

    proptest! {
        #[test]
        fn any_text_gives_ranges_inside_it(text in r#"[\{\}\[\],:"\\ua0 é\x0c]{0,24}"#) {
            all_values(text.as_bytes(), &mut |piece| {
                let written = &text.as_bytes()[piece.range];
                let decoded = Unescaped::of(written);
                assert_eq!(decoded.written(0..decoded.bytes.len()), 0..written.len());
            });
        }
    }
}
