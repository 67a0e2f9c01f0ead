//! `accept`

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{args::Accept, print};
use crate::{
    engine::case_glob,
    report::{phrases::plain, snapshot::Store, terminal},
    text::{count, suggestion},
};

pub fn accept(args: &Accept) -> Result<String> {
    let directories = match &args.snapshots {
        Some(directory) if !directory.is_dir() => bail!("there is no directory {}", directory.display()),
        Some(directory) => find_stores(directory, 0),
        None => find_stores(Path::new("."), 0),
    };
    let stores: Vec<_> = directories.iter().map(|directory| Store::new(directory)).collect();
    let mut pending = Vec::new();
    for store in &stores {
        pending.extend(store.pending()?.into_iter().map(|change| (store, change)));
    }
    let globs = args.cases.iter().map(|pattern| case_glob(pattern)).collect::<Result<Vec<_>>>()?;
    for (glob, pattern) in globs.iter().zip(&args.cases) {
        let names = || pending.iter().map(|(_, change)| change.case.as_str());
        if !names().any(|case| glob.is_match(case)) {
            bail!("no pending snapshot matches `{pattern}`{}", suggestion(pattern, names()));
        }
    }
    pending.retain(|(_, change)| globs.is_empty() || globs.iter().any(|glob| glob.is_match(&change.case)));
    let mut asks = !args.all && io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut accepted = 0;
    for (store, change) in &pending {
        if asks {
            let path = plain(&change.path.to_string_lossy());
            let diff = terminal::diff(&change.diff).join("\n");
            print(&format!("{path}\n{diff}\nAccept {}? [y]es, [n]o, [a]ll, [q]uit: ", plain(&change.case)))?;
            let mut answer = String::new();
            if io::stdin().read_line(&mut answer)? == 0 {
                break;
            }
            match answer.trim().to_lowercase().as_str() {
                "q" | "quit" => break,
                "a" | "all" => asks = false,
                "y" | "yes" => {}
                _ => continue,
            }
        }
        store.accept(&change.case)?;
        accepted += 1;
    }
    Ok(match pending.len() {
        0 => "No snapshot is pending.\n".to_owned(),
        all => format!("Accepted {accepted} of {}.\n", count(all, "pending snapshot")),
    })
}

/// The directories with a summary in them, outside those that tools fill.
fn find_stores(directory: &Path, depth: usize) -> Vec<PathBuf> {
    let is_searched =
        |name: &str| !name.starts_with('.') && !matches!(name, "node_modules" | "target" | "venv") && depth < 6;
    let entries = directory.read_dir().into_iter().flatten().flatten();
    let below = entries.filter(|entry| {
        entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_searched(&entry.file_name().to_string_lossy())
    });
    let mut stores: Vec<_> = below.flat_map(|entry| find_stores(&entry.path(), depth + 1)).collect();
    if Store::new(directory).exists() {
        stores.push(directory.to_owned());
    }
    stores.sort();
    stores
}
