//! Listing the files below a directory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Every file below `directory`, sorted. Hidden files, pipes and links to directories are left out.
pub fn walk(directory: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read the directory {}", directory.display());
    let mut files = Vec::new();
    for entry in directory.read_dir().with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        let path = entry.path();
        // A broken link is listed, so that reading it gives an error.
        let is_special = path.metadata().is_ok_and(|target| !target.is_file());
        if entry.file_type().with_context(unreadable)?.is_dir() {
            files.extend(walk(&path)?);
        } else if !is_special {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}
