//! Finding and reading cases: the built-in ones, and the user's.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result, anyhow, bail};
use include_dir::{Dir, include_dir};

use crate::{case::Case, files, rules};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// Every case by id. Reading one is put off until it is wanted, so that a single run starts at once.
pub struct Library(BTreeMap<String, Source>);

enum Source {
    BuiltIn(&'static str),
    File(PathBuf),
}

fn id_of(relative: &Path) -> Option<String> {
    relative.extension().filter(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))?;
    Some(relative.with_extension("").to_string_lossy().replace('\\', "/"))
}

impl Library {
    /// A case directly in one of `directories` is named after that directory, and a deeper one after its own folders.
    pub fn open(directories: &[PathBuf]) -> Result<Library> {
        let files = BUILT_IN.dirs().flat_map(Dir::files);
        let mut sources: BTreeMap<_, _> =
            files.filter_map(|file| Some((id_of(file.path())?, Source::BuiltIn(file.contents_utf8()?)))).collect();
        for directory in directories {
            let (paths, before) = (files::walk(directory)?, sources.len());
            let real = directory.canonicalize().with_context(|| format!("cannot read {}", directory.display()))?;
            for path in paths {
                let Some(id) = path.strip_prefix(directory).ok().and_then(id_of) else { continue };
                let folder = real.file_name().map_or("cases".into(), |name| name.to_string_lossy());
                let id = if id.contains('/') { id } else { format!("{folder}/{id}") };
                if sources.insert(id.clone(), Source::File(path.clone())).is_some() {
                    bail!("{}: there is already a case `{id}`; give the file another name", path.display());
                }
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
        self.0.iter().filter(|(id, _)| wanted(id)).map(|(id, source)| read(id, source).map(Rc::new)).collect()
    }
}

fn read(id: &str, source: &Source) -> Result<Case> {
    let (name, text) = match source {
        Source::BuiltIn(text) => (format!("cases/{id}.yaml"), Cow::Borrowed(*text)),
        Source::File(path) => (path.display().to_string(), Cow::Owned(files::read_text(path)?)),
    };
    let mut case: Case = files::parse_yaml(&name, &text)?;
    id.clone_into(&mut case.id);
    case.check(&|rule| rules::find(rule).map(drop)).map_err(|(step, cause)| match step {
        Some(index) => anyhow!("{name}:{}: step {}: {cause}", line_of_step(&text, index), index + 1),
        None => anyhow!("{name}:1: {cause}"),
    })?;
    Ok(case)
}

fn line_of_step(text: &str, index: usize) -> u64 {
    #[derive(serde::Deserialize)]
    struct Positions {
        steps: Vec<serde_saphyr::Spanned<serde::de::IgnoredAny>>,
    }
    let positions = files::parse_yaml::<Positions>("", text).ok();
    positions.and_then(|positions| Some(positions.steps.get(index)?.referenced.line())).unwrap_or(1)
}
