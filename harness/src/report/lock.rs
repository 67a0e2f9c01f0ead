//! Keeps two commands from changing the files of one directory at once.

use std::{fs::File, path::Path};

/// Held until it is dropped, or until the process ends in any way.
pub struct Lock(#[expect(dead_code, reason = "closing the file releases the lock")] Option<File>);

impl Lock {
    /// Waits for its turn. A directory that does not exist, or whose file system has no locks, stays unlocked.
    pub fn on(directory: &Path) -> Lock {
        // Windows cannot lock a directory itself.
        let file =
            if cfg!(windows) { File::create(directory.join(".mcp-proctor.lock")) } else { File::open(directory) };
        Lock(file.and_then(|file| file.lock().map(|()| file)).ok())
    }

    /// Locks the directory that holds `file`.
    pub fn beside(file: &Path) -> Lock {
        let file = crate::files::resolve(file);
        Lock::on(file.parent().unwrap_or(&file))
    }
}
