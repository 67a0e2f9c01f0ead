//! The requirements of authorization that no rule judges.

use super::prelude::SINCE_2025_03_26;
use crate::rules::coverage::Unjudged;

pub const UNJUDGED: [Unjudged; 1] = [Unjudged {
    id: "auth/checks-certificates",
    revisions: SINCE_2025_03_26,
    reason: "The harness serves plain HTTP on loopback, and has no TLS endpoint to offer a bad certificate.",
}];
