//! Where a host's launches live, and what keeps them there. `docs/hosts.md` says what each system gives.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::process::Command;

use super::{Recipe, foreign};
use crate::{
    files,
    platform::{
        self, Orphanage,
        confinement::{Limits, Means, Network, Root, confine},
    },
};

/// What all launches of one command share. The fields are dropped in order: no process is left when the files go.
pub struct Sandbox {
    _orphanage: Orphanage,
    /// With namespaces, hosts have `directory` as their `/`, so nothing of the user's lies above a workspace.
    root: Option<Root>,
    means: Means,
    /// `{cache}`
    pub cache: Directory,
    directory: Directory,
}

/// A private directory that is removed when it is dropped, even if the host has made parts of it read-only.
pub struct Directory(TempDir);

impl Directory {
    fn new_in(parent: &Path) -> Result<Directory> {
        let made = platform::real_path(parent).and_then(|parent| files::temporary_directory(&parent));
        made.map(Directory).with_context(|| format!("cannot make a directory in {}", parent.display()))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Directory {
    fn drop(&mut self) {
        if fs::remove_dir_all(self.path()).is_err() {
            // The `TempDir` then tries again.
            let _ = files::make_removable(self.path());
        }
    }
}

impl Sandbox {
    pub fn new(recipe: &Recipe, means: Means) -> Result<Sandbox> {
        let is_anywhere_safe = means.namespaces || recipe.inherits;
        let place = if is_anywhere_safe { std::env::temp_dir() } else { foreign::cleanest_place(&recipe.name) };
        let directory = Directory::new_in(&place)?;
        let root = means.namespaces.then(|| Root::new(directory.path(), |name| !foreign::may_be_configuration(name)));
        Ok(Sandbox {
            _orphanage: Orphanage::open(),
            root: root.transpose().context("cannot make the host's root directory")?,
            means,
            cache: Directory::new_in(directory.path())?,
            directory,
        })
    }

    /// A directory for one launch.
    pub fn new_directory(&self) -> Result<Directory> {
        Directory::new_in(self.directory.path())
    }

    /// The path by which the host knows one of its own files.
    pub fn inside(&self, path: &Path) -> PathBuf {
        match (&self.root, path.strip_prefix(self.directory.path())) {
            (Some(_), Ok(relative)) => Path::new("/").join(relative),
            _ => path.to_owned(),
        }
    }

    /// The reverse of [`Sandbox::inside`].
    pub fn outside(&self, path: &Path) -> PathBuf {
        match (&self.root, path.strip_prefix("/")) {
            (Some(_), Ok(relative)) => self.directory.path().join(relative),
            _ => path.to_owned(),
        }
    }

    /// Makes `command` start in `cwd`. It may write to the cache and to `writable`, and must reach `ports`.
    pub fn confine(
        &self,
        command: &mut Command,
        recipe: &Recipe,
        cwd: &Path,
        mut writable: Vec<PathBuf>,
        ports: Vec<u16>,
    ) -> Result<()> {
        if self.root.is_none() {
            foreign::check_absent(&recipe.name, self.directory.path())?;
        }
        writable.push(self.cache.path().to_owned());
        let network = match (recipe.network, self.means.namespaces) {
            (true, _) => Network::Open,
            (false, true) => Network::Loopback,
            (false, false) => Network::Ports(ports),
        };
        let limits = Limits { root: self.root.as_ref(), cwd, writable: &writable, network };
        confine(command, &limits).context("cannot confine the host")
    }
}

/// One line on what a host can still do, if the system cannot stop all of it.
pub fn what_is_open(recipe: &Recipe, means: Means) -> Option<String> {
    let network = match means {
        _ if recipe.network || means.namespaces => None,
        Means { limits_tcp: true, limits_udp: true, .. } => Some("reach other machines on the TCP ports of its run"),
        Means { limits_tcp: true, .. } => Some("reach other machines by UDP and on the TCP ports of its run"),
        _ => Some("reach the network"),
    };
    let writes = (!means.limits_writes).then_some("write wherever you can");
    let open: Vec<_> = writes.into_iter().chain(network).collect();
    let is_told = !recipe.inherits && !open.is_empty();
    is_told.then(|| format!("This system cannot fully confine the host: it can still {}.", open.join(" and ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_system_leaves_open_is_told() {
        let told = |means| what_is_open(&Recipe::default(), means);
        assert!(told(Means::default()).unwrap().ends_with("can still write wherever you can and reach the network."));
        assert!(told(Means { namespaces: true, ..Means::default() }).unwrap().ends_with("write wherever you can."));
        assert_eq!(told(Means { namespaces: true, limits_writes: true, ..Means::default() }), None);
    }
}
