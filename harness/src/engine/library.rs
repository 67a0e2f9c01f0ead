//! Finding and reading cases: the built-in ones, and the user's.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result, bail};

use crate::{
    case::{Case, Mistake, Place},
    files, rules,
    text::{printable, suggestion},
};

const CONTROL: &str = "lifecycle/connect";

/// Every case by id. Reading one is put off until it is wanted, so that a single run starts at once.
pub struct Library(BTreeMap<String, Source>);

enum Source {
    BuiltIn(Cow<'static, str>),
    File(PathBuf),
}

fn id_of(relative: &Path) -> Option<String> {
    relative.extension().filter(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))?;
    Some(relative.with_extension("").to_string_lossy().replace('\\', "/"))
}

#[cfg(not(cases_from_disk))]
fn built_in() -> Result<BTreeMap<String, Source>> {
    use include_dir::{Dir, File, include_dir};

    static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");
    let source = |file: &'static File| Some((id_of(file.path())?, Source::BuiltIn(file.contents_utf8()?.into())));
    Ok(CASES.dirs().flat_map(Dir::files).filter_map(source).collect())
}

/// A debug build in the repository reads the files when it runs, so that editing one compiles nothing. See `build.rs`.
#[cfg(cases_from_disk)]
fn built_in() -> Result<BTreeMap<String, Source>> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let mut sources = BTreeMap::new();
    for path in files::walk(&directory)? {
        if let Some(id) = id_of(path.strip_prefix(&directory)?) {
            let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
            sources.insert(id, Source::BuiltIn(text.into()));
        }
    }
    Ok(sources)
}

impl Library {
    /// A case directly in one of `directories` is named after that directory, and a deeper one after its own folders.
    pub fn open(directories: &[PathBuf]) -> Result<Library> {
        let mut sources = built_in()?;
        for directory in directories {
            let (paths, before) = (files::walk(directory)?, sources.len());
            let real = directory.canonicalize().with_context(|| format!("cannot read {}", directory.display()))?;
            for path in paths {
                let Some(id) = path.strip_prefix(directory).ok().and_then(id_of) else { continue };
                let folder = real.file_name().map_or("cases".into(), |name| name.to_string_lossy());
                let id = if id.contains('/') { id } else { format!("{folder}/{id}") };
                // The summary of the snapshots has a line for each id, and two spaces between its columns.
                if id.contains(char::is_control) || id.contains("  ") || id.trim() != id {
                    bail!("{}: a case's name cannot hold control characters or stray spaces", path.display());
                }
                // Ids that differ only in letter case would share a snapshot on macOS and Windows.
                if let Some(taken) = sources.keys().find(|taken| taken.eq_ignore_ascii_case(&id)) {
                    bail!("{}: there is already a case `{taken}`; give the file another name", path.display());
                }
                sources.insert(id, Source::File(path));
            }
            if sources.len() == before {
                bail!("{} holds no .yaml files", directory.display());
            }
        }
        Ok(Library(sources))
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The cases whose ids are `wanted`.
    pub fn load(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<Rc<Case>>> {
        let mut probes = None;
        let load = |(id, source): (&String, &Source)| {
            let (name, text) = self.text(id)?;
            if text.trim().is_empty() {
                bail!("{name}:1: the file is empty, and a case needs a `title` and `steps`");
            }
            let mut case: Case = files::parse_yaml(&name, &text)?;
            case.id.clone_from(id);
            let names_probes = matches!(source, Source::File(_)) && !(case.after.is_empty() && case.despite.is_empty());
            if names_probes && probes.is_none() {
                probes = Some(self.probe_names()?);
            }
            let checked =
                case.prepare(&|rule| if rules::is_own(rule, id) { Ok(()) } else { rules::find(rule).map(drop) });
            match checked.and_then(|()| probes.as_deref().map_or(Ok(()), |probes| check_probes(&case, probes))) {
                Ok(()) => Ok(Rc::new(case)),
                Err((Place::Key(key), cause)) => bail!("{name}:{}: {}", line_of_key(&text, key), printable(&cause)),
                Err((Place::Step(index), cause)) => {
                    bail!("{name}:{}: step {}: {}", line_of_step(&text, index), index + 1, printable(&cause))
                }
            }
        };
        self.0.iter().filter(|(id, _)| wanted(id)).map(load).collect()
    }

    pub fn probes(&self) -> Result<Vec<Rc<Case>>> {
        self.with_key("probe:", |case| case.probe.is_some())
    }

    pub fn slow_cases(&self) -> Result<Vec<Rc<Case>>> {
        self.with_key("slow:", |case| case.slow)
    }

    /// The cases that are `wanted`. A built-in one is parsed only if its text has `key`, which saves most of the time.
    fn with_key(&self, key: &str, wanted: fn(&Case) -> bool) -> Result<Vec<Rc<Case>>> {
        let mut cases = self.load(|id| match &self.0[id] {
            Source::BuiltIn(text) => text.contains(key),
            Source::File(_) => true,
        })?;
        cases.retain(|case| wanted(case));
        Ok(cases)
    }

    /// The plainest case, which every other builds on.
    pub fn control(&self) -> Result<Rc<Case>> {
        self.load(|id| id == CONTROL)?.pop().context("the built-in cases have no control")
    }

    /// The user's cases.
    pub fn own_cases(&self) -> Result<Vec<Rc<Case>>> {
        self.load(|id| matches!(self.0[id], Source::File(_)))
    }

    /// The rules that the user's cases make up.
    pub fn own_rules(&self) -> Result<Vec<String>> {
        let cases = self.own_cases()?;
        let named = cases.iter().flat_map(|case| case.steps.iter().filter_map(|step| step.rule.clone()));
        Ok(named.filter(|rule| rules::get(rule).is_none()).collect())
    }

    fn probe_names(&self) -> Result<Vec<String>> {
        let mut probes = Vec::new();
        for id in self.ids() {
            let (name, text) = self.text(id)?;
            if text.contains("probe") {
                probes.extend(files::parse_yaml::<Case>(&name, &text)?.probe);
            }
        }
        Ok(probes)
    }

    /// The name of a case's file in messages, and its content.
    pub fn text(&self, id: &str) -> Result<(String, Cow<'_, str>)> {
        Ok(match &self.0[id] {
            Source::BuiltIn(text) => (format!("cases/{id}.yaml"), Cow::Borrowed(&**text)),
            Source::File(path) => (path.display().to_string(), Cow::Owned(files::read_text(path)?)),
        })
    }
}

fn check_probes(case: &Case, probes: &[String]) -> Result<(), Mistake> {
    for (key, names) in [("after", &case.after), ("despite", &case.despite)] {
        if let Some(name) = names.iter().find(|name| !probes.contains(name)) {
            let hint = suggestion(name, probes.iter().map(String::as_str));
            return Err((Place::Key(key), format!("no case has `probe: {name}`{hint}")));
        }
    }
    Ok(())
}

fn line_of_key(text: &str, key: &str) -> usize {
    let is_it = |line: &str| line.strip_prefix(key).is_some_and(|rest| rest.trim_start().starts_with(':'));
    text.lines().position(is_it).unwrap_or(0) + 1
}

fn line_of_step(text: &str, index: usize) -> u64 {
    #[derive(serde::Deserialize)]
    struct Positions {
        steps: Vec<serde_saphyr::Spanned<serde::de::IgnoredAny>>,
    }
    let positions = files::parse_yaml::<Positions>("", text).ok();
    positions.and_then(|positions| Some(positions.steps.get(index)?.referenced.line())).unwrap_or(1)
}
