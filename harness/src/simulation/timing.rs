//! The seeded choices of a simulation: how long bytes are under way, and where they are split.

use std::{cell::RefCell, rc::Rc, time::Duration};

use fastrand::Rng;
use tokio::sync::mpsc::UnboundedSender;

/// The longest that one write is under way, as on a loaded machine.
const LONGEST_DELAY_MS: u64 = 30;

/// Clones draw from the same sequence.
#[derive(Clone)]
pub struct Timing {
    random: Rc<RefCell<Rng>>,
    splits_chunks: bool,
}

impl Timing {
    pub fn new(seed: u64, splits_chunks: bool) -> Timing {
        Timing { random: Rc::new(RefCell::new(Rng::with_seed(seed))), splits_chunks }
    }

    /// Random numbers for another part of the simulation.
    pub fn fork(&self) -> Rng {
        self.random.borrow_mut().fork()
    }

    /// Waits while one write is under way. Most take little or no time, and a few take long enough to be overtaken.
    pub async fn delay(&self) {
        let kind = self.random.borrow_mut().u8(..8);
        let longest = match kind {
            0..4 => return,
            4..7 => 3,
            _ => LONGEST_DELAY_MS,
        };
        let ms = self.random.borrow_mut().u64(1..=longest);
        tokio::time::sleep(Duration::from_millis(ms)).await;
    }

    /// Gives `bytes` to their reader after a delay, and at times in two pieces. A reader that has left gets nothing.
    pub async fn deliver(&self, mut bytes: Vec<u8>, reader: &UnboundedSender<Vec<u8>>) {
        self.delay().await;
        if self.splits_chunks && bytes.len() > 1 && self.random.borrow_mut().u8(..4) == 0 {
            let cut = self.random.borrow_mut().usize(1..bytes.len());
            let rest = bytes.split_off(cut);
            let _ = reader.send(bytes);
            bytes = rest;
            self.delay().await;
        }
        let _ = reader.send(bytes);
    }
}
