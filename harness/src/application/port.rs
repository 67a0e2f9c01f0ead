//! Ports for programs that must be told where to listen before they start.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    ops::Range,
};

/// No common system gives these to a socket that asks for any port, so none is taken while a program starts.
const PORTS: Range<u16> = 20_000..32_000;

/// A loopback port that is free, and that this thread has not given out lately.
pub fn free_port() -> io::Result<u16> {
    thread_local! {
        static NEXT: std::cell::Cell<u16> = fastrand::u16(PORTS).into();
    }
    let mut in_turn = (NEXT.get()..PORTS.end).chain(PORTS);
    let port = in_turn.find(|port| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok());
    let port =
        port.ok_or_else(|| io::Error::other(format!("no port from {} to {} is free", PORTS.start, PORTS.end)))?;
    NEXT.set(port + 1);
    Ok(port)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_is_given_once_although_nobody_listens_on_it_yet() {
        let ports: std::collections::BTreeSet<_> = (0..20).map(|_| free_port().unwrap()).collect();
        assert_eq!(ports.len(), 20);
    }
}
