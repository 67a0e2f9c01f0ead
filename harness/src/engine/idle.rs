//! A run whose client has gone quiet is waiting for a time limit and uses no processor, so another may start beside it.

use std::time::Duration;

use tokio::sync::watch;

/// A run counts as idle once nothing has come from its client for this long.
pub const IDLE_AFTER: Duration = Duration::from_secs(2);

/// The same for a client that has been told to close. It has no more work to do, and may wait for its server to exit.
pub const IDLE_AFTER_CLOSE: Duration = Duration::from_millis(300);

/// Counts the runs that are idle now. Its clones share the count.
#[derive(Clone, Default)]
pub struct IdleRuns(watch::Sender<usize>);

/// One run's place in the count, until it is dropped.
pub struct IdleRun(IdleRuns);

impl IdleRuns {
    pub fn add(&self) -> IdleRun {
        self.0.send_modify(|count| *count += 1);
        IdleRun(self.clone())
    }

    pub fn watch(&self) -> watch::Receiver<usize> {
        self.0.subscribe()
    }
}

impl Drop for IdleRun {
    fn drop(&mut self) {
        self.0.0.send_modify(|count| *count -= 1);
    }
}
