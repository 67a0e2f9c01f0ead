//! Reading and writing the baseline file.

use std::path::Path;

use anyhow::bail;
use serde::{Deserialize, Deserializer, de::IgnoredAny};
use serde_saphyr::Spanned;

use super::{Baseline, Entry, FORMAT};
use crate::{
    files::{parse_yaml, read_text, write_atomic},
    generate::feature,
    protocol::Cell,
    text::{printable, suggestion},
};

/// The names that a baseline may use.
pub struct Ids<'a> {
    /// Each rule's id or alias, with its id.
    pub rules: Vec<(&'a str, &'a str)>,
    pub cases: Vec<&'a str>,
}

/// Read before the rest, since a newer file may have keys that this version would call typos.
#[derive(Deserialize)]
struct Version {
    format: Option<Spanned<u32>>,
}

/// Where each entry's names stand in the file.
#[derive(Deserialize)]
struct Places {
    #[serde(default, deserialize_with = "list_or_nothing")]
    known: Vec<Place>,
}

#[derive(Deserialize)]
struct Place {
    rule: Spanned<IgnoredAny>,
    case: Option<Spanned<IgnoredAny>>,
}

impl Baseline {
    /// Reads the file and checks its names, so that a typo cannot pass for an entry that was never judged.
    pub fn load(path: &Path, ids: &Ids) -> anyhow::Result<Baseline> {
        Baseline::parse(&path.display().to_string(), &read_text(path)?, ids)
    }

    pub(super) fn parse(name: &str, text: &str, ids: &Ids) -> anyhow::Result<Baseline> {
        let Some(version) = parse_yaml::<Option<Version>>(name, text)? else {
            return Ok(Baseline { source: text.to_owned(), ..Baseline::default() });
        };
        if let Some(Spanned { value, referenced, .. }) = version.format.filter(|format| format.value != FORMAT) {
            let advice = if value > FORMAT { "; upgrade mcp-proctor" } else { "" };
            let line = referenced.line();
            bail!("{name}:{line}: the baseline has format {value}, and this version reads format {FORMAT}{advice}");
        }
        let mut baseline: Baseline = parse_yaml(name, text)?;
        let places: Places = parse_yaml(name, text)?;
        baseline.source = text.to_owned();
        for (position, (entry, place)) in baseline.known.iter_mut().zip(&places.known).enumerate() {
            entry.position = Some(position);
            if let Err((at, cause)) = resolve(entry, place, ids) {
                bail!("{name}:{}: {}", at.referenced.line(), printable(&cause));
            }
        }
        Ok(baseline)
    }

    /// A file that has nothing to change is left alone, and one that changes keeps its line endings.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let text = self.to_yaml();
        if text == self.source {
            return Ok(());
        }
        let has_crlf = path.is_file() && std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
        write_atomic(path, |file| file.write_all(text.as_bytes()))
    }
}

/// Removing the last entry by hand leaves a key without a value.
pub(super) fn list_or_nothing<'de, D: Deserializer<'de>, T: Deserialize<'de>>(list: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(list).map(Option::unwrap_or_default)
}

/// Gives the entry its rule's own id, or says what is wrong with it and where.
fn resolve<'p>(entry: &mut Entry, place: &'p Place, ids: &Ids) -> Result<(), (&'p Spanned<IgnoredAny>, String)> {
    let Some((_, id)) = ids.rules.iter().find(|(name, _)| name.eq_ignore_ascii_case(entry.rule.trim())) else {
        let hint = suggestion(&entry.rule, ids.rules.iter().map(|(name, _)| *name));
        return Err((&place.rule, format!("unknown rule `{}`{hint}", entry.rule)));
    };
    entry.rule = (*id).to_owned();
    if let Some(glob) = entry.case.0.iter().find(|glob| !ids.cases.iter().any(|case| glob.matches(case))) {
        let hint = suggestion(&glob.to_string(), ids.cases.iter().copied());
        return Err((place.case.as_ref().unwrap_or(&place.rule), format!("no case matches `{glob}`{hint}")));
    }
    if entry.needs.is_some() && !entry.case.is_open() {
        return Err((&place.rule, "`needs` is for findings of `explore`, which have no `case`".to_owned()));
    }
    // The name of a member has a dot.
    if let Some(name) = entry.needs.iter().flatten().find(|name| !name.contains('.') && !feature::exists(name)) {
        return Err((&place.rule, format!("unknown feature `{name}`{}", suggestion(name, feature::names()))));
    }
    if !Cell::all().any(|cell| entry.covers_cell(cell)) {
        return Err((&place.rule, format!("revision {} has no transport {}", entry.revision, entry.transport)));
    }
    Ok(())
}
