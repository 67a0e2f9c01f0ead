//! Batches of generated conversations that are under way at once.

use std::{
    collections::{BTreeMap, VecDeque},
    future::poll_fn,
    pin::Pin,
    rc::Rc,
    task::Poll,
    time::Duration,
};

use super::{Job, driver::Driver, run::Finished, scheduler::Scheduler, tally::Tally};
use crate::{explore::Play, generate::Conversation};

/// The id of a generated case is this, the number of its batch, and its place in that.
pub const GENERATED: &str = "generated/";

/// A wait in the steps is this many times the wait that nine in ten conversations stay within.
const PATIENCE: u32 = 4;
const SHORTEST_WAIT: Duration = Duration::from_millis(300);

/// How many of the latest conversations show how fast the client is, and how many are needed for that.
const MOST_WAITS: usize = 100;
const FEWEST_WAITS: usize = 10;

type Ended = Result<Vec<Finished>, String>;

pub struct Pipeline<'a, D> {
    scheduler: &'a Scheduler<'a, D>,
    tally: &'a Tally<'a>,
    /// By their numbers.
    batches: BTreeMap<usize, Batch<'a>>,
    /// The longest wait in each of the latest conversations that went well.
    waits: VecDeque<Duration>,
}

struct Batch<'a> {
    conversations: Vec<Conversation>,
    playing: Pin<Box<dyn Future<Output = Ended> + 'a>>,
    ended: Option<Ended>,
}

impl<'a, D: Driver> Pipeline<'a, D> {
    pub fn new(scheduler: &'a Scheduler<'a, D>, tally: &'a Tally<'a>) -> Self {
        Pipeline { scheduler, tally, batches: BTreeMap::new(), waits: VecDeque::new() }
    }

    pub fn push(&mut self, number: usize, conversations: Vec<Conversation>) {
        let job = |(place, conversation): (usize, &Conversation)| {
            let mut case = conversation.case.clone();
            case.id = format!("{GENERATED}{number}/{place}");
            Job { case: Rc::new(case), cell: conversation.cell, selected: true }
        };
        let jobs = conversations.iter().enumerate().map(job).collect();
        let playing = Box::pin(play_steadily(self.scheduler, self.tally, jobs));
        self.batches.insert(number, Batch { conversations, playing, ended: None });
    }

    /// Each conversation of this batch with its play, in their order. The other batches go on meanwhile.
    pub async fn finish(&mut self, number: usize) -> Result<Vec<(Conversation, Play)>, String> {
        let finished = poll_fn(|context| {
            for batch in self.batches.values_mut().filter(|batch| batch.ended.is_none()) {
                if let Poll::Ready(ended) = batch.playing.as_mut().poll(context) {
                    batch.ended = Some(ended);
                }
            }
            self.batches.get_mut(&number).and_then(|batch| batch.ended.take()).map_or(Poll::Pending, Poll::Ready)
        })
        .await?;
        let conversations = self.batches.remove(&number).map(|batch| batch.conversations).unwrap_or_default();
        self.waits.extend(finished.iter().filter(|one| one.went_well()).map(|one| one.longest_wait));
        self.waits.drain(..self.waits.len().saturating_sub(MOST_WAITS));
        let play = |Finished { run, ending, job, .. }| Play::new(run, ending.went_wrong, ending.latest_step, &job.case);
        Ok(conversations.into_iter().zip(finished.into_iter().map(play)).collect())
    }

    /// `None` until it is known how fast the client is.
    pub fn short_wait(&self, full: Duration) -> Option<Duration> {
        let mut waits = Vec::from(self.waits.clone());
        waits.sort();
        let usual = waits.get(waits.len() * 9 / 10).filter(|_| waits.len() >= FEWEST_WAITS)?;
        Some((*usual * PATIENCE).max(SHORTEST_WAIT).min(full))
    }
}

/// A run whose short wait has run out is played once more, so that a slow moment does not change the search.
async fn play_steadily<D: Driver>(scheduler: &Scheduler<'_, D>, tally: &Tally<'_>, jobs: Vec<Job>) -> Ended {
    let mut finished = play(scheduler, tally, &jobs).await?;
    let places: Vec<_> = (0..jobs.len()).filter(|place| finished[*place].has_missed_short_wait).collect();
    let again = play(scheduler, tally, &Vec::from_iter(places.iter().map(|place| jobs[*place].clone()))).await?;
    for (place, one) in places.into_iter().zip(again) {
        finished[place] = one;
    }
    Ok(finished)
}

/// Gives their runs, in their order.
async fn play<D: Driver>(scheduler: &Scheduler<'_, D>, tally: &Tally<'_>, jobs: &[Job]) -> Ended {
    if !jobs.is_empty() {
        scheduler.play(jobs.to_vec()).await?;
    }
    let mut all = tally.finished.borrow_mut();
    let take = |job: &Job| all.iter().position(|one| one.job.is_same_run(job)).map(|at| all.remove(at));
    let finished: Option<_> = jobs.iter().map(take).collect();
    finished.ok_or_else(|| "a conversation was lost, so the search cannot go on".to_owned())
}
