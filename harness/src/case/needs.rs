//! What a case needs of a client and its application. Each driver says which of these needs it can meet.
//!
//! Every key and verb is named here, with no `_` arm, so that a new one does not compile until its needs are stated.

use serde_json::{Value, json};

use super::{Case, ClientSetup, Detects, Disruption, Do, RootSpec, ServerEnvironment, Step, Verb};
use crate::{
    pattern,
    services::{mcp::ServerSetup, oauth::Moves},
    transcript::{
        adapter::{Elicitation, ElicitationMode, Feature, Request, Sampling},
        step::Skip,
    },
};

/// One thing without which a case cannot be played.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// Something that an adapter lists in its `hello`.
    Feature(Feature),
    /// An option of the library, which an adapter lists by this name.
    Option(String),
    /// More than one client in the same process.
    Clients(usize),
    /// One client has this many servers.
    Servers(usize),
    /// The application reaches the proxy over HTTP, so it can send headers and have another beside it.
    ListeningProxy,
    /// A host's user runs one of the server's prompts.
    ServersPrompt,
    /// The client ends, and starts again with the same store.
    Restart,
    /// The user logs in again while the client is connected.
    SecondLogin,
    /// A directory with this name, for a root.
    Directory(String),
    /// A root that is no valid `file:` URI.
    BadRoot,
    /// The case's own roots, callbacks, headers or limits, where those of the client's application will not do.
    ExactSetup,
    /// The application does this when it is told to.
    Command(CommandKind),
    /// The client makes this many calls. `at_once`: it calls or closes while a call is open.
    Calls { count: usize, at_once: bool },
    /// The application says whether a command succeeded.
    Status,
    /// The application says what a command returned.
    ExactResult,
    /// The steps leave a connection unfit for other cases.
    OwnConnection,
    /// The client has a session with the server while no request is open.
    LastingSession,
    /// The connection to the server ends when the application closes its own.
    SharedEnd,
}

/// What an application can be told to do, beyond connecting and making the plain call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CommandKind {
    /// A `tools/call` with the case's own tool and arguments.
    CallTool,
    /// Another method, or a request with a time limit, progress or a task.
    Request,
    ChangeRoots,
    Cancel,
    TakeNotification,
    Listen,
    FinishTasks,
    WatchCallbacks,
    /// A command of Skills, Events or Apps.
    UseExtension,
    Close,
}

impl Case {
    /// The first need that a driver cannot meet is the reason for the skip, so the order is fixed. Several servers come
    /// first, since the fewest drivers have them, and then features, by name.
    pub fn needs(&self) -> Vec<Need> {
        let Case {
            client,
            other,
            auth,
            steps,
            // What these need follows from the clients that use them, and from `can_share_a_connection`.
            server: _,
            servers: _,
            // These decide whether the case is played, and what its outcome means.
            revisions: _,
            transports: _,
            slow: _,
            probe: _,
            after: _,
            despite: _,
            declares: _,
            official: _,
            breaks: _,
            ends: _,
            id: _,
            format: _,
            title: _,
            since: _,
            day: _,
            imitation: _,
            narrower: _,
        } = self;
        let most_servers = client.servers.len().max(other.as_ref().map_or(0, |other| other.servers.len()));
        let mut needs = Vec::from_iter((most_servers > 1).then_some(Need::Servers(most_servers)));
        needs.extend(self.features().into_iter().map(Need::Feature));
        needs.extend(self.options().map(|name| Need::Option(name.clone())));
        if self.shares_proxy() || client.proxy && !client.headers.is_empty() {
            needs.push(Need::ListeningProxy);
        }
        if other.is_some() && !self.shares_proxy() {
            needs.push(Need::Clients(self.setups().count()));
        }
        needs.extend(self.roots().filter_map(need_of_root));
        if client.runs_prompt {
            needs.push(Need::ServersPrompt);
        }
        if self.outlives_its_login() {
            needs.push(Need::SecondLogin);
        }
        if !self.takes_any_setup() {
            needs.push(Need::ExactSetup);
        }
        needs.extend(steps.iter().filter_map(|step| need_of_verb(&step.verb)));
        needs.push(Need::Calls { count: self.count_calls(), at_once: self.overlaps_calls() });
        if auth.is_some() || !self.can_share_a_connection() {
            needs.push(Need::OwnConnection);
        }
        if self.acts_between_requests() {
            needs.push(Need::LastingSession);
        }
        if self.expects_the_end_after_close() {
            needs.push(Need::SharedEnd);
        }
        needs
    }

    /// Whether a host has to stay for more than one prompt.
    pub fn has_several_turns(&self) -> bool {
        self.actions().any(|action| matches!(action, Do::Cancel(_) | Do::NextPrompt))
    }

    /// Whether the name of a prompt or the URI of a resource passes between the server and the application.
    pub fn names_more_than_tools(&self) -> bool {
        let is_beyond_tools =
            |method: &str| ["prompts/", "resources/", "completion/"].iter().any(|it| method.starts_with(it));
        self.steps.iter().any(|step| match &step.verb {
            Verb::Do(Do::Request(request)) => is_beyond_tools(&request.method),
            Verb::Reply { reply, .. } => json!(reply.result).to_string().contains(r#""uri":"#),
            _ => false,
        })
    }

    /// Why a client that takes no commands cannot meet `need`, if it cannot.
    pub fn check_unaided(&self, need: &Need) -> Result<(), Skip> {
        match need {
            _ if self.is_met_unaided(need) => Ok(()),
            Need::Servers(_) => Err(Skip::OnlyOneServerNamed),
            _ => Err(Skip::NeedsAdapter),
        }
    }

    /// Whether a client that takes no commands meets `need`: one that connects, perhaps authorizes, and makes one call.
    fn is_met_unaided(&self, need: &Need) -> bool {
        match need {
            Need::Servers(_) | Need::ListeningProxy | Need::ServersPrompt | Need::Restart | Need::Option(_) => false,
            // In a scenario of the official suite, the client does all else that the case needs by itself.
            _ if self.official.is_some() => true,
            Need::Feature(feature) => !feature.needs_to_be_given(),
            Need::Calls { count, .. } => *count <= 1,
            Need::Directory(_) | Need::OwnConnection | Need::LastingSession | Need::SharedEnd => true,
            Need::SecondLogin => true,
            Need::Clients(_) | Need::BadRoot | Need::ExactSetup => false,
            Need::Command(_) | Need::Status | Need::ExactResult => false,
        }
    }

    fn outlives_its_login(&self) -> bool {
        let Some(auth) = &self.auth else { return false };
        let expires_by_step =
            self.steps.iter().any(|step| matches!(step.verb, Verb::Disrupt(Disruption::ExpireTokens)));
        let expires = expires_by_step || !auth.expires_after.is_empty();
        expires && auth.cannot_be_refreshed() || auth.moves == Some(Moves::AtCall)
    }

    fn features(&self) -> Vec<Feature> {
        let mut features = self.auth_features();
        features.extend(self.setups().flat_map(features_of_setup));
        features.extend(self.actions().flat_map(features_of_action));
        features.sort_by_key(|feature| feature.name());
        features.dedup();
        features
    }

    /// The names of the library's options that it sets or uses.
    pub(super) fn options(&self) -> impl Iterator<Item = &String> {
        let of_actions = self.actions().flat_map(|action| match action {
            Do::Request(request) => request.options.keys().collect(),
            Do::Use(call) => vec![&call.option],
            _ => Vec::new(),
        });
        self.setups().flat_map(|setup| setup.options.keys()).chain(of_actions)
    }

    /// Whether a client will do as its own application has set it up.
    fn takes_any_setup(&self) -> bool {
        let ClientSetup {
            servers: _,
            roots,
            list_changed: _,
            sampling,
            elicitation,
            detects,
            timeout_ms,
            headers,
            url_suffix,
            notifications: _,
            tasks,
            model: _,
            runs_prompt: _,
            proxy,
            same_proxy: _,
            errors: _,
            environment,
            extensions: _,
            options: _,
        } = &self.client;
        roots.as_deref().is_none_or(|roots| self.takes_any_root(roots))
            && sampling.as_ref().is_none_or(|sampling| *sampling == Sampling::default())
            && elicitation.as_ref().is_none_or(|elicitation| *elicitation == Elicitation::default())
            && detects.is_none()
            && timeout_ms.is_none()
            && tasks.is_none()
            && !proxy
            && *environment != Some(ServerEnvironment::Given)
            && headers.is_empty()
            && url_suffix.is_empty()
    }

    /// Whether `roots` is just a workspace: one root, with an ordinary name that no answer is checked for.
    fn takes_any_root(&self, roots: &[RootSpec]) -> bool {
        let [RootSpec::Named(name)] = roots else { return false };
        let is_ordinary = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        let mut patterns = self.ask_steps().filter_map(|ask| ask.answer.as_ref());
        is_ordinary && !patterns.any(|pattern| pattern.to_string().contains(&format!("{name}\"")))
    }

    fn count_calls(&self) -> usize {
        let calls_of = |action: &Do| match action {
            Do::Together(calls) => calls.len(),
            _ => usize::from(matches!(action, Do::Call | Do::TryCall | Do::Request(_))),
        };
        let commanded: usize = self.actions().map(calls_of).sum();
        let while_authorizing: usize = self.reaches().map(|reach| reach.calls).sum();
        commanded + while_authorizing
    }

    /// Whether it makes a call, or closes, while a call is open.
    pub(super) fn overlaps_calls(&self) -> bool {
        let mut is_open = false;
        for step in &self.steps {
            match &step.verb {
                Verb::Do(Do::Call | Do::TryCall | Do::Request(_) | Do::Together(_) | Do::Close) if is_open => {
                    return true;
                }
                Verb::Do(Do::Call | Do::Request(_)) => is_open = step.name.is_some(),
                Verb::Ask(ask) => is_open |= !ask.alone,
                Verb::Send(_) => is_open = true,
                Verb::Reply { .. } | Verb::Await { .. } => is_open = false,
                Verb::Do(_) | Verb::Expect { .. } | Verb::Forbid(_) | Verb::Offer(_) => {}
                Verb::Disrupt(_) | Verb::Pause(_) | Verb::Reach(_) => {}
            }
        }
        false
    }

    /// Whether it leaves a connection as it found it, for other cases to go on with.
    fn can_share_a_connection(&self) -> bool {
        let is_harmless = |step: &Step| match &step.verb {
            Verb::Ask(ask) => !ask.batch,
            Verb::Send(message) => !message.is_array(),
            Verb::Pause(_) | Verb::Do(Do::Connect) => true,
            Verb::Do(_) | Verb::Await { .. } | Verb::Expect { .. } | Verb::Reply { .. } => false,
            Verb::Forbid(_) | Verb::Offer(_) | Verb::Disrupt(_) | Verb::Reach(_) => false,
        };
        self.steps.iter().all(is_harmless)
            && self.servers.is_empty()
            && self.server == ServerSetup::default()
            && self.client.environment.is_none()
    }

    /// Whether the server asks outside any call, or the application does something that only a session can pass on.
    fn acts_between_requests(&self) -> bool {
        let needs_session = |action: &Do| matches!(action, Do::SetRoots(_) | Do::Listen(_));
        self.watches_get() || self.actions().any(needs_session) || self.expects_the_end_after_close()
    }

    fn expects_the_end_after_close(&self) -> bool {
        let mut after_close = self.steps.iter().skip_while(|step| !matches!(step.verb, Verb::Do(Do::Close)));
        after_close.any(|step| matches!(step.verb, Verb::Expect { .. }) && step.rule.is_some())
    }
}

impl Feature {
    /// Whether the harness has to hand the client something for it: a model, or credentials.
    fn needs_to_be_given(self) -> bool {
        use Feature::*;
        match self {
            Model | ModelPrompts | AuthClient | AuthMetadataUrl | AuthClientCredentials | AuthPrivateKey => true,
            AuthEnterprise | AuthWorkload | AuthDpop => true,
            Auth | AuthState | Roots | RootsChange | RootsBreak | Sampling | SamplingTools => false,
            Elicitation | ElicitationUrl | ElicitationDefaults | Cancel | Timeout | TimeoutConnect | Progress => false,
            VersionsAuto | TransportsAuto | Headers | Notifications | Subscriptions | SubscriptionsRouting => false,
            Tasks | TasksReceiver | Proxy | Restart | Errors | Callbacks | Environment => false,
            Skills | SkillsRead | Events | Apps => false,
        }
    }
}

fn features_of_setup(setup: &ClientSetup) -> Vec<Feature> {
    let ClientSetup {
        servers: _,
        roots,
        list_changed: _,
        sampling,
        elicitation,
        detects,
        timeout_ms,
        headers,
        url_suffix: _,
        notifications,
        tasks,
        model,
        runs_prompt: _,
        proxy,
        same_proxy: _,
        errors,
        environment,
        extensions,
        options: _,
    } = setup;
    let elicitation = elicitation.as_ref();
    let mut features = those_used([
        (Feature::Roots, roots.is_some()),
        (Feature::Sampling, sampling.is_some()),
        (Feature::SamplingTools, sampling.as_ref().is_some_and(|sampling| sampling.tools)),
        (Feature::Elicitation, elicitation.is_some()),
        (Feature::ElicitationUrl, elicitation.is_some_and(|setup| setup.modes.contains(&ElicitationMode::Url))),
        (Feature::ElicitationDefaults, elicitation.is_some_and(|setup| setup.defaults)),
        (Feature::VersionsAuto, *detects == Some(Detects::Version)),
        (Feature::TransportsAuto, *detects == Some(Detects::Transport)),
        (Feature::TimeoutConnect, timeout_ms.is_some()),
        (Feature::Headers, !headers.is_empty()),
        (Feature::Notifications, *notifications),
        (Feature::Tasks, tasks.is_some()),
        (Feature::TasksReceiver, tasks.is_some_and(|tasks| tasks.receiver)),
        (Feature::Model, *model),
        (Feature::Proxy, *proxy),
        (Feature::Errors, *errors),
        (Feature::Environment, *environment == Some(ServerEnvironment::Given)),
    ]);
    features.extend(extensions.iter().copied().map(Feature::of));
    features
}

fn features_of_action(action: &Do) -> Vec<Feature> {
    match action {
        Do::SetRoots(_) => vec![Feature::RootsChange],
        Do::BreakRoots => vec![Feature::RootsBreak],
        Do::Cancel(_) => vec![Feature::Cancel],
        Do::NextPrompt => vec![Feature::ModelPrompts],
        Do::Listen(_) => vec![Feature::Subscriptions],
        Do::NotificationOf { .. } => vec![Feature::SubscriptionsRouting],
        Do::FinishTasks => vec![Feature::TasksReceiver],
        Do::Request(request) => {
            those_used([(Feature::Timeout, request.timeout_ms.is_some()), (Feature::Progress, request.progress)])
        }
        Do::HoldCallbacks | Do::ReleaseCallbacks | Do::Callback(_) => vec![Feature::Callbacks],
        Do::Connect | Do::Call | Do::TryCall | Do::Together(_) => Vec::new(),
        Do::ReadSkill { .. } => vec![Feature::SkillsRead],
        Do::Subscribe(_) | Do::Event(_) | Do::SplitTools => Vec::new(),
        Do::Notification(_) | Do::Use(_) | Do::Restart | Do::Close => Vec::new(),
    }
}

fn those_used(uses: impl IntoIterator<Item = (Feature, bool)>) -> Vec<Feature> {
    uses.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature)).collect()
}

fn need_of_root(root: &RootSpec) -> Option<Need> {
    match root {
        RootSpec::Named(dir) | RootSpec::Directory { dir, .. } => Some(Need::Directory(dir.clone())),
        RootSpec::Bad { .. } => Some(Need::BadRoot),
        RootSpec::Many { .. } => None,
    }
}

fn need_of_verb(verb: &Verb) -> Option<Need> {
    match verb {
        Verb::Do(action) => need_of_action(action),
        Verb::Await { returns: Some(returns), .. } if inspects_result(returns) => Some(Need::ExactResult),
        Verb::Await { .. } => Some(Need::Status),
        Verb::Ask(_) | Verb::Send(_) | Verb::Expect { .. } | Verb::Reply { .. } | Verb::Forbid(_) => None,
        Verb::Offer(_) | Verb::Disrupt(_) | Verb::Pause(_) | Verb::Reach(_) => None,
    }
}

/// `None` for what every client does without being told.
fn need_of_action(action: &Do) -> Option<Need> {
    match action {
        Do::Connect | Do::Call | Do::NextPrompt => None,
        Do::Request(request) if *request == Request::default() => None,
        Do::Request(request) if request.is_plain_call() => Some(Need::Command(CommandKind::CallTool)),
        Do::TryCall | Do::Together(_) => Some(Need::Command(CommandKind::CallTool)),
        Do::Request(_) => Some(Need::Command(CommandKind::Request)),
        Do::SetRoots(_) | Do::BreakRoots => Some(Need::Command(CommandKind::ChangeRoots)),
        Do::Cancel(_) => Some(Need::Command(CommandKind::Cancel)),
        Do::Notification(_) | Do::NotificationOf { .. } => Some(Need::Command(CommandKind::TakeNotification)),
        Do::Listen(_) => Some(Need::Command(CommandKind::Listen)),
        Do::FinishTasks => Some(Need::Command(CommandKind::FinishTasks)),
        Do::HoldCallbacks | Do::ReleaseCallbacks | Do::Callback(_) => Some(Need::Command(CommandKind::WatchCallbacks)),
        Do::ReadSkill { .. } | Do::Subscribe(_) | Do::Event(_) | Do::SplitTools => {
            Some(Need::Command(CommandKind::UseExtension))
        }
        Do::Use(call) => Some(Need::Option(call.option.clone())),
        Do::Restart => Some(Need::Restart),
        Do::Close => Some(Need::Command(CommandKind::Close)),
    }
}

/// Whether a pattern for a command's reply says more than that it succeeded, or that it failed.
fn inspects_result(returns: &Value) -> bool {
    *returns != json!({"ok": pattern::PRESENT}) && *returns != json!({"error": pattern::PRESENT})
}
