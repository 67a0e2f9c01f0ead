//! Probes: cases that run early, so that the cases which build on them are skipped if they go wrong.

use super::{Case, reach::AUTH_PROBE};

/// The probe that every other case depends on.
const CONTROL_PROBE: &str = "connect";

/// The probe that cases depend on whose replies come on an event stream.
const STREAM_PROBE: &str = "sse";

impl Case {
    /// Whether it is the plainest conversation, which every other case builds on.
    pub fn is_control(&self) -> bool {
        self.probe.as_deref() == Some(CONTROL_PROBE)
    }

    /// Whether it is skipped when the probe of this name goes wrong.
    pub fn depends_on(&self, probe: &str) -> bool {
        if self.probe.as_deref() == Some(probe) || self.despite.iter().any(|name| name == probe) {
            return false;
        }
        probe == CONTROL_PROBE
            || probe == STREAM_PROBE && self.servers.values().chain([&self.server]).any(|it| it.streams_replies())
            || probe == AUTH_PROBE && self.auth.is_some()
            || self.client.extensions.iter().any(|extension| extension.name() == probe)
            || self.after.iter().any(|name| name == probe)
            || self.asks().chain(self.expects()).any(|method| method == probe)
    }
}
