//! The one loop that joins a script to the transports, the application, the clock and the record.

use std::{cell::Cell, collections::HashMap, rc::Rc, time::Duration};

use tokio::{
    sync::mpsc::Receiver,
    time::{Instant, timeout, timeout_at},
};

use super::idle::{IDLE_AFTER, IDLE_AFTER_CLOSE, IdleRuns};
use crate::{
    application::Application,
    boundary::{Action, Input, TimeLimit},
    player::Script,
    transcript::{Entry, Link, adapter::Command},
    transport::{Arrival, Outlet},
};

/// How often a waiting loop looks at the clock, and by how much it may be late without noticing.
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For one expected message.
    pub message: Duration,
    /// For a client's first word.
    pub startup: Duration,
    /// Stands in for `message` in the steps, where the client is known to be fast.
    pub short: Option<Duration>,
}

impl Timeouts {
    pub const DEFAULT: Timeouts =
        Timeouts { message: Duration::from_secs(5), startup: Duration::from_secs(30), short: None };
}

/// Where entries go.
pub trait Record {
    fn record(&mut self, entry: Entry);

    /// The verdict on the entries so far, as text. Only a record that is judged as it grows has one.
    fn summary(&mut self) -> String {
        String::new()
    }
}

pub struct EventLoop<'a> {
    arrivals: Receiver<Arrival>,
    application: &'a mut dyn Application,
    record: &'a mut dyn Record,
    timeouts: Timeouts,
    outlets: HashMap<Link, Outlet>,
    deadline: Option<Instant>,
    /// When the wait for a message began, if that is what it waits for.
    waiting_since: Option<Instant>,
    /// The longest of those waits that are over.
    pub longest_wait: Duration,
    /// Where it counts itself while its client is quiet.
    pub idle_runs: IdleRuns,
    /// While this is set, the client is busy with another run, and this one's time stands still.
    pub is_on_hold: Rc<Cell<bool>>,
    /// The client is still starting, so its silence is work.
    is_starting: bool,
    /// How long the client must be quiet for the run to count as idle.
    idle_after: Duration,
    /// The answer to [`Action::Summarise`], which comes before anything else.
    summary: Option<String>,
}

impl<'a> EventLoop<'a> {
    pub fn new(
        arrivals: Receiver<Arrival>,
        application: &'a mut dyn Application,
        record: &'a mut dyn Record,
        timeouts: Timeouts,
    ) -> EventLoop<'a> {
        EventLoop {
            arrivals,
            application,
            record,
            timeouts,
            outlets: HashMap::new(),
            deadline: None,
            waiting_since: None,
            longest_wait: Duration::ZERO,
            idle_runs: IdleRuns::default(),
            is_on_hold: Rc::default(),
            is_starting: false,
            idle_after: IDLE_AFTER,
            summary: None,
        }
    }

    /// Runs until the script is over, or until nothing more can arrive.
    pub async fn play(&mut self, script: &mut dyn Script) {
        self.perform(script.start());
        while !script.is_over() {
            let Some(input) = self.next_input().await else { return };
            self.perform(script.handle(input));
        }
    }

    pub fn perform(&mut self, actions: Vec<Action>) {
        for action in actions {
            match action {
                Action::Record(entry) => self.record.record(entry),
                Action::Output(link, output) => {
                    if let Some(outlet) = self.outlets.get(&link) {
                        // The transport reports a link that is gone.
                        let _ = outlet.send(output);
                    }
                }
                Action::Wait(limit) => self.begin_wait(limit),
                Action::Command { id, peers, command } => {
                    self.idle_after = if command == Command::Close { IDLE_AFTER_CLOSE } else { IDLE_AFTER };
                    self.application.command(id, peers, command);
                }
                Action::Release => self.application.release(),
                Action::Retire => self.application.retire(),
                Action::Summarise => self.summary = Some(self.record.summary()),
            }
        }
    }

    fn begin_wait(&mut self, limit: TimeLimit) {
        let now = Instant::now();
        self.longest_wait = self.longest_wait.max(now - self.waiting_since.unwrap_or(now));
        self.waiting_since = (limit == TimeLimit::Message).then_some(now);
        self.is_starting = limit == TimeLimit::Startup;
        self.deadline = Some(now + self.duration(limit));
    }

    fn duration(&self, limit: TimeLimit) -> Duration {
        match limit {
            TimeLimit::Message => self.timeouts.short.unwrap_or(self.timeouts.message),
            TimeLimit::Startup => self.timeouts.startup,
            TimeLimit::AtMost(time) => time.min(self.timeouts.message),
            TimeLimit::Exactly(time) => time,
        }
    }

    async fn next_input(&mut self) -> Option<Input> {
        if let Some(summary) = self.summary.take() {
            return Some(Input::Summary(summary));
        }
        let arrival = match self.deadline {
            None => self.arrivals.recv().await?,
            Some(deadline) => match self.arrival_before(deadline).await {
                Some(arrival) => arrival?,
                None => {
                    self.deadline = None;
                    return Some(Input::TimeUp);
                }
            },
        };
        let Arrival(input, outlet) = arrival;
        if let (Input::Wire { link, .. }, Some(outlet)) = (&input, outlet) {
            self.outlets.retain(|_, outlet| !outlet.is_closed());
            self.outlets.insert(*link, outlet);
        }
        Some(input)
    }

    /// What the mailbox gives before the deadline, if it gives anything.
    async fn arrival_before(&mut self, mut deadline: Instant) -> Option<Option<Arrival>> {
        let mut quiet_since = Instant::now();
        let mut idle = None;
        loop {
            if self.is_on_hold.get() {
                idle = None;
                let began = Instant::now();
                let received = timeout(TICK, self.arrivals.recv()).await.ok();
                quiet_since = Instant::now();
                deadline += quiet_since - began;
                self.deadline = Some(deadline);
                self.waiting_since = self.waiting_since.map(|since| since + (quiet_since - began));
                match received {
                    Some(_) => return received,
                    None => continue,
                }
            }
            if !self.is_starting && quiet_since.elapsed() >= self.idle_after {
                idle.get_or_insert_with(|| self.idle_runs.add());
            }
            let due = deadline.clamp(Instant::now(), Instant::now() + TICK);
            let received = timeout_at(due, self.arrivals.recv()).await.ok();
            // Time in which the harness itself was busy or suspended is not the client's, so it moves the deadline.
            let lag = due.elapsed();
            if lag > TICK {
                deadline += lag;
                self.deadline = Some(deadline);
            }
            if received.is_some() {
                return received;
            }
            if due >= deadline {
                // What is about to arrive still counts as in time.
                return timeout(Duration::from_millis(2), self.arrivals.recv()).await.ok();
            }
        }
    }
}
