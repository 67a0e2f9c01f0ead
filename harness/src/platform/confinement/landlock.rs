//! Landlock limits where a process writes and to which ports it connects. It needs no privilege, and works in containers.

use std::io;

use landlock::{
    ABI, AccessFs, AccessNet, CompatLevel, Compatible, NetPort, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    path_beneath_rules,
};
use tokio::process::Command;

use super::{Limits, Means, Network};

/// Devices that ordinary programs open for writing. The last two are for making a terminal.
const DEVICES: [&str; 7] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/ptmx", "/dev/pts"];

pub fn means() -> Means {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    Means {
        namespaces: false,
        limits_writes: strict().handle_access(AccessFs::WriteFile).is_ok(),
        limits_tcp: strict().handle_access(AccessNet::ConnectTcp).is_ok(),
        limits_udp: strict().handle_access(AccessNet::ConnectSendUdp).is_ok(),
    }
}

/// Sets as many of the limits as the kernel knows.
pub fn restrict(command: &mut Command, limits: &Limits) -> Result<(), RulesetError> {
    let mut changes = AccessFs::from_write(ABI::V10);
    if matches!(limits.network, Network::Open) {
        // Names may be looked up through a Unix socket.
        changes.remove(AccessFs::ResolveUnix);
    }
    let mut ruleset = Ruleset::default().handle_access(changes)?;
    let mut ports = &[][..];
    if let Network::Ports(allowed) = &limits.network {
        ruleset = ruleset.handle_access(AccessNet::ConnectTcp | AccessNet::ConnectSendUdp)?;
        ports = allowed;
    }
    let mut ruleset = ruleset.create()?;
    ruleset = ruleset.add_rules(path_beneath_rules(limits.writable, changes))?;
    ruleset = ruleset.add_rules(path_beneath_rules(DEVICES, AccessFs::WriteFile | AccessFs::IoctlDev))?;
    for port in ports {
        ruleset = ruleset.add_rule(NetPort::new(*port, AccessNet::ConnectTcp))?;
    }
    let mut ruleset = Some(ruleset);
    let restrict_self = move || match ruleset.take().map(|ruleset| ruleset.restrict_self()) {
        Some(Ok(_)) => Ok(()),
        _ => Err(io::ErrorKind::PermissionDenied.into()),
    };
    // SAFETY: the closure only makes system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(restrict_self) };
    Ok(())
}
