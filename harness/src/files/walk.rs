//! Listing the files below a directory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Every file below `directory`, sorted. Hidden files, pipes and links to directories are left out.
pub fn walk(directory: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = || format!("cannot read the directory {}", directory.display());
    let mut files = Vec::new();
    for entry in directory.read_dir().with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        match entry.file_type().with_context(unreadable)?.is_dir() {
            _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
            true => files.extend(walk(&entry.path())?),
            false if entry.path().metadata().is_ok_and(|target| !target.is_file()) => {}
            false => files.push(entry.path()),
        }
    }
    files.sort();
    Ok(files)
}
