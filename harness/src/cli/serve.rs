//! `serve`

use std::{
    collections::HashMap,
    io::{self, Write},
};

use anyhow::{Context, Result, bail};
use tokio::time::{Instant, sleep_until};

use super::{
    Status,
    args::Serve,
    conclude::{self, Reporter},
    print, print_config,
    recorder::Recorder,
};
use crate::{
    engine::{self, Library, Selection, Settings, admit},
    platform::Signals,
    protocol::Transport,
    report::terminal,
    script::{
        Host,
        io::{Action, Input},
    },
    transcript::{Begin, Event, Link, Mode, What},
    transport::{Listener, Outlet, Route, Routes, mailbox, stdio},
};

pub fn serve(args: Serve) -> Result<Status> {
    if args.port.is_some() && args.transport == Transport::Stdio {
        bail!("--port needs --transport http");
    }
    let library = Library::open(&args.cases.directories)?;
    let cases = Selection { cases: args.cases.globs.clone(), ..Selection::default() }.matching(&library)?;
    let config = print_config::requested(&args)?;
    let reporter = Reporter::new(args.judging, &library)?;
    if let Some(config) = config {
        return print(&config).map(|()| Status::Passed);
    }
    let begin = Begin::new(Mode::Served, Host::heading(), args.transport, &reporter.allow_roots);
    let settings = Settings { timeout: args.live.timeout, ..Settings::new(Default::default()) };
    let mut recorder = Recorder::new(reporter, begin, args.live.transcripts.as_deref());
    recorder.cases.clone_from(&cases);
    let mut session = Session { recorder, settings, outlets: HashMap::new(), deadline: None };
    engine::block_on(session.run(Host::new(cases, args.transport), args.transport, args.port))?;
    session.recorder.record(What::Event(Event::End {}));
    session.recorder.save();
    if !session.recorder.spoke() {
        bail!("nothing was judged: no client got past probing");
    }
    let report = session.recorder.report();
    let _ = io::stderr().write_all(terminal::brief(&report).as_bytes());
    Ok(if session.recorder.failure.is_some() { Status::Broken } else { conclude::status(&report) })
}

struct Session {
    recorder: Recorder,
    settings: Settings,
    outlets: HashMap<Link, Outlet>,
    deadline: Option<Instant>,
}

impl Session {
    async fn run(&mut self, mut host: Host, transport: Transport, port: Option<u16>) -> Result<()> {
        let mut signals = Signals::ending().context("cannot listen for signals")?;
        let (mailbox, mut arrivals) = mailbox();
        let route = Route { mailbox, client: 0, last_link: Default::default() };
        let listen = async {
            if transport == Transport::Stdio {
                return stdio::serve_own(route).await.context("cannot write to standard output");
            }
            let (routes, port) = (Routes::default(), port.unwrap_or(0));
            let _ticket = routes.add_default(route);
            let listener =
                Listener::http(port, routes, false).with_context(|| format!("cannot listen on port {port}"))?;
            let snippet = print_config::for_port(transport, listener.address.port());
            let _ = write!(
                io::stderr(),
                "Add this to the host's MCP configuration, and press Ctrl-C when done:\n{snippet}"
            );
            std::future::pending().await
        };
        let mut listen = std::pin::pin!(listen);
        loop {
            let input = tokio::select! {
                biased;
                _ = signals.next() => return Ok(()),
                () = self.recorder.due() => {
                    self.recorder.save();
                    continue;
                }
                Some(arrival) = arrivals.recv() => admit(arrival, &mut self.outlets),
                ended = &mut listen => return if self.recorder.spoke() { Ok(()) } else { ended },
                () = sleep_until(self.deadline.unwrap_or_else(Instant::now)), if self.deadline.is_some() => {
                    self.deadline = None;
                    Input::TimeUp
                }
            };
            let actions = host.handle(input, &mut |actions| {
                self.perform(actions);
                self.recorder.save();
                terminal::brief(&self.recorder.report())
            });
            self.perform(actions);
        }
    }

    fn perform(&mut self, actions: Vec<Action>) {
        for action in actions {
            match action {
                Action::Record(entry) => self.recorder.record(entry.what),
                Action::Output(link, output) => drop(self.outlets.get(&link).map(|outlet| outlet.send(output))),
                Action::Wait(patience) => self.deadline = Some(Instant::now() + self.settings.duration(patience)),
                Action::Command { .. } | Action::Release => {}
            }
        }
    }
}
