//! Holds the imports in `harness/src` to the layers that `docs/architecture.md` describes.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Every part may import these, if they come before it in [`LAYERS`].
const COMMON: [&str; 5] = ["limits", "text", "decode", "protocol", "pattern"];

/// Stands for every part before this one.
const ALL_BEFORE: &[&str] = &["*"];

/// Each part, and what else it may import. A part names only parts before it, so no two can import each other.
const LAYERS: &[(&str, &[&str])] = &[
    ("limits", &[]),
    ("text", &[]),
    ("decode", &[]),
    ("protocol", &[]),
    ("pattern", &[]),
    ("outcome", &[]),
    ("transcript", &["outcome"]),
    ("conversation", &["outcome", "transcript"]),
    ("rules", &["outcome", "transcript", "conversation"]),
    ("judge", &["outcome", "transcript", "conversation", "rules"]),
    ("boundary", &["transcript"]),
    ("services", &["transcript", "boundary"]),
    ("case", &["transcript", "boundary", "services"]),
    ("player", &["transcript", "boundary", "services", "case", "conversation::pairing"]),
    ("legal", &["transcript", "services", "case"]),
    ("generate", &["transcript", "services", "case", "legal"]),
    ("explore", &["outcome", "rules", "case", "generate"]),
    // The parts from here on may use tokio, files and the clock.
    ("platform", &[]),
    ("files", &["platform"]),
    ("reference", &["transcript::adapter", "platform"]),
    ("transport", ALL_BEFORE),
    ("application", ALL_BEFORE),
    ("logs", ALL_BEFORE),
    ("report", ALL_BEFORE),
    ("engine", ALL_BEFORE),
    ("suite", ALL_BEFORE),
    ("cli", ALL_BEFORE),
];

const FIRST_WITH_IO: &str = "platform";

/// What the parts before [`FIRST_WITH_IO`] must not name.
const IO: [&str; 8] = ["tokio", "std::fs", "Tcp", "std::process", "std::env", "std::thread", "Instant", "SystemTime"];

struct Source {
    /// Below `harness/src`.
    path: PathBuf,
    part: String,
    /// Without comments and tests.
    code: String,
}

fn position(part: &str) -> Option<usize> {
    LAYERS.iter().position(|(name, _)| *name == part)
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("harness/src");
    let mut directories = vec![root.clone()];
    let mut sources = Vec::new();
    while let Some(directory) = directories.pop() {
        for file in directory.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let path = file.strip_prefix(&root).unwrap().to_owned();
            let stem = path.file_stem().unwrap().to_str().unwrap();
            if ["tests", "properties", "differential", "samples", "simulation", "lib", "main"].contains(&stem) {
                continue;
            }
            if file.is_dir() {
                directories.push(file);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let part = path.with_extension("").iter().next().unwrap().to_str().unwrap().to_owned();
                sources.push(Source { part, path, code: product_code(&std::fs::read_to_string(file).unwrap()) });
            }
        }
    }
    sources
}

fn product_code(text: &str) -> String {
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The paths that `code` names below `root`, with braces multiplied out.
fn paths_below(root: &str, code: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for rest in code.split(&format!("{root}::")).skip(1) {
        let mut prefixes = vec![String::new()];
        let mut path = String::new();
        for character in rest.chars() {
            match character {
                '{' if path.is_empty() || path.ends_with("::") => prefixes.push(path.clone()),
                ',' | '}' if prefixes.len() > 1 => {
                    paths.insert(std::mem::take(&mut path));
                    if character == '}' {
                        prefixes.pop();
                    }
                    if prefixes.len() == 1 {
                        break;
                    }
                    path.clone_from(prefixes.last().unwrap());
                }
                _ if character.is_alphanumeric() || matches!(character, '_' | ':') => path.push(character),
                _ if prefixes.len() > 1 => {}
                _ => break,
            }
        }
        paths.insert(path);
    }
    paths.retain(|path| !path.is_empty() && !path.ends_with("::"));
    paths
}

fn may_import(part: &str, path: &str) -> bool {
    let imported = path.split("::").next().unwrap();
    let (_, allowed) = LAYERS[position(part).unwrap_or_else(|| panic!("{part} has no row in LAYERS"))];
    let is_named = |name: &&str| *name == "*" || path == *name || path.starts_with(&format!("{name}::"));
    let comes_before = position(imported).is_some_and(|other| Some(other) < position(part));
    imported == part || comes_before && allowed.iter().chain(&COMMON).any(is_named)
}

#[test]
fn each_part_imports_only_what_its_layer_allows() {
    let mut problems = Vec::new();
    let mut imports = 0;
    for Source { path, part, code } in sources() {
        // In the first file of a part, `super` is the crate.
        let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
        let mut through_super = paths_below(&vec!["super"; depth].join("::"), &code);
        through_super.retain(|imported| imported.split("::").next().and_then(position).is_some());
        for imported in paths_below("crate", &code).union(&through_super) {
            imports += 1;
            if !may_import(&part, imported) {
                problems.push(format!("{} imports {imported}", path.display()));
            }
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    assert!(imports > 1000, "only {imports} imports were found");
}

#[test]
fn the_core_has_no_io_and_no_clock() {
    let mut problems = Vec::new();
    for Source { path, code, .. } in sources().iter().filter(|source| position(&source.part) < position(FIRST_WITH_IO))
    {
        let from_std: Vec<_> = paths_below("std", code).iter().map(|path| format!("std::{path}")).collect();
        let names = |io: &&str| code.contains(io) || from_std.iter().any(|path| path.starts_with(io));
        problems.extend(IO.into_iter().filter(names).map(|io| format!("{} uses {io}", path.display())));
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn nested_imports_are_read_and_a_wrong_one_is_refused() {
    let code = "use crate::{\n    case::{self, Case},\n    rules,\n};\nfn f() { crate::judge::Judge::new(a, b); }";
    let paths = Vec::from_iter(paths_below("crate", code));
    assert_eq!(paths, ["case::Case", "case::self", "judge::Judge::new", "rules"]);
    let allowed = paths.iter().map(|path| may_import("player", path));
    assert_eq!(Vec::from_iter(allowed), [true, true, false, false]);
}
