//! Stands where a shared launch has its model, and gives each request to the model of the run whose turn it is.

use std::{cell::Cell, rc::Rc};

use tokio::sync::mpsc;

use crate::{
    boundary::{Input, Output, Wire},
    engine::{machine::Reservation, run::Prepared},
    player::Addresses,
    services::model::HANDED_ON,
    transcript::{HttpRequest, Link, Peers},
    transport::{Arrival, Outlet},
};

/// Is added to the number of each link to the model, so that it is none of a run's own.
const FIRST_LINK: Link = 1 << 32;

pub struct Relay {
    members: Vec<Member>,
    base_path: String,
    /// The place of the run whose turn it is.
    turn: Cell<usize>,
    has_begun: Cell<bool>,
    has_host_exited: Cell<bool>,
}

/// One of the launch's runs.
pub struct Member {
    reservation: Reservation,
    base_path: String,
    is_on_hold: Rc<Cell<bool>>,
}

impl Member {
    /// The run is on hold until its turn.
    pub fn new(prepared: &Prepared, reservation: Reservation) -> Member {
        prepared.is_on_hold.set(true);
        let base_path = prepared.addresses.base_paths[Peers::MAIN].clone();
        Member { reservation, base_path, is_on_hold: prepared.is_on_hold.clone() }
    }

    async fn tell(&self, input: Input, outlet: Option<Outlet>) {
        // A run that is over has no more use for it.
        let _ = self.reservation.mailbox.send(Arrival(input, outlet)).await;
    }
}

impl Relay {
    /// The host has been given the model of `addresses`.
    pub fn new(members: Vec<Member>, addresses: &Addresses) -> Relay {
        let (turn, has_begun, has_host_exited) = Default::default();
        Relay { members, base_path: addresses.base_paths[Peers::MAIN].clone(), turn, has_begun, has_host_exited }
    }

    pub fn turn(&self) -> usize {
        self.turn.get()
    }

    /// Whether the host has come to its model, or to an end.
    pub fn has_begun(&self) -> bool {
        self.has_begun.get()
    }

    pub fn has_host_exited(&self) -> bool {
        self.has_host_exited.get()
    }

    pub async fn pass_on(self: Rc<Self>, Arrival(input, outlet): Arrival) {
        self.has_begun.set(true);
        match (input, outlet) {
            (Input::Wire { link, event: Wire::Request { head, body }, .. }, Some(host)) => {
                if let Some(answer) = self.ask(FIRST_LINK + link, head, body).await {
                    let _ = host.send(answer);
                }
            }
            (Input::Wire { peers, link, event }, _) => {
                self.members[self.turn()].tell(Input::Wire { peers, link: FIRST_LINK + link, event }, None).await;
            }
            (Input::Exited(exit), _) => {
                self.has_host_exited.set(true);
                for member in &self.members {
                    member.tell(Input::Exited(exit.clone()), None).await;
                    member.is_on_hold.set(false);
                }
            }
            (input, _) => self.members[self.turn()].tell(input, None).await,
        }
    }

    /// The answer of the first model that does not hand the request on. The last run's never does.
    async fn ask(&self, link: Link, head: HttpRequest, body: Vec<u8>) -> Option<Output> {
        loop {
            let place = self.turn();
            let member = &self.members[place];
            let path = head.path.replacen(&self.base_path, &member.base_path, 1);
            let event = Wire::Request { head: HttpRequest { path, ..head.clone() }, body: body.clone() };
            let (outlet, mut outputs) = mpsc::unbounded_channel();
            member.is_on_hold.set(false);
            member.tell(Input::Wire { peers: Peers::MAIN, link, event }, Some(outlet)).await;
            match outputs.recv().await? {
                Output::Respond { status: HANDED_ON, .. } => {
                    member.is_on_hold.set(!self.has_host_exited());
                    self.turn.set(self.turn().max(place + 1));
                }
                answer => return Some(answer),
            }
        }
    }
}
