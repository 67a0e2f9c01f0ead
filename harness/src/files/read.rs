//! Text in the encodings that editors and shell redirects produce.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::anyhow;
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER: usize = 128 * 1024;

/// Streams `input` as UTF-8: drops a byte order mark and transcodes UTF-16. Any other bytes pass through unchecked.
///
/// Waits for the first four bytes, or the end of the input.
pub fn text_reader(mut input: impl Read + 'static) -> io::Result<Box<dyn BufRead>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let (utf16, mark) = match head[..] {
        [0xef, 0xbb, 0xbf, ..] => (None, 3),
        [0xff, 0xfe, ..] => (Some(UTF_16LE), 2),
        [0xfe, 0xff, ..] => (Some(UTF_16BE), 2),
        // JSON and YAML begin with ASCII, and never contain a zero byte in UTF-8.
        [1..=0x7f, 0, 1..=0x7f, 0] => (Some(UTF_16LE), 0),
        [0, 1..=0x7f, 0, 1..=0x7f] => (Some(UTF_16BE), 0),
        _ => (None, 0),
    };
    let input = Cursor::new(head.split_off(mark)).chain(input);
    Ok(match utf16 {
        None => Box::new(BufReader::with_capacity(BUFFER, input)),
        Some(_) => {
            let decoded = DecodeReaderBytesBuilder::new().encoding(utf16).bom_sniffing(false).build(input);
            Box::new(BufReader::with_capacity(BUFFER, decoded))
        }
    })
}

/// The whole of a text file, with every line ending as LF.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(text_reader)
        .and_then(|mut reader| reader.read_to_end(&mut bytes))
        .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
    into_text(&path.display().to_string(), bytes)
}

/// What [`text_reader`] gave for the file `name`, with every line ending as LF.
pub fn into_text(name: &str, bytes: Vec<u8>) -> anyhow::Result<String> {
    String::from_utf8(bytes).map(with_line_feeds).map_err(|error| {
        let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
        let line = with_line_feeds(String::from_utf8_lossy(valid).into_owned()).split('\n').count();
        anyhow!("{name}:{line}: byte 0x{:02X} is not valid UTF-8; save the file as UTF-8", rest[0])
    })
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    const TEXT: &str = "a: naïve 世界 🦀\n";

    /// Yields one byte at a time, as a slow pipe may.
    struct Trickle(Cursor<Vec<u8>>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }

    fn decoded(bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        text_reader(Trickle(Cursor::new(bytes.to_vec()))).unwrap().read_to_end(&mut text).unwrap();
        text
    }

    fn read(bytes: &[u8]) -> anyhow::Result<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(file.path())
    }

    #[rstest]
    fn every_encoding_gives_the_same_text(#[values("", "\u{feff}")] mark: &str) {
        let text = format!("{mark}{TEXT}");
        assert_eq!(decoded(text.as_bytes()), TEXT.as_bytes());
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(decoded(&bytes), TEXT.as_bytes());
        }
    }

    #[rstest]
    #[case(b"")]
    #[case(b"{}")]
    #[case(b"\xff{\r\n\0\xc3")]
    fn other_bytes_pass_through(#[case] bytes: &[u8]) {
        assert_eq!(decoded(bytes), bytes);
    }

    #[test]
    fn line_endings_become_line_feeds() {
        assert_eq!(read(b"a\r\nb\rc\n").unwrap(), "a\nb\nc\n");
    }

    #[test]
    fn invalid_text_is_reported_with_its_line() {
        let error = read(b"a\r\nb\rcaf\xe9\n").unwrap_err().to_string();
        assert!(error.ends_with(":3: byte 0xE9 is not valid UTF-8; save the file as UTF-8"), "{error}");
    }

    #[test]
    fn a_missing_file_is_named() {
        let error = read_text(Path::new("no-such.yaml")).unwrap_err().to_string();
        assert!(error.starts_with("cannot read no-such.yaml: "), "{error}");
    }
}
