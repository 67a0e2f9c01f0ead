//! The revision-by-transport matrix, and a short way to write a set of its cells.

use std::{collections::BTreeSet, fmt};

use crate::protocol::{Revision, Revisions, Transport};

/// One revision on one transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub transport: Transport,
    pub revision: Revision,
}

impl Cell {
    /// Every pair that the specification defines.
    pub fn all() -> impl Iterator<Item = Cell> {
        Transport::ALL
            .into_iter()
            .flat_map(|transport| transport.revisions().iter().map(move |revision| Cell { transport, revision }))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.transport, self.revision)
    }
}

/// `stdio 2024-11-05..2025-11-25, http 2025-06-18`
pub fn describe_cells(cells: impl IntoIterator<Item = Cell>) -> String {
    let mut spans: Vec<(Transport, Revisions)> = Vec::new();
    for cell in cells.into_iter().collect::<BTreeSet<_>>() {
        match spans.last_mut() {
            Some((transport, span)) if *transport == cell.transport && span.1 as u8 + 1 == cell.revision as u8 => {
                span.1 = cell.revision;
            }
            _ => spans.push((cell.transport, Revisions::only(cell.revision))),
        }
    }
    let spans: Vec<_> = spans.iter().map(|(transport, span)| format!("{transport} {span}")).collect();
    spans.join(", ")
}

/// Reads what [`describe_cells`] wrote.
pub fn parse_cells(text: &str) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for span in text.split(',').map(str::trim) {
        let (transport, revisions) =
            span.split_once(' ').ok_or_else(|| format!("`{span}` is not a transport followed by revisions"))?;
        let transport = transport.parse()?;
        cells.extend(Revisions::try_from(revisions.to_owned())?.iter().map(|revision| Cell { transport, revision }));
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_revisions_fold_and_gaps_do_not() {
        let cells: Vec<_> = Cell::all().filter(|cell| cell.revision != Revision::V2025_06_18).collect();
        let text = describe_cells(cells.clone());
        assert_eq!(
            text,
            "stdio 2024-11-05..2025-03-26, stdio 2025-11-25..2026-07-28, \
             http 2025-03-26, http 2025-11-25..2026-07-28, sse 2024-11-05"
        );
        assert_eq!(parse_cells(&text), Ok(cells));
    }
}
