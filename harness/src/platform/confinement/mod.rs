//! Limits on what a child process can see, write and reach. Only Linux sets any.

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod namespaces;

use std::{
    io,
    path::{Path, PathBuf},
};

use tokio::process::Command;

/// The means that this system gives the current user.
#[derive(Clone, Copy, Default)]
pub struct Means {
    /// A child can have a root directory of its own, and a network with loopback alone.
    pub namespaces: bool,
    pub limits_writes: bool,
    /// A child can be limited to some TCP ports, whatever the address.
    pub limits_tcp: bool,
    pub limits_udp: bool,
}

/// What one child may do.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub struct Limits<'a> {
    /// Its root directory. It needs [`Means::namespaces`].
    pub root: Option<&'a Root>,
    /// Its working directory, as it sees it.
    pub cwd: &'a Path,
    /// The files and directories that it may change, as this process sees them.
    pub writable: &'a [PathBuf],
    pub network: Network,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Network {
    Open,
    /// This process has left the network, so loopback is all that there is.
    Loopback,
    /// Only these TCP ports.
    Ports(Vec<u16>),
}

/// A directory that children get as `/`. They also find in it the chosen entries of the real root.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
#[derive(Clone)]
pub struct Root {
    directory: PathBuf,
    /// Each entry of the real root, with the empty file or directory on which a child mounts it.
    mounts: Vec<(PathBuf, PathBuf)>,
}

#[cfg(target_os = "linux")]
impl Means {
    /// Moves this process into namespaces of its own where it can, without the network unless it `keeps_network`.
    ///
    /// The first call decides. It must come before any thread is started and any port is opened.
    pub fn acquire(keeps_network: bool) -> Means {
        static NAMESPACES: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
        Means { namespaces: *NAMESPACES.get_or_init(|| namespaces::enter(keeps_network)), ..landlock::means() }
    }
}

#[cfg(target_os = "linux")]
pub fn confine(command: &mut Command, limits: &Limits) -> io::Result<()> {
    match limits.root {
        Some(root) => namespaces::change_root(command, root, limits.cwd),
        None => drop(command.current_dir(limits.cwd)),
    }
    // It comes second, since Landlock forbids mounting.
    landlock::restrict(command, limits).map_err(io::Error::other)
}

#[cfg(not(target_os = "linux"))]
impl Means {
    pub fn acquire(_keeps_network: bool) -> Means {
        Means::default()
    }
}

#[cfg(not(target_os = "linux"))]
impl Root {
    pub fn new(_directory: &Path, _is_shown: impl Fn(&str) -> bool) -> io::Result<Root> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(not(target_os = "linux"))]
pub fn confine(command: &mut Command, limits: &Limits) -> io::Result<()> {
    command.current_dir(limits.cwd);
    Ok(())
}
