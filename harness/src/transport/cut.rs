//! Cuts between the pieces of a message. The next piece is written only when the client has read the one before, since
//! otherwise a busy client would get both in one read.

use std::{
    io,
    time::{Duration, Instant},
};

use crate::transcript::Cut;

/// How often to look whether the client has read. Where the system does not tell, it is all the pause that a cut gets.
const INTERVAL: Duration = Duration::from_millis(2);

/// How long a client gets to read one piece.
const PATIENCE: Duration = Duration::from_secs(3);

/// Makes the cuts of one link.
#[derive(Clone, Copy, Default)]
pub struct Cutter {
    /// The client has left a piece unread, so later cuts do not wait for it.
    has_given_up: bool,
}

impl Cutter {
    pub async fn cut(&mut self, is_drained: impl Fn() -> io::Result<bool>) -> Cut {
        let began = Instant::now();
        loop {
            tokio::time::sleep(INTERVAL).await;
            if let Some(cut) = self.settle(is_drained(), began.elapsed()) {
                return cut;
            }
        }
    }

    /// The same for a thread that has no runtime.
    pub fn cut_blocking(&mut self, is_drained: impl Fn() -> io::Result<bool>) -> Cut {
        let began = Instant::now();
        loop {
            std::thread::sleep(INTERVAL);
            if let Some(cut) = self.settle(is_drained(), began.elapsed()) {
                return cut;
            }
        }
    }

    /// What has become of the cut, or `None` to wait longer.
    fn settle(&mut self, is_drained: io::Result<bool>, waited: Duration) -> Option<Cut> {
        match is_drained {
            Ok(true) => Some(Cut::Read),
            Ok(false) if waited < PATIENCE && !self.has_given_up => None,
            Ok(false) => {
                self.has_given_up = true;
                Some(Cut::Unread)
            }
            // A client that has hung up gets no further piece. Its socket is gone, but hyper may not have noticed yet.
            Err(error) if error.kind() == io::ErrorKind::NotFound && waited < PATIENCE && !self.has_given_up => None,
            Err(_) => {
                self.has_given_up = true;
                Some(Cut::Unknown)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_does_not_read_is_waited_for_only_once() {
        let mut cutter = Cutter::default();
        assert_eq!(cutter.settle(Ok(false), PATIENCE / 2), None);
        assert_eq!(cutter.settle(Ok(false), PATIENCE), Some(Cut::Unread));
        assert_eq!(cutter.settle(Ok(false), INTERVAL), Some(Cut::Unread));
    }

    #[test]
    fn a_cut_is_unknown_where_the_system_does_not_tell() {
        assert_eq!(Cutter::default().cut_blocking(|| Err(io::ErrorKind::Unsupported.into())), Cut::Unknown);
    }

    #[cfg(target_os = "linux")]
    mod a_slow_reader_gets_each_piece_by_itself {
        use std::{
            io::{Read, Write},
            net::{TcpListener, TcpStream},
            os::unix::net::UnixStream,
        };

        use super::*;
        use crate::platform::unread::{is_pipe_drained, is_socket_drained};

        fn check<W: Write>(
            mut reader: impl Read + Send + 'static,
            mut writer: W,
            is_drained: fn(&W) -> io::Result<bool>,
        ) {
            let reads = std::thread::spawn(move || {
                [(); 3].map(|()| {
                    std::thread::sleep(20 * INTERVAL);
                    let mut buffer = [0; 16];
                    let length = reader.read(&mut buffer).unwrap();
                    buffer[..length].to_vec()
                })
            });
            let pieces = ["da", "ta", ":"].map(str::as_bytes);
            for piece in &pieces[..2] {
                writer.write_all(piece).unwrap();
                assert_eq!(Cutter::default().cut_blocking(|| is_drained(&writer)), Cut::Read);
            }
            writer.write_all(pieces[2]).unwrap();
            assert_eq!(reads.join().unwrap(), pieces);
        }

        #[test]
        fn from_a_pipe() {
            let (reader, writer) = io::pipe().unwrap();
            check(reader, writer, is_pipe_drained);
        }

        #[test]
        fn from_a_unix_socket() {
            let (reader, writer) = UnixStream::pair().unwrap();
            check(reader, writer, is_pipe_drained);
        }

        #[test]
        fn over_tcp() {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let reader = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let (writer, _) = listener.accept().unwrap();
            check(reader, writer, |writer| is_socket_drained(writer.local_addr()?, writer.peer_addr()?));
        }
    }
}
