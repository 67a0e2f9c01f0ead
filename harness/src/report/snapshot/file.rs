//! The files themselves: insta's header, and bodies in which revisions and transports that behave alike are folded.

use std::{collections::BTreeMap, fmt, path::Path};

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;

use super::block::block;
use crate::{
    files,
    outcome::{Run, Verdict},
    protocol::{Cell, describe_cells, parse_cells},
    text::printable,
};

const FORMAT: u32 = 1;

/// The error for a file that a later release wrote.
#[derive(Debug)]
pub struct NewerFormat {
    name: String,
    format: u32,
}

impl fmt::Display for NewerFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let NewerFormat { name, format } = self;
        write!(
            f,
            "{name}: it is in snapshot format {format}, and this release reads up to {FORMAT}; upgrade mcp-proctor"
        )
    }
}

/// Some text for each revision and transport.
pub type Cells = BTreeMap<Cell, String>;

/// The verdicts of each case.
pub type Summary = BTreeMap<String, Cells>;

pub struct Stored<T> {
    /// The version of the cases and rules that it was taken with.
    pub suite: u32,
    pub content: T,
}

/// Whether a verdict in the summary is one that always comes with a block.
pub fn is_judged(verdict: &str) -> bool {
    Verdict::ALL.into_iter().any(|known| known.is_judged() && known.to_string() == verdict)
}

/// The block of every run of a case. A run that the summary has as judged, and that no heading names, has the block of
/// the nearest run that is named. So a client that gains a revision changes only the files where it behaves differently.
pub fn with_inherited(named: &Cells, verdicts: &Cells) -> Cells {
    let mut blocks = named.clone();
    for (cell, verdict) in verdicts {
        if named.contains_key(cell) || !is_judged(verdict) {
            continue;
        }
        let distance = |other: &Cell| {
            let is_other_era = other.revision.is_modern() != cell.revision.is_modern();
            let revisions_apart = (other.revision as u8).abs_diff(cell.revision as u8);
            (is_other_era, other.transport != cell.transport, revisions_apart)
        };
        if let Some((_, block)) = named.iter().min_by_key(|(other, _)| distance(other)) {
            blocks.insert(*cell, block.clone());
        }
    }
    blocks
}

/// The body of the file for these runs of one case.
pub fn conversations<'a>(runs: impl IntoIterator<Item = (&'a Run, &'a str)>) -> String {
    case_body(&runs.into_iter().filter_map(|(run, text)| Some((run.cell(), block(run, text, u32::MAX)?))).collect())
}

/// Each different text once, with its cells, in the order of their first cells.
fn fold(cells: &Cells) -> Vec<(String, &str)> {
    let mut groups: Vec<(Vec<Cell>, &str)> = Vec::new();
    for (cell, text) in cells {
        match groups.iter_mut().find(|(_, same)| same == text) {
            Some((group, _)) => group.push(*cell),
            None => groups.push((vec![*cell], text)),
        }
    }
    groups.into_iter().map(|(group, text)| (describe_cells(group), text)).collect()
}

pub fn case_body(cells: &Cells) -> String {
    fold(cells).iter().map(|(cells, text)| format!("# {cells}\n{text}")).collect::<Vec<_>>().join("\n")
}

pub fn summary_body(summary: &Summary) -> String {
    let lines = summary.iter().flat_map(|(case, cells)| fold(cells).into_iter().map(move |group| (case, group)));
    lines.map(|(case, (cells, verdict))| format!("{case:<44}  {verdict:<14}  {cells}\n")).collect()
}

pub fn write(path: &Path, description: &str, suite: u32, body: &str) -> Result<()> {
    let description = serde_json::Value::from(printable(description));
    let header =
        format!("source: mcp-proctor\ndescription: {description}\ninfo:\n  format: {FORMAT}\n  suite: {suite}\n");
    check_replaceable(path)?;
    files::write_atomic(path, |file| write!(file, "---\n{header}---\n{body}"))
}

/// Whether `path` is a snapshot that this program wrote.
pub fn is_ours(path: &Path) -> bool {
    // Another tool's snapshot may hold one of ours in its body, so only the first `source` counts.
    let source =
        |text: &str| text.lines().find_map(|line| Some(line.trim().strip_prefix("source:")?.trim() == "mcp-proctor"));
    files::read_text(path).is_ok_and(|text| source(&text) == Some(true))
}

/// Fails if `path` holds anything but a snapshot that this program wrote.
pub fn check_replaceable(path: &Path) -> Result<()> {
    if path.metadata().is_ok_and(|file| file.len() > 0) && !is_ours(path) {
        bail!("{} is not a snapshot of mcp-proctor's; give --snapshots a directory of its own", path.display());
    }
    Ok(())
}

/// Whether `path` is a summary that this program wrote, and not the snapshot of a case that is called `summary`.
pub fn is_summary(path: &Path) -> bool {
    let is_case = || matches!(read_case(path), Ok(Some(case)) if !case.content.is_empty());
    is_ours(path) && !is_case()
}

/// Reads a file if there is one, and gives each line of its body to `take`.
fn read<T: Default>(
    path: &Path,
    mut take: impl FnMut(&mut T, &str) -> Result<(), String>,
) -> Result<Option<Stored<T>>> {
    #[derive(Deserialize)]
    struct Header {
        info: Info,
    }
    #[derive(Deserialize)]
    struct Info {
        format: u32,
        suite: u32,
    }
    if !path.exists() {
        return Ok(None);
    }
    let name = path.display().to_string();
    let text = files::read_text(path)?;
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    if let Some(index) = lines.iter().position(|line| line.starts_with("<<<<<<<")) {
        bail!(
            "{name}:{}: a merge conflict is unresolved; --update on a whole run replaces the file (add --slow if it holds slow cases)",
            index + 1
        );
    }
    let mut fences = lines.iter().enumerate().filter(|(_, line)| **line == "---").map(|(index, _)| index);
    let Some(end) = fences.nth(1) else {
        bail!("{name}:1: this is not a snapshot: it has no header between `---` lines")
    };
    let Info { format, suite } =
        files::parse_yaml::<Header>(&name, &text.lines().take(end).collect::<Vec<_>>().join("\n"))?.info;
    if format > FORMAT {
        bail!(NewerFormat { name, format });
    }
    let mut content = T::default();
    for (index, line) in lines.iter().enumerate().skip(end + 1).filter(|(_, line)| !line.is_empty()) {
        take(&mut content, line).map_err(|cause| anyhow!("{name}:{}: {cause}", index + 1))?;
    }
    Ok(Some(Stored { suite, content }))
}

pub fn read_case(path: &Path) -> Result<Option<Stored<Cells>>> {
    let mut current = Vec::new();
    read(path, |cells: &mut Cells, line| {
        match line.strip_prefix('#') {
            Some(heading) => current = parse_cells(heading)?,
            None if current.is_empty() => return Err("expected a heading such as `# stdio 2025-11-25`".to_owned()),
            None => {
                for cell in &current {
                    *cells.entry(*cell).or_default() += &format!("{line}\n");
                }
            }
        }
        Ok(())
    })
}

pub fn read_summary(path: &Path) -> Result<Option<Stored<Summary>>> {
    read(path, |summary: &mut Summary, line| {
        let columns: Vec<_> = line.split("  ").map(str::trim).filter(|column| !column.is_empty()).collect();
        let [case, verdict, cells] = columns[..] else {
            return Err("expected a case, a verdict and its revisions, with two spaces between them".to_owned());
        };
        summary
            .entry(case.to_owned())
            .or_default()
            .extend(parse_cells(cells)?.into_iter().map(|cell| (cell, verdict.to_lowercase())));
        Ok(())
    })
}
