//! One launch of a host with several runs' servers. The runs have their turns one after another, and all see it exit.

use std::{rc::Rc, time::Duration};

use anyhow::Result;
use tokio::{task::JoinSet, time::sleep};

use super::relay::{Member, Relay};
use crate::{
    application::Application,
    engine::{
        Job,
        drivers::{
            host::ABILITIES,
            program::{self, Launch, Program, Running},
        },
        run::Played,
        site::Site,
    },
    player::Conduct,
    services::model::Seat,
    transcript::{ByPeers, Peers, ServerId},
};

/// How long a run waits for a message while others wait for their turns. Alone, it gets the full time.
const PATIENCE: Duration = Duration::from_secs(5);

/// What became of one run.
pub enum Turn {
    Played(Box<Played>),
    /// The launch came to nothing, and this run may be why.
    Suspect,
    /// The launch came to nothing because of another run.
    Spoiled,
}

/// The fake model carries out all commands of a run that shares a launch.
struct OnlyModel;

impl Application for OnlyModel {}

/// The host is started as for `control`. Gives a turn for each of `jobs`, of which at least one is not spoiled.
pub async fn play(
    host: &impl Program,
    site: &Site,
    control: &Job,
    jobs: &[Job],
    conduct: &Conduct,
) -> Result<Vec<Turn>> {
    let runs: Vec<_> = jobs.iter().map(|job| site.prepare(job, true)).collect::<Result<_>>()?;
    let (mut launch, reservation) = site.prepare(control, true)?;
    let all_peers = (0..runs.len()).map(|seat| Peers { server: ServerId(seat), ..Peers::MAIN });
    launch.addresses.servers = ByPeers::new(all_peers, |it| runs[it.server.0].0.addresses.servers[Peers::MAIN].clone());
    let (mailbox, token) = (&reservation.mailbox, &reservation.token);
    let running = host.start(&Launch { site, job: control, addresses: &launch.addresses, mailbox, token })?;

    let mut members = Vec::new();
    let mut playing = JoinSet::new();
    for (place, (mut prepared, reservation)) in runs.into_iter().enumerate() {
        program::note_workspace(&mut prepared, &running);
        prepared.timeouts.short = Some(prepared.timeouts.message.min(PATIENCE));
        members.push(Member::new(&prepared, reservation));
        let seat = Some(Seat { server: ServerId(place), is_last: place + 1 == jobs.len() });
        let conduct = Conduct { seat, ..conduct.clone() };
        playing.spawn_local(async move { (place, prepared.play(&mut OnlyModel, ABILITIES, conduct).await) });
    }
    let relay = Rc::new(Relay::new(members, &launch.addresses));
    let mut requests = JoinSet::new();
    let mut ended: Vec<_> = jobs.iter().map(|_| None).collect();
    let mut startup = std::pin::pin!(sleep(site.settings.startup_timeout));
    // A run that ends before the host has exited leaves it stuck.
    while !playing.is_empty() && (relay.has_host_exited() || playing.len() == jobs.len()) {
        tokio::select! {
            biased;
            Some(arrival) = launch.arrivals.recv() => drop(requests.spawn_local(relay.clone().pass_on(arrival))),
            Some(joined) = playing.join_next() => {
                let (place, played) = joined?;
                ended[place] = Some(played);
            }
            () = &mut startup, if !relay.has_begun() => break,
        }
    }
    let has_exited = relay.has_host_exited();
    // What the host has printed is about all runs at once, so none of them keeps it.
    running.end().await;
    Ok(if has_exited { turns_until(relay.turn(), ended) } else { turns_when_stuck(ended) })
}

/// The host has exited in the turn of the run at `last_place`.
fn turns_until(last_place: usize, ended: Vec<Option<Played>>) -> Vec<Turn> {
    let turn = |(place, played): (usize, Option<Played>)| match played {
        Some(played) if place <= last_place => Turn::Played(Box::new(played)),
        _ => Turn::Spoiled,
    };
    ended.into_iter().enumerate().map(turn).collect()
}

/// The run that has waited in vain for a message is to blame. If the host never began or never left, any run may be.
fn turns_when_stuck(ended: Vec<Option<Played>>) -> Vec<Turn> {
    let culprit = ended.iter().position(|played| played.as_ref().is_some_and(|played| played.ending.timed_out));
    let turn = |place| if culprit.is_none_or(|culprit| culprit == place) { Turn::Suspect } else { Turn::Spoiled };
    (0..ended.len()).map(turn).collect()
}
