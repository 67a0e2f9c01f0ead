//! Cutting a byte stream into lines, however it was chunked.

#[cfg(test)]
mod properties;

/// A line without its `\n`, or the fact that one grew past the limit and was dropped.
#[derive(Debug, PartialEq)]
pub enum Piece {
    Line(Vec<u8>),
    TooLong,
}

pub struct Lines {
    limit: usize,
    partial: Vec<u8>,
    /// The current line was reported as too long, and the rest of it is ignored.
    skipping: bool,
}

impl Lines {
    pub fn new(limit: usize) -> Lines {
        Lines { limit, partial: Vec::new(), skipping: false }
    }

    /// Adds `chunk`, and returns the lines that it completes.
    pub fn push(&mut self, mut chunk: &[u8]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        while !chunk.is_empty() {
            let end = memchr::memchr(b'\n', chunk);
            let part = &chunk[..end.unwrap_or(chunk.len())];
            if !self.skipping && self.partial.len() + part.len() > self.limit {
                self.skipping = true;
                self.partial = Vec::new();
                pieces.push(Piece::TooLong);
            } else if !self.skipping {
                self.partial.extend_from_slice(part);
            }
            let Some(end) = end else { break };
            if !self.skipping {
                pieces.push(Piece::Line(std::mem::take(&mut self.partial)));
            }
            self.skipping = false;
            chunk = &chunk[end + 1..];
        }
        pieces
    }

    /// The unfinished last line, at the end of the stream.
    pub fn rest(&mut self) -> Option<Vec<u8>> {
        if self.partial.is_empty() { None } else { Some(std::mem::take(&mut self.partial)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_reported_once_and_the_next_is_read() {
        let mut lines = Lines::new(4);
        assert_eq!(lines.push(b"ab\ncdefg"), [Piece::Line(b"ab".into()), Piece::TooLong]);
        assert_eq!(lines.push(b"hijkl\nm\nn"), [Piece::Line(b"m".into())]);
        assert_eq!(lines.rest(), Some(b"n".into()));
    }
}
