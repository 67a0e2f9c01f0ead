//! Files and directories that only their owner can open.
//!
//! Windows has no such mode. There a new file takes the permissions of its folder, and the temporary folder is the user's own.

use std::{
    fs::{DirBuilder, File},
    io,
    path::Path,
};

use tempfile::TempDir;

/// Creates a file with mode 0600, and its missing folders with 0700. It fails if the file exists.
pub fn create_private(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        create_private_folder(folder)?;
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Whether nobody but its owner may read the file.
pub fn is_private(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o044 == 0);
    #[cfg(not(unix))]
    path.exists()
}

/// Folders that exist keep their mode.
fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A new directory in `parent` with mode 0700, which is removed when it is dropped.
pub fn temporary_directory(parent: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("mcp-proctor-").tempdir_in(parent)
}

/// Gives the owner the right to remove everything in `directory`. Links are not followed.
pub fn make_removable(directory: &Path) -> io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(directory, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    for entry in directory.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            make_removable(&entry.path())?;
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::{fs, os::unix::fs::PermissionsExt};

    use super::*;
    use crate::files::write_private;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn new_files_and_folders_are_for_their_owner_alone() {
        let directory = temporary_directory(&std::env::temp_dir()).unwrap();
        let path = directory.path().join("saved/one.jsonl");
        create_private(&path).unwrap();
        assert_eq!([directory.path(), path.parent().unwrap(), &path].map(mode), [0o700, 0o700, 0o600]);
        assert_eq!(create_private(&path).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
    }

    #[test]
    fn a_file_that_others_could_read_becomes_private_when_it_is_replaced() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("report.html");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        write_private(&path, |file| file.write_all(b"new")).unwrap();
        assert_eq!((mode(&path), fs::read_to_string(&path).unwrap().as_str()), (0o600, "new"));
    }
}
