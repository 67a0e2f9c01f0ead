//! How much of what was written to a pipe or a loopback socket its reader has not yet read. Only Linux tells.

#[cfg(not(target_os = "linux"))]
pub use self::elsewhere::*;
#[cfg(target_os = "linux")]
pub use self::linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs::File,
        io::{self, ErrorKind, Read, Write},
        net::SocketAddr,
        os::{
            fd::{AsFd, AsRawFd, FromRawFd, OwnedFd},
            unix::{fs::FileTypeExt, net::UnixStream},
        },
    };

    use nix::{errno::Errno, libc};

    /// The netlink message type that looks a socket up. `sock_diag(7)` has the layout of the request and the response.
    const SOCK_DIAG_BY_FAMILY: u16 = 20;

    /// Whether the reader of `output` has read all that was written to it. Node gives its children Unix sockets for their
    /// standard streams, and most other runtimes give pipes.
    pub fn is_pipe_drained(output: &impl AsFd) -> io::Result<bool> {
        let duplicate = || output.as_fd().try_clone_to_owned();
        let request = if File::from(duplicate()?).metadata()?.file_type().is_fifo() {
            libc::FIONREAD
        } else {
            // This fails for anything but a Unix socket.
            UnixStream::from(duplicate()?).local_addr()?;
            libc::TIOCOUTQ
        };
        let mut unread: libc::c_int = 0;
        // SAFETY: both requests write one `c_int` to the address that they are given.
        Errno::result(unsafe { libc::ioctl(output.as_fd().as_raw_fd(), request, &raw mut unread) })?;
        Ok(unread == 0)
    }

    /// Whether the process at `reader` has read all that `writer` has sent on their TCP connection.
    pub fn is_socket_drained(writer: SocketAddr, reader: SocketAddr) -> io::Result<bool> {
        // In this order, since bytes move from the first queue to the second.
        Ok(queues(writer, reader)?.unacknowledged == 0 && queues(reader, writer)?.unread == 0)
    }

    struct Queues {
        unread: u32,
        unacknowledged: u32,
    }

    /// The queues of the socket at `local` that is connected to `remote`.
    fn queues(local: SocketAddr, remote: SocketAddr) -> io::Result<Queues> {
        let (SocketAddr::V4(local), SocketAddr::V4(remote)) = (local, remote) else {
            return Err(ErrorKind::Unsupported.into());
        };
        let request = [
            // `struct nlmsghdr`: the length, the type, the flags, and no sequence number or port.
            &72u32.to_ne_bytes()[..],
            &SOCK_DIAG_BY_FAMILY.to_ne_bytes(),
            &(libc::NLM_F_REQUEST as u16).to_ne_bytes(),
            &[0; 8],
            // `struct inet_diag_req_v2`: TCP over IPv4, with no extensions, in any state.
            &[libc::AF_INET as u8, libc::IPPROTO_TCP as u8, 0, 0],
            &[0xff; 4],
            // `struct inet_diag_sockid`: each address has 16 bytes. It ends with any interface and no cookie.
            &local.port().to_be_bytes(),
            &remote.port().to_be_bytes(),
            &local.ip().octets(),
            &[0; 12],
            &remote.ip().octets(),
            &[0; 12],
            &[0; 4],
            &[0xff; 8],
        ];
        let mut netlink = File::from(netlink_socket()?);
        netlink.write_all(&request.concat())?;
        let mut response = [0; 512];
        let length = netlink.read(&mut response)?;
        if length < 80 || response[4..6] != SOCK_DIAG_BY_FAMILY.to_ne_bytes() {
            return Err(ErrorKind::NotFound.into());
        }
        let number_at = |offset: usize| u32::from_ne_bytes(std::array::from_fn(|index| response[offset + index]));
        // `idiag_rqueue` and `idiag_wqueue` in `struct inet_diag_msg`.
        Ok(Queues { unread: number_at(72), unacknowledged: number_at(76) })
    }

    /// The kernel answers while the request is being written, so the socket never has to block.
    fn netlink_socket() -> io::Result<OwnedFd> {
        let kind = libc::SOCK_DGRAM | libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK;
        // SAFETY: `socket` takes no pointers, and nothing else owns the descriptor that it returns.
        unsafe {
            Ok(OwnedFd::from_raw_fd(Errno::result(libc::socket(libc::AF_NETLINK, kind, libc::NETLINK_SOCK_DIAG))?))
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use std::{
        io::{self, ErrorKind},
        net::SocketAddr,
    };

    pub fn is_pipe_drained<Output>(_output: &Output) -> io::Result<bool> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn is_socket_drained(_writer: SocketAddr, _reader: SocketAddr) -> io::Result<bool> {
        Err(ErrorKind::Unsupported.into())
    }
}
