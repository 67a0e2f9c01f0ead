//! The step `reach`, and what a case with `auth` needs.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Case, Official, Verb};
use crate::{
    protocol::Transport,
    services::oauth::{self, Origins, Provision, Purpose},
    transcript::adapter::Feature,
};

/// The probe that cases with `auth` depend on.
pub(super) const AUTH_PROBE: &str = "auth";

/// The official suite's scenario in which a client simply authorizes and calls.
const PLAIN_SCENARIO: &str = "auth/metadata-default";

#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub goal: Goal,
    /// How many calls are made at once.
    pub calls: usize,
}

/// How far the client must come. Short of `result`, it may then succeed or fail, so long as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    ResourceMetadata,
    ServerMetadata,
    Registration,
    Authorization,
    Token,
    /// A call with a token that the server issued is turned away.
    RefusedCall,
    Result,
}

impl Goal {
    pub fn purpose(self) -> Option<Purpose> {
        match self {
            Goal::ResourceMetadata => Some(Purpose::ResourceMetadata),
            Goal::ServerMetadata => Some(Purpose::ServerMetadata),
            Goal::Registration => Some(Purpose::Registration),
            Goal::Authorization => Some(Purpose::Authorization),
            Goal::Token => Some(Purpose::Token),
            Goal::RefusedCall => Some(Purpose::RefusedCall),
            Goal::Result => None,
        }
    }
}

impl Case {
    pub(super) fn auth_features(&self) -> Vec<Feature> {
        let Some(auth) = &self.auth else { return Vec::new() };
        let feature = |provision: &Provision| match provision {
            Provision::State => Feature::AuthState,
            Provision::Client => Feature::AuthClient,
            Provision::MetadataUrl => Feature::AuthMetadataUrl,
            Provision::ClientCredentials => Feature::AuthClientCredentials,
            Provision::PrivateKey => Feature::AuthPrivateKey,
            Provision::Enterprise => Feature::AuthEnterprise,
            Provision::Workload => Feature::AuthWorkload,
            Provision::Dpop => Feature::AuthDpop,
        };
        auth.client.iter().map(feature).chain([Feature::Auth]).collect()
    }

    /// A launched client makes one call, and has only what a scenario of the official suite gives it.
    pub(super) fn auth_needs_adapter(&self) -> bool {
        let Some(auth) = &self.auth else { return false };
        let is_given = auth.client.iter().any(|provision| *provision != Provision::State);
        self.reaches().map(|reach| reach.calls).sum::<usize>() > 1 || is_given
    }

    /// The scenario in which a launched client is started, with the credentials that the case gives it.
    pub fn scenario(&self, origins: Option<&Origins>) -> Option<Official> {
        let (Some(auth), Some(origins)) = (&self.auth, origins) else { return self.official.clone() };
        let plain = Official { scenario: PLAIN_SCENARIO.to_owned(), context: serde_json::Map::new() };
        let mut official = self.official.clone().unwrap_or(plain);
        official.context.extend(oauth::Service::new(auth.clone(), origins.clone(), None).for_launch());
        Some(official)
    }

    pub fn reaches(&self) -> impl Iterator<Item = Reach> {
        self.steps.iter().filter_map(|step| match step.verb {
            Verb::Reach(reach) => Some(reach),
            _ => None,
        })
    }

    pub(super) fn check_auth(&self) -> Result<(), String> {
        match &self.auth {
            None if self.reaches().next().is_some() => Err("`reach` needs the case to have `auth`".to_owned()),
            Some(_) if self.transports != [Transport::Http] => Err("`auth` needs `transports: [http]`".to_owned()),
            Some(_) if self.other.is_some() => Err("`auth` is for one client, so it cannot go with `other`".to_owned()),
            _ => Ok(()),
        }
    }
}
