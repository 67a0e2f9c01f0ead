//! The harness's side of a simulation: feeds a script, records what it says, and judges the record.

use std::{collections::HashMap, path::PathBuf, rc::Rc};

use tokio::time::{Instant, timeout_at};

use super::{
    WORKSPACE,
    adapter::Adapter,
    network::{self, Network},
    timing::Timing,
};
use crate::{
    case::{Case, Habit},
    engine::{Settings, admit},
    judge::Judge,
    outcome::{Cell, Client, Run},
    protocol::schema::Schemas,
    reference::edit::Edit,
    script::{
        BAIT_PATH, Habits, Places, Script,
        io::{Action, Input},
    },
    transcript::{Begin, Entry, Event, Link, Mode, What},
    transport::{Outlet, mailbox},
};

/// Does what a script says.
struct Performer {
    adapter: Adapter,
    outlets: HashMap<Link, Outlet>,
    entries: Vec<Entry>,
    settings: Settings,
    started: Instant,
    deadline: Instant,
}

pub async fn run(case: &Rc<Case>, cell: Cell, edits: Vec<Edit>, timing: Timing) -> (Run, Vec<Entry>) {
    let (mailbox, mut arrivals) = mailbox();
    let lower_case_headers = case.server.habits.contains(&Habit::LowerCaseHeaders);
    let network = Network::start(mailbox.clone(), timing.clone(), lower_case_headers);
    let roots = case.roots().flat_map(|root| root.resolve(WORKSPACE));
    let directories: Vec<_> = roots.filter_map(|root| root.path).map(PathBuf::from).collect();
    let mut performer = Performer {
        adapter: Adapter::start(edits, &directories, network, mailbox.clone(), timing),
        outlets: HashMap::new(),
        entries: vec![begin(case, cell)],
        settings: Settings::new(PathBuf::new()),
        started: Instant::now(),
        deadline: Instant::now(),
    };
    let mut script = Script::new(case.clone(), cell, Mode::Driven, places(case, cell), Habits::default());
    performer.perform(script.start());
    while !script.is_over() {
        let input = match timeout_at(performer.deadline, arrivals.recv()).await {
            Ok(Some(arrival)) => admit(arrival, &mut performer.outlets),
            _ => Input::TimeUp,
        };
        performer.perform(script.handle(input));
    }
    let (actions, _) = script.finish(String::new());
    performer.perform(actions);
    (judge(&performer.entries, super::schemas()), performer.entries)
}

/// Judges the transcript of one run.
pub fn judge(entries: &[Entry], schemas: Rc<Schemas>) -> Run {
    let What::Event(Event::Begin(begin)) = &entries[0].what else { panic!("a transcript starts with `begin`") };
    let mut judge = Judge::new(schemas, (**begin).clone(), None);
    for entry in &entries[1..] {
        judge.observe(entry, 0);
    }
    judge.verdicts().runs.swap_remove(0)
}

fn begin(case: &Case, cell: Cell) -> Entry {
    let hello = Adapter::hello();
    let client =
        Client { name: hello.name, version: hello.version, roots_input: hello.roots_input, notifies: hello.notifies };
    let mut begin = Begin::new(Mode::Driven, case.heading(), cell.transport, &[]);
    begin.revision = Some(cell.revision);
    begin.client = Some(client);
    Entry { ms: Some(0), client: 0, what: What::Event(Event::Begin(Box::new(begin))) }
}

fn places(case: &Case, cell: Cell) -> Places {
    let clients = 0..case.setups().count();
    Places {
        servers: clients.clone().map(|client| network::server(client, cell.transport)).collect(),
        base_paths: clients.map(network::base_path).collect(),
        workspace: WORKSPACE.to_owned(),
        bait: network::url(0, BAIT_PATH),
    }
}

impl Performer {
    fn perform(&mut self, actions: Vec<Action>) {
        for action in actions {
            match action {
                Action::Record(entry) => {
                    self.entries.push(Entry { ms: Some(self.started.elapsed().as_millis() as u64), ..entry });
                }
                Action::Output(link, output) => {
                    if let Some(outlet) = self.outlets.get(&link) {
                        let _ = outlet.send(output);
                    }
                }
                Action::Command { id, client, command } => self.adapter.send(id, client, &command),
                Action::Wait(patience) => self.deadline = Instant::now() + self.settings.duration(patience),
                Action::Release => {}
            }
        }
    }
}
