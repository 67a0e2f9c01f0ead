//! Linux namespaces: a network with loopback alone, and a root directory with nothing foreign in it.
//!
//! The harness itself enters the network namespace. So its ports are on the loopback that its children have, and no bytes
//! need forwarding. Each child changes its own root, in a mount namespace that ends with it.

use std::{
    fs, io,
    net::{Ipv4Addr, UdpSocket},
    os::fd::AsRawFd,
    path::Path,
};

use nix::{
    errno::Errno,
    libc,
    mount::{MntFlags, MsFlags, mount, umount2},
    sched::{CloneFlags, unshare},
    sys::wait::{WaitStatus, waitpid},
    unistd::{ForkResult, chdir, fork, getegid, geteuid, pivot_root},
};
use tokio::process::Command;

use super::Root;

const NONE: Option<&str> = None;

/// Gives whether this process is now in namespaces of its own.
pub fn enter(keeps_network: bool) -> bool {
    let is_only_thread = fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    is_only_thread && works_in_a_child(keeps_network) && unshare_all(keeps_network).is_ok()
}

/// Some systems, such as Ubuntu, let a user enter a namespace and then refuse to set it up. There is no way back out.
fn works_in_a_child(keeps_network: bool) -> bool {
    // SAFETY: this process has one thread, so the child may do anything. It leaves without running destructors.
    match unsafe { fork() } {
        Ok(ForkResult::Child) => {
            let any_root = Root { directory: "/dev".into(), mounts: Vec::new() };
            let works = unshare_all(keeps_network).is_ok() && any_root.enter(Path::new("/")).is_ok();
            unsafe { libc::_exit(i32::from(!works)) }
        }
        Ok(ForkResult::Parent { child }) => waitpid(child, None) == Ok(WaitStatus::Exited(child, 0)),
        Err(_) => false,
    }
}

fn unshare_all(keeps_network: bool) -> io::Result<()> {
    let mut flags = CloneFlags::CLONE_NEWNS;
    flags.set(CloneFlags::CLONE_NEWNET, !keeps_network);
    // Root needs no user namespace, and in one it would lose its access to other users' files.
    if unshare(flags).is_err() {
        let (user, group) = (geteuid(), getegid());
        unshare(flags | CloneFlags::CLONE_NEWUSER)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    if keeps_network { Ok(()) } else { raise_loopback() }
}

/// The loopback interface of a new network namespace is down.
fn raise_loopback() -> io::Result<()> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    // SAFETY: `ifreq` is plain data, and the call only reads it.
    let result = unsafe {
        let mut request: libc::ifreq = std::mem::zeroed();
        request.ifr_name[..2].copy_from_slice(&[b'l' as _, b'o' as _]);
        request.ifr_ifru.ifru_flags = libc::IFF_UP as _;
        libc::ioctl(socket.as_raw_fd(), libc::SIOCSIFFLAGS as _, &request)
    };
    Ok(Errno::result(result).map(drop)?)
}

impl Root {
    /// Makes a place in `directory` for each entry of the real root whose name `is_shown`.
    pub fn new(directory: &Path, is_shown: impl Fn(&str) -> bool) -> io::Result<Root> {
        let mut mounts = Vec::new();
        for entry in fs::read_dir("/")? {
            let entry = entry?;
            if !is_shown(&entry.file_name().to_string_lossy()) {
                continue;
            }
            let (real, place, kind) = (entry.path(), directory.join(entry.file_name()), entry.file_type()?);
            if kind.is_symlink() {
                std::os::unix::fs::symlink(fs::read_link(real)?, place)?;
                continue;
            }
            if kind.is_dir() { fs::create_dir(&place) } else { fs::write(&place, "") }?;
            mounts.push((real, place));
        }
        Ok(Root { directory: directory.to_owned(), mounts })
    }

    fn enter(&self, cwd: &Path) -> nix::Result<()> {
        let bind = |from: &Path, to: &Path| mount(Some(from), to, NONE, MsFlags::MS_BIND | MsFlags::MS_REC, NONE);
        unshare(CloneFlags::CLONE_NEWNS)?;
        // After this no mount shows outside the child. The harness, which removes the directory, sees only empty places.
        mount(NONE, "/", NONE, MsFlags::MS_SLAVE | MsFlags::MS_REC, NONE)?;
        bind(&self.directory, &self.directory)?;
        // The directory lies below one of the entries, and must not be mounted into itself again.
        mount(NONE, &self.directory, NONE, MsFlags::MS_UNBINDABLE, NONE)?;
        for (real, place) in &self.mounts {
            match bind(real, place) {
                // The entry has gone since the root was made, or the user has no access to it.
                Err(Errno::ENOENT | Errno::EACCES) => {}
                bound => bound?,
            }
        }
        chdir(&self.directory)?;
        pivot_root(".", ".")?;
        umount2(".", MntFlags::MNT_DETACH)?;
        chdir(cwd)
    }
}

pub fn change_root(command: &mut Command, root: &Root, cwd: &Path) {
    let (root, cwd) = (root.clone(), cwd.to_owned());
    // SAFETY: the closure only makes system calls. nix copies paths of under 1,024 bytes on the stack.
    unsafe { command.pre_exec(move || Ok(root.enter(&cwd)?)) };
}
