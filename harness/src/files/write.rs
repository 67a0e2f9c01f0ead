//! Writing a file so that readers see either all of it or what was there before.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Component, Path, PathBuf},
};

use anyhow::anyhow;

use super::create_private;

const MAX_LINKS: usize = 40;

/// Replaces the file at `path` with what `write` produces, creating its folder if need be. A symbolic link is
/// followed. A device, a pipe or an open descriptor such as `/dev/stdout` is written to, never replaced.
pub fn write_atomic(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    write_for(Readers::Anyone, path, write)
}

/// [`write_atomic`] for a file with real traffic in it, which only its owner may read.
pub fn write_private(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    write_for(Readers::Owner, path, write)
}

/// Who may read a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Whoever the umask allows, or whoever could read the file that it replaces.
    Anyone,
    Owner,
}

/// [`write_atomic`] or [`write_private`], as `readers` says.
pub fn write_for(
    readers: Readers,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    write_to(readers, path, write).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => anyhow!("cannot write {}: its reader closed the pipe", path.display()),
        _ => anyhow!("cannot write {}: {error}", path.display()),
    })
}

/// Whether `path` is a device, a pipe or an open descriptor. Writing adds to those, and replaces nothing.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    is_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// The one spelling of `path`: absolute, and without links or `..`. The file and its folders need not exist.
pub fn resolve(path: &Path) -> PathBuf {
    let path = follow_links(path);
    let mut resolved = PathBuf::new();
    for component in std::path::absolute(&path).unwrap_or(path).components() {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

fn write_to(readers: Readers, path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Reopening a standard stream would give it a second position, and the two would overwrite each other.
    match path.to_str() {
        Some("/dev/stdout") => return buffered(io::stdout().lock(), write),
        Some("/dev/stderr") => return buffered(io::stderr().lock(), write),
        _ => {}
    }
    if is_stream(path) {
        return buffered(File::options().append(true).open(path)?, write);
    }
    let target = resolve(path);
    let existing = match fs::metadata(&target) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = target.parent().unwrap_or(&target);
    let create = |path: &Path| match readers {
        Readers::Owner => create_private(path),
        Readers::Anyone => fs::create_dir_all(folder).and_then(|()| File::create_new(path)),
    };
    let mut draft = tempfile::Builder::new().prefix(".mcp-proctor-").make_in(folder, create)?;
    if let (Some(metadata), Readers::Anyone) = (existing, readers) {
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
