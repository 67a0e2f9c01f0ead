//! Where the habit `split-writes`, and a case's own `cuts`, cut what the server writes.

use std::collections::BTreeSet;

/// How many lines of one write are cut. Each cut waits for the client, so their number must not grow with the message.
const MOST_LINES: usize = 12;

/// What lies between the `cuts` in `text`.
pub fn pieces<'a>(text: &'a str, cuts: &[usize]) -> Vec<&'a [u8]> {
    cuts.windows(2).map(|ends| &text.as_bytes()[ends[0]..ends[1]]).collect()
}

/// Both ends of `text`, and those of the `offsets` that lie in it. A negative one counts from the end.
pub fn given_cuts(text: &str, offsets: &[isize]) -> impl Iterator<Item = usize> {
    let place = |offset: &isize| usize::try_from(*offset).ok().or_else(|| text.len().checked_add_signed(*offset));
    offsets.iter().filter_map(place).filter(|cut| *cut < text.len()).chain([0, text.len()])
}

/// Both ends of `text`, and each kind of place where a client that handles every read by itself goes wrong.
pub fn cuts(text: &str) -> Vec<usize> {
    let mut cuts = BTreeSet::from([0, text.len() / 2, text.len()]);
    cuts.extend(inside_characters(text));
    // Inside a JSON escape.
    cuts.extend(text.find('\\').map(|backslash| backslash + 1));
    cuts.extend(in_lines(text));
    Vec::from_iter(cuts)
}

/// Between all the bytes of the first character of two bytes, the first of three and the first of four.
fn inside_characters(text: &str) -> impl Iterator<Item = usize> {
    (2..=4).flat_map(|length| {
        let first = text.char_indices().find(|(_, character)| character.len_utf8() == length);
        first.into_iter().flat_map(move |(start, _)| start + 1..start + length)
    })
}

/// Inside the field name, after its colon, and before each CR and LF. That also cuts between CR and LF, and between the
/// two line ends of an event. No cut follows a line end otherwise, so one piece ends a line and begins the next.
fn in_lines(text: &str) -> Vec<usize> {
    let mut cuts = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(['\r', '\n']).take(2 * MOST_LINES) {
        let content = line.trim_end_matches(['\r', '\n']);
        if content.len() > 2 {
            cuts.push(start + 2);
        }
        cuts.extend(content.find(':').map(|colon| start + colon + 1));
        cuts.push(start + content.len());
        start += line.len();
    }
    cuts
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("event: message\ndata: {}\n\n", r"ev|ent:| messa|ge|\nda|ta:| {}|\n|\n")]
    #[case("data: 12345\r\n\r\n", r"da|ta:| 1|2345|\r|\n|\r|\n")]
    #[case("[1]\n[2]\n[3]\n", r"[1|]|\n[2|]|\n[3|]|\n")]
    #[case("abïï世😀\\n", r"ab|\xc3|\xaf\xc3\xaf\xe4|\xb8|\x96\xf0|\x9f|\x98|\x80\\|n")]
    fn each_kind_of_place_is_cut(#[case] text: &str, #[case] expected: &str) {
        let shown: Vec<_> = pieces(text, &cuts(text)).iter().map(|piece| piece.escape_ascii().to_string()).collect();
        assert_eq!(shown.join("|"), expected);
    }

    #[test]
    fn given_cuts_count_from_either_end_and_stay_inside() {
        assert_eq!(Vec::from_iter(given_cuts("abcdef", &[2, -1, 9, -9])), [2, 5, 0, 6]);
    }

    #[test]
    fn a_long_write_has_few_pieces_and_loses_nothing() {
        let text = "data: 世界\r\n".repeat(1000);
        let pieces = pieces(&text, &cuts(&text));
        assert!(pieces.len() < 60, "{} pieces", pieces.len());
        assert_eq!(pieces.concat(), text.as_bytes());
    }
}
