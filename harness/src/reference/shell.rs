//! The client's real environment: this process's stdin and stdout, child processes, and HTTP through hyper.

use std::{
    cell::RefCell,
    io::{self, Write},
    path::Path,
    pin::Pin,
    process::Stdio,
    rc::Rc,
    task::{Context, Poll, ready},
};

use anyhow::{Result, anyhow};
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::{body::Incoming, client::conn::http1};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader, ReadBuf},
    net::{TcpStream, tcp::OwnedReadHalf},
    process::{Child, ChildStdin, Command},
    sync::{mpsc, oneshot, watch},
    task::{JoinSet, spawn_local},
};

use super::{
    adapter::Adapter,
    environment::{CRASH_STATUS, Chunks, Environment, Request, Response, ServerCommand, ServerProcess, Signal},
};
use crate::platform::{self, ProcessTree, block_on};

/// Speaks the adapter protocol on stdin and stdout, until stdin ends.
pub fn serve(variants: &[String]) -> Result<()> {
    let edits = super::edits(variants).map_err(|cause| anyhow!(cause))?;
    let adapter = Adapter::new(Rc::new(System), edits, fastrand::Rng::new());
    let (command_sender, commands) = mpsc::unbounded_channel();
    let (reply_sender, mut replies) = mpsc::unbounded_channel();
    block_on(async {
        let reading = spawn_local(read_commands(command_sender));
        spawn_local(adapter.serve(commands, reply_sender));
        while let Some(reply) = replies.recv().await {
            writeln!(io::stdout(), "{reply}")?;
        }
        reading.await?
    })
}

/// Is an agent host that is set up by `connect`, the JSON of that command.
pub fn serve_as_host(connect: &str, variants: &[String]) -> Result<()> {
    let edits = super::edits(variants).map_err(|cause| anyhow!(cause))?;
    let adapter = Adapter::new(Rc::new(System), edits, fastrand::Rng::new());
    let connect = serde_json::from_str::<serde_json::Map<_, _>>(connect)?.into();
    block_on(async { adapter.host(connect).await.map(drop).map_err(|failure| anyhow!(failure.message)) })
}

async fn read_commands(commands: mpsc::UnboundedSender<Value>) -> Result<()> {
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        commands.send(serde_json::from_str(&line)?)?;
    }
    Ok(())
}

pub struct System;

impl Environment for System {
    fn start_server(&self, server: &ServerCommand) -> io::Result<ServerProcess> {
        let mut command = Command::new(server.program);
        if let Some(directory) = server.directory {
            command.current_dir(directory);
        }
        command.args(&server.args).envs(server.variables.iter().copied());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, tree) = ProcessTree::spawn(&mut command)?;
        let (process, ends) = ServerProcess::pair();
        spawn_local(write_pipe(ends.stdin, child.stdin.take().expect("stdin is piped")));
        spawn_local(read_pipe(child.stdout.take().expect("stdout is piped"), ends.stdout));
        spawn_local(read_pipe(child.stderr.take().expect("stderr is piped"), ends.stderr));
        spawn_local(supervise(child, tree, ends.signals, ends.alive));
        Ok(process)
    }

    fn send_http(&self, request: Request) -> oneshot::Receiver<io::Result<Response>> {
        let (sender, receiver) = oneshot::channel();
        spawn_local(exchange(request, sender));
        receiver
    }

    fn is_directory(&self, path: &str) -> bool {
        Path::new(path).is_dir()
    }

    fn crash(&self) {
        std::process::exit(CRASH_STATUS);
    }
}

pub async fn write_pipe(mut chunks: Chunks, mut pipe: ChildStdin) -> io::Result<()> {
    while let Some(chunk) = chunks.recv().await {
        pipe.write_all(&chunk).await?;
    }
    Ok(())
}

pub async fn read_pipe(mut pipe: impl AsyncRead + Unpin, chunks: mpsc::UnboundedSender<Vec<u8>>) {
    let mut buffer = vec![0; 16 << 10];
    while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
        if chunks.send(buffer[..length].to_vec()).is_err() {
            return;
        }
    }
}

/// Passes signals on to `child`, and drops `_alive` when it has exited.
async fn supervise(
    mut child: Child,
    tree: ProcessTree,
    mut signals: mpsc::UnboundedReceiver<Signal>,
    _alive: watch::Sender<()>,
) {
    loop {
        let signal = tokio::select! {
            _ = child.wait() => return,
            Some(signal) = signals.recv() => signal,
        };
        match (signal, child.id()) {
            (Signal::Terminate, _) => tree.terminate(),
            (Signal::TerminateChild, Some(id)) => platform::terminate(id),
            (Signal::TerminateChild, None) => {}
            (Signal::Kill, _) => tree.kill(),
        }
    }
}

/// Carries out one request, for as long as the client wants its response.
async fn exchange(request: Request, mut client: oneshot::Sender<io::Result<Response>>) {
    // Dropping it closes the connection.
    let mut connection = JoinSet::new();
    let started = tokio::select! {
        started = start_exchange(request, &mut connection) => started,
        () = client.closed() => return,
    };
    let (headers, mut response) = match started {
        Ok(started) => started,
        Err(error) => {
            let _ = client.send(Err(io::Error::other(error)));
            return;
        }
    };
    let (chunks, body) = mpsc::unbounded_channel();
    let _ = client.send(Ok(Response { status: response.status().as_u16(), headers, body }));
    loop {
        let frame = tokio::select! {
            frame = response.frame() => frame,
            () = chunks.closed() => return,
        };
        let Some(Ok(frame)) = frame else { return };
        if let Some(data) = frame.data_ref() {
            let _ = chunks.send(data.to_vec());
        }
    }
}

/// Sends `request`, and gives the response with its headers as the server spelled them.
async fn start_exchange(
    request: Request,
    connection: &mut JoinSet<hyper::Result<()>>,
) -> Result<(Vec<(String, String)>, hyper::Response<Incoming>)> {
    let host = request.url.authority().ok_or_else(|| anyhow!("{} names no host", request.url))?.as_str();
    let target = request.url.path_and_query().map_or("/", |target| target.as_str());
    let mut builder = hyper::Request::builder().method(request.method).uri(target);
    builder = builder.header("host", host).header("connection", "close");
    for (name, value) in &request.headers {
        builder = builder.header(name, value.as_bytes());
    }
    let outgoing = builder.body(Full::new(Bytes::from(request.body)))?;

    let (socket, writer) = TcpStream::connect(host).await?.into_split();
    let head = Rc::new(RefCell::new(Vec::new()));
    let reader = HeadRecorder { socket, head: head.clone() };
    let (mut sender, driver) = http1::handshake(TokioIo::new(tokio::io::join(reader, writer))).await?;
    connection.spawn_local(driver);
    let response = sender.send_request(outgoing).await?;

    let head = head.borrow();
    let mut headers = vec![httparse::EMPTY_HEADER; response.headers().len()];
    httparse::Response::new(&mut headers).parse(&head)?;
    let owned = |header: &httparse::Header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into());
    Ok((headers.iter().map(owned).collect(), response))
}

/// Keeps a copy of a response's head. hyper gives header names in lower case, and a fault depends on their spelling.
struct HeadRecorder {
    socket: OwnedReadHalf,
    head: Rc<RefCell<Vec<u8>>>,
}

impl AsyncRead for HeadRecorder {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(context, buffer))?;
        let mut head = self.head.borrow_mut();
        if memchr::memmem::find(&head, b"\r\n\r\n").is_none() {
            head.extend(&buffer.filled()[start..]);
        }
        Poll::Ready(Ok(()))
    }
}
