//! One run with a proxy between the reference client and the server.

use anyhow::Result;

use crate::{
    application::{Proxy, ProxyRun},
    engine::{Job, run::Played, site::Site},
    player::Profile,
};

/// `trials` is how many handshakes the proxy makes before the one that it goes on with.
pub async fn play(proxy: &Proxy, site: &Site, job: &Job, trials: usize) -> Result<Played> {
    site.make_roots(job.case.roots())?;
    let (mut prepared, reservation) = site.prepare(job, true)?;
    prepared.begin.proxy = true;
    let stem = site.scratch.path().join(format!("server-{}", reservation.token()));
    let mut running = ProxyRun::new(proxy, &site.workspace, stem, &reservation.mailbox);
    let played = prepared.play(&mut running, Profile { trials, ..Profile::default() }).await;
    Ok(played.with_log(running.end().await))
}
