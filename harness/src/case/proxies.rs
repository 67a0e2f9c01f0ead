//! Which cases say something about a proxy, given that the reference client is its client.

use super::{Case, Do, Verb};
use crate::transcript::adapter::Feature::*;

impl Case {
    /// False if the reference client would do all the work, or if the case sets up what the proxy's command decides.
    pub fn suits_a_proxy(&self) -> bool {
        let goes_through = |feature| {
            matches!(
                feature,
                Roots
                    | RootsChange
                    | RootsBreak
                    | Sampling
                    | SamplingTools
                    | Elicitation
                    | ElicitationUrl
                    | Cancel
                    | Progress
                    | Subscriptions
            )
        };
        // Only these compare the ends. Others could not tell what is lost from what is left out openly.
        if self.client.proxy {
            return self.other.is_none();
        }
        self.features().into_iter().all(goes_through) && self.other.is_none() && !self.has_bad_roots()
    }

    /// Whether it needs the connection to the server to end with the application's.
    pub fn needs_shared_end(&self) -> bool {
        let mut after_close = self.steps.iter().skip_while(|step| !matches!(step.verb, Verb::Do(Do::Close)));
        !self.client.proxy && after_close.any(|step| matches!(step.verb, Verb::Expect { .. }) && step.rule.is_some())
    }
}
