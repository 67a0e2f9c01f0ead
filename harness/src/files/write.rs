//! Writing a file so that readers see either all of it or what was there before.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::anyhow;

const MAX_LINKS: usize = 40;

/// Replaces the file at `path` with what `write` produces, creating its folder if need be. A symbolic link is
/// followed. A device, a pipe or an open descriptor such as `/dev/stdout` is written to, never replaced.
pub fn write_atomic(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    write_to(path, write).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => anyhow!("cannot write {}: its reader closed the pipe", path.display()),
        _ => anyhow!("cannot write {}: {error}", path.display()),
    })
}

fn write_to(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Reopening a standard stream would give it a second position, and the two would overwrite each other.
    match path.to_str() {
        Some("/dev/stdout") => return buffered(io::stdout().lock(), write),
        Some("/dev/stderr") => return buffered(io::stderr().lock(), write),
        _ => {}
    }
    let existing = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
    if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return buffered(File::options().append(true).open(path)?, write);
    }

    let target = follow_links(path);
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Created by hand because `tempfile` would make it readable by its owner alone.
    let mut draft = tempfile::Builder::new().prefix(".mcp-proctor-").make_in(folder, |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    buffered(draft.as_file_mut(), write)?;
    draft.persist(target)?;
    Ok(())
}

fn buffered(output: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(64 * 1024, output);
    write(&mut output)?;
    output.flush()
}

/// Unlike [`fs::canonicalize`], this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(path: &Path, text: &str) -> anyhow::Result<()> {
        write_atomic(path, |output| output.write_all(text.as_bytes()))
    }

    #[test]
    fn folders_are_created() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("a/b/report.json");
        put(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "new");
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("report.json");
        put(&path, "old").unwrap();
        let error = write_atomic(&path, |output| output.write_all(b"new").and(Err(ErrorKind::BrokenPipe.into())));
        assert!(error.unwrap_err().to_string().ends_with("report.json: its reader closed the pipe"));
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_is_not_replaced() {
        let dir = tempfile::tempdir().unwrap();
        assert!(put(dir.path(), "new").is_err());
        assert!(dir.path().is_dir());
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let dir = tempfile::tempdir().unwrap();
        let [link, target, plain] = ["link", "target", "plain"].map(|name| dir.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("target", &link).unwrap();
        fs::write(&plain, "").unwrap();

        put(&link, "first").unwrap();
        assert_eq!(mode(&target), mode(&plain));

        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        put(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read_to_string(&target).unwrap().as_str(), mode(&target)), ("second", 0o640));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_reported() {
        let error = put(Path::new("/dev/full"), "new").unwrap_err().to_string();
        assert!(error.starts_with("cannot write /dev/full: No space left on device"), "{error}");
    }
}
