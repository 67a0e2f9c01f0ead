//! The process that a client spawns as its stdio server. It copies bytes, the end of input and signals back to the harness.
//!
//! One starts for every stdio run, so it uses plain threads and none of the rest of the program.

use std::{
    io::{self, Read, Write},
    net::{SocketAddr, TcpStream},
    process::exit,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use super::cut::Cutter;
use crate::{
    platform::{self, unread},
    transcript::start::Setting,
};

/// The first argument that makes the program a relay. The harness's address and the run's token follow it.
pub const COMMAND: &str = "relay";

/// The most that one packet carries.
pub const CHUNK: usize = 64 << 10;

/// A packet is one of these bytes, its payload's length as a big-endian `u32`, and the payload.
pub mod tag {
    pub const TOKEN: u8 = b'T';
    /// It follows the token. The payload is the relay's [`Setting`](super::Setting) as JSON.
    pub const SETTING: u8 = b'V';
    pub const DATA: u8 = b'D';
    pub const INPUT_CLOSED: u8 = b'C';
    pub const SIGNALLED: u8 = b'S';
    pub const STDERR: u8 = b'E';
    /// To the relay it is an [`Output::Cut`](crate::boundary::Output::Cut). From it, the payload is the outcome as JSON.
    pub const CUT: u8 = b'G';
    /// The payload is the exit status.
    pub const EXIT: u8 = b'X';
}

pub fn packet(tag: u8, payload: &[u8]) -> Vec<u8> {
    [&[tag][..], &(payload.len() as u32).to_be_bytes(), payload].concat()
}

/// That of this process.
pub fn setting() -> Setting {
    Setting {
        variables: std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned()).collect(),
        directory: std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

pub fn run(address: &str, token: &str) -> io::Result<()> {
    let address: SocketAddr = address.parse().map_err(io::Error::other)?;
    if !address.ip().is_loopback() {
        return Err(io::Error::other("the harness listens only on loopback"));
    }
    let mut socket = TcpStream::connect(address)?;
    socket.set_nodelay(true)?;
    socket.write_all(
        &[packet(tag::TOKEN, token.as_bytes()), packet(tag::SETTING, &serde_json::to_vec(&setting())?)].concat(),
    )?;
    let writer = Arc::new(Mutex::new(socket.try_clone()?));
    let send = move |tag, payload: &[u8]| drop(writer.lock().map(|mut writer| writer.write_all(&packet(tag, payload))));

    let (signalled, report_cut) = (send.clone(), send.clone());
    platform::on_ending_signal(move || {
        // If stdin was closed just before the signal, the other thread must get to say so first.
        thread::sleep(Duration::from_millis(50));
        signalled(tag::SIGNALLED, &[]);
    });
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            send(tag::DATA, &buffer[..length]);
        }
        send(tag::INPUT_CLOSED, &[]);
    });
    // Writing blocks if the client stops reading, and the end of the run must be noticed even then.
    let (queue, packets) = mpsc::channel::<(u8, Vec<u8>)>();
    thread::spawn(move || {
        let mut cutter = Cutter::default();
        for (tag, payload) in packets {
            let _ = match tag {
                tag::DATA => io::stdout().write_all(&payload).and_then(|()| io::stdout().flush()),
                tag::STDERR => io::stderr().write_all(&payload),
                tag::EXIT => exit(payload.first().copied().unwrap_or(0).into()),
                tag::CUT => {
                    let cut = cutter.cut_blocking(|| unread::is_pipe_drained(&io::stdout()));
                    serde_json::to_vec(&cut).map(|json| report_cut(tag::CUT, &json)).map_err(io::Error::from)
                }
                _ => Ok(()),
            };
        }
        exit(0)
    });
    let mut head = [0; 5];
    while socket.read_exact(&mut head).is_ok() {
        let [tag, length @ ..] = head;
        let mut payload = Vec::new();
        (&mut socket).take(u32::from_be_bytes(length).into()).read_to_end(&mut payload)?;
        let _ = queue.send((tag, payload));
    }
    drop(queue);
    thread::sleep(Duration::from_millis(200));
    Ok(())
}
