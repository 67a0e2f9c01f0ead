//! Waves of generated conversations that are under way at once, and that end in the order in which they began.

use std::{collections::VecDeque, future::poll_fn, pin::Pin, rc::Rc, task::Poll, time::Duration};

use super::{Job, driver::Driver, run::Finished, scheduler::Scheduler, tally::Tally};
use crate::{explore::Play, generate::Conversation};

/// The id of a generated case is this, the number of its wave, and its place in that.
pub const GENERATED: &str = "generated/";

/// A wait in the steps is this many times the pause that nine in ten conversations stay within.
const PATIENCE: u32 = 5;
const SHORTEST_WAIT: Duration = Duration::from_millis(300);

/// How many of the latest conversations show how fast the client is, and how many are needed for that.
const MOST_PAUSES: usize = 100;
const FEWEST_PAUSES: usize = 10;

pub struct Pipeline<'a, D> {
    scheduler: &'a Scheduler<'a, D>,
    tally: &'a Tally<'a>,
    waves: VecDeque<Wave<'a>>,
    pushed: usize,
    /// The longest pause in each of the latest conversations that went well.
    pauses: VecDeque<Duration>,
}

struct Wave<'a> {
    prefix: String,
    conversations: Vec<Conversation>,
    playing: Pin<Box<dyn Future<Output = Result<(), String>> + 'a>>,
    outcome: Option<Result<(), String>>,
}

impl<'a, D: Driver> Pipeline<'a, D> {
    pub fn new(scheduler: &'a Scheduler<'a, D>, tally: &'a Tally<'a>) -> Self {
        Pipeline { scheduler, tally, waves: VecDeque::new(), pushed: 0, pauses: VecDeque::new() }
    }

    pub fn len(&self) -> usize {
        self.waves.len()
    }

    pub fn push(&mut self, conversations: Vec<Conversation>) {
        self.pushed += 1;
        let prefix = format!("{GENERATED}{}/", self.pushed);
        let job = |(place, conversation): (usize, &Conversation)| {
            let mut case = conversation.case.clone();
            case.id = format!("{prefix}{place:05}");
            Job { case: Rc::new(case), cell: conversation.cell, selected: true }
        };
        let playing = Box::pin(self.scheduler.play(conversations.iter().enumerate().map(job).collect()));
        self.waves.push_back(Wave { prefix, conversations, playing, outcome: None });
    }

    /// Each conversation of the oldest wave with its play, in their order. The other waves go on meanwhile.
    pub async fn next(&mut self) -> Result<Option<Vec<(Conversation, Play)>>, String> {
        poll_fn(|context| {
            for wave in self.waves.iter_mut().filter(|wave| wave.outcome.is_none()) {
                if let Poll::Ready(outcome) = wave.playing.as_mut().poll(context) {
                    wave.outcome = Some(outcome);
                }
            }
            if self.waves.front().is_some_and(|wave| wave.outcome.is_none()) { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
        let Some(Wave { prefix, conversations, outcome, .. }) = self.waves.pop_front() else { return Ok(None) };
        outcome.transpose()?;
        let is_its_own = |one: &mut Finished| one.job.case.id.starts_with(&prefix);
        let mut finished: Vec<_> = self.tally.finished.borrow_mut().extract_if(.., is_its_own).collect();
        if finished.len() != conversations.len() {
            return Err("a conversation was lost, so the search cannot go on".to_owned());
        }
        finished.sort_by(|one, other| one.job.case.id.cmp(&other.job.case.id));
        self.pauses.extend(finished.iter().filter(|one| one.went_well()).map(|one| one.longest_gap));
        self.pauses.drain(..self.pauses.len().saturating_sub(MOST_PAUSES));
        let play = |Finished { run, ending, job, .. }| Play::new(run, ending.went_wrong, ending.latest_step, &job.case);
        let plays = finished.into_iter().map(play);
        Ok(Some(conversations.into_iter().zip(plays).collect()))
    }

    /// `None` until it is known how fast the client is.
    pub fn short_wait(&self, full: Duration) -> Option<Duration> {
        let mut pauses = Vec::from(self.pauses.clone());
        pauses.sort();
        let usual = pauses.get(pauses.len() * 9 / 10).filter(|_| pauses.len() >= FEWEST_PAUSES)?;
        Some((*usual * PATIENCE).max(SHORTEST_WAIT).min(full))
    }
}
