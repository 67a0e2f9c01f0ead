//! What holds for any input. `fuzz/run` checks it too.

use crate::protocol::framing::{Lines, Piece};
#[cfg(test)]
use crate::protocol::json::properties::generate;

/// Chunks of any `size` give what splitting the whole stream gives.
pub fn hold(stream: &[u8], limit: usize, size: usize) {
    let mut lines = Lines::new(limit);
    let mut pieces: Vec<_> = stream.chunks(size).flat_map(|chunk| lines.push(chunk)).collect();
    pieces.extend(lines.rest().map(Piece::Line));

    let mut whole: Vec<_> = stream.split(|byte| *byte == b'\n').collect();
    whole.pop_if(|last| last.is_empty());
    let piece = |line: &[u8]| if line.len() > limit { Piece::TooLong } else { Piece::Line(line.into()) };
    assert_eq!(pieces, whole.into_iter().map(piece).collect::<Vec<_>>());
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn chunking_makes_no_difference(
        stream in generate::text(&["\n", "\r\n", "é", "abc"]),
        limit in 0..9usize,
        size in 1..9usize,
    ) {
        hold(stream.as_bytes(), limit, size);
    }
}
