//! What became of the steps of a case. These are facts: `judge::steps` says what they mean for the verdict.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Seq, adapter::Outcome};
use crate::text::shorten;

/// The path of a URL that a case may show to the client, and that the client must not fetch.
pub const BAIT_PATH: &str = "/bait";

/// How one step ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StepResult {
    pub outcome: StepOutcome,
    /// The rule that the case gives the step.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The case lets a client give up here.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// The entry that met the step, or that shows the miss.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<Seq>,
    /// The part of that entry that the step looked at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen: Option<Value>,
    /// The later steps are played although this one was missed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub goes_on: bool,
    /// Client and server had not agreed on a revision when the step was missed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disagreement: Option<Disagreement>,
    /// It is no step of the case, but part of the check that ends every case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closing: Option<Closing>,
    /// It is a `connect` that ends only when the client has also listed the server's tools.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lists_tools: bool,
}

/// The circumstances of a closing check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Closing {
    /// The client is known to get through this check in a plain conversation.
    pub has_control: bool,
    /// The server has given the client cause to end the connection.
    pub may_disconnect: bool,
    /// The application makes a call for it. Otherwise the client has to show that it read the server's last message.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_call: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepOutcome {
    Met,
    /// A command ended in the way that the case says it should.
    Returned {
        command: String,
        ok: bool,
    },
    Missed(Miss),
}

/// How a step was missed. `command` is the name of an application's command, or the method of its request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Miss {
    /// Nothing came that fits the pattern.
    NeverCame {
        pattern: Value,
        wait: WaitEnd,
    },
    /// The client's attempt to log in and call ended before the goal of a `reach`.
    NotReached {
        goal: Goal,
        wait: WaitEnd,
    },
    /// The open call has the pattern's method, but does not fit the rest of it.
    CallDidNotFit {
        pattern: Value,
    },
    /// Something came that the case forbids.
    Forbidden,
    /// The server had no way to send its message.
    CannotSend {
        obstacle: Obstacle,
        wait: WaitEnd,
    },
    Unanswered {
        requests: Vec<OpenRequest>,
        wait: WaitEnd,
        /// A call of the client's was open.
        inside_call: bool,
        /// The requests are ones that a person or a model answers.
        interactive: bool,
    },
    AnswerDidNotFit {
        method: String,
        pattern: Value,
        inside_call: bool,
        interactive: bool,
    },
    /// No retry followed `input_required`. `undeclared`: the server had asked for something that the call did not declare.
    NotRetried {
        wait: WaitEnd,
        undeclared: bool,
    },
    /// The call that followed `input_required` carried nothing back.
    CalledAfresh,
    /// A request that the application made did not reach the server. `may_fail`: it had a time limit or was cancelled.
    NeverArrived {
        command: String,
        wait: WaitEnd,
        may_fail: bool,
    },
    /// A client that takes no commands made no call. `has_control`: it makes one in a plain conversation.
    NoCall {
        wait: WaitEnd,
        has_control: bool,
    },
    /// `awaited`: an `await` step waited for it, and not the `do` itself.
    NeverReturned {
        command: String,
        awaited: bool,
    },
    /// The client came to the goal of a `reach`, and then neither succeeded nor failed.
    AttemptNeverEnded {
        is_commanded: bool,
    },
    Failed {
        command: String,
    },
    /// A call succeeded, but without the text that the server had put into its result.
    LacksText {
        command: String,
        text: String,
    },
    ReturnDidNotFit {
        command: String,
        pattern: Value,
    },
    /// A client that takes no commands did nothing that shows that it had read the server's last message.
    NoSignOfReading,
    /// A launched client that exits with 0 in the control did not in this scenario of the official suite.
    FailedInScenario {
        how: String,
    },
    /// A client that takes no commands left while the server still held its request.
    AbandonedCall,
    /// The adapter answered `unsupported`.
    Unsupported {
        command: String,
    },
    /// The adapter reported a fault of its own.
    AdapterFailed {
        command: String,
    },
    /// The adapter did not reply to the `close` that follows the steps.
    NeverClosed,
    /// A `forbid` refers to a member that the client did not send.
    Unresolved {
        reference: String,
    },
    /// The case has a `reply` where no call is open.
    NothingToReplyTo,
    /// Format 1 has only a sentence.
    Described {
        text: String,
    },
}

/// How far the client must come. Short of `result`, it may then succeed or fail, so long as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

/// Why waiting ended without what was waited for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WaitEnd {
    TimedOut,
    /// The client exited or disconnected.
    ClientLeft,
    /// The application's command returned, with this error if it failed.
    Returned {
        error: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// The revision lets a server ask only inside a call, and the client makes none.
    NoCall,
    NotInitialized,
    NoGetStream,
    Disconnected,
}

/// A request of the server's that has no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenRequest {
    pub session: usize,
    pub id: Value,
}

/// Where the client stopped, short of speaking the server's revision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Disagreement {
    /// It sent `initialize` to a server without a handshake.
    OpenedWithInitialize,
    /// It sent a modern request to a server with a handshake.
    OpenedModern,
    OpenedWithOtherVersion,
    /// The server answered `initialize` with another revision than was offered, and nothing followed.
    TurnedDown,
}

/// Why a case was not played, or not to its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Skip {
    /// The adapter's `hello` leaves out the run's transport, its revision, or a feature that the case needs.
    TransportNotListed,
    RevisionNotListed,
    FeatureNotListed {
        feature: String,
    },
    OptionNotListed {
        option: String,
    },
    /// The case needs two clients, and the adapter serves one at a time.
    OneClientAtATime,
    /// The case gives one client several servers, and an adapter's client has one.
    OneServerForEachClient,
    /// The case gives one client several servers, and the program can be told of only one.
    OnlyOneServerNamed,
    /// This system cannot have a directory with the name of one of the case's roots.
    IllegalDirectoryName,
    /// The client does not declare this capability, such as `roots.listChanged`.
    NotDeclared {
        capability: String,
    },
    /// The client declares a capability that the case needs it to lack.
    Declared {
        capability: String,
    },
    CapabilitiesDoNotFit {
        pattern: Value,
    },
    /// The control was not applicable on this revision and transport, or format 1 said that the run was not.
    NotApplicable {
        reason: String,
    },
    /// A launched client showed no support for authorization, or for the `extension` of it that the case is about.
    AuthUnused {
        extension: bool,
    },
    /// A client that sets itself up made no request of the extension with this id.
    ExtensionUnused {
        id: String,
    },
    /// The case is about dynamic registration, which the client did not use in the control.
    CannotRegister,
    /// A client that sets itself up read the authorization server's metadata, and took none of the ways to a client id.
    NoClientId,
    /// A launched client exited without a request, as one written for the official suite does in a scenario that it lacks.
    UnknownScenario {
        scenario: String,
    },
    /// A probe that the case builds on went wrong. `needs_call`: the client makes no request at all.
    AfterProbe {
        probe: String,
        needs_call: bool,
    },
    NeedsAdapter,
    /// The case needs something that only a host's user does.
    NeedsHost,
    /// A host's model and user cannot set the case up, or see its result.
    BeyondHosts,
    /// The host's recipe does not have this key.
    RecipeLacks {
        key: String,
    },
    /// The case needs a second login, and the host leaves that to a command of its user's.
    UserLogsIn,
    /// The host may reach only known ports, and its login's callback has another.
    CallbackOutOfReach,
    /// The case names a prompt or a resource, which a gateway that renames tools may have renamed too.
    GatewayRenames,
    /// The gateway's names for tools are not the servers' own behind a prefix.
    GatewayNamesUnknown,
    NeedsCall,
    /// The case is about the application behind a proxy, or about how a client is set up.
    NotAboutProxies,
    /// The case needs the connection to the server to end with the application's.
    ProxyListens,
    /// The case needs a proxy that serves HTTP.
    NoListeningProxy,
    /// The case needs a session between requests, and the proxy has none then.
    SessionForEachRequest,
    /// The case cannot share a connection with others.
    NeedsOwnConnection,
    NoGetStream,
    /// Nobody has called this tool, or called it often enough. `interactive`: with that argument set.
    ToolNotCalled {
        tool: String,
        interactive: bool,
    },
    /// The roots have not changed between two calls of this tool.
    RootsUnchanged {
        tool: String,
    },
    /// The adapter's process was lost, and the command ended before the run could be repeated.
    AdapterLost,
    /// The transcript has no end.
    CutShort,
}

impl Miss {
    pub fn has_timed_out(&self) -> bool {
        match self {
            Miss::NeverCame { wait, .. }
            | Miss::NotReached { wait, .. }
            | Miss::CannotSend { wait, .. }
            | Miss::Unanswered { wait, .. }
            | Miss::NotRetried { wait, .. }
            | Miss::NeverArrived { wait, .. }
            | Miss::NoCall { wait, .. } => *wait == WaitEnd::TimedOut,
            Miss::NeverReturned { .. } | Miss::AttemptNeverEnded { .. } | Miss::NeverClosed => true,
            _ => false,
        }
    }

    /// Whether the client declined to go on, which an `optional` step allows. Hanging or answering wrongly is not that.
    pub fn is_giving_up(&self) -> bool {
        matches!(
            self,
            Miss::NeverCame { .. }
                | Miss::NotReached { .. }
                | Miss::CallDidNotFit { .. }
                | Miss::NotRetried { .. }
                | Miss::NeverArrived { .. }
                | Miss::Failed { .. }
                | Miss::LacksText { .. }
                | Miss::ReturnDidNotFit { .. }
                | Miss::Described { .. }
        )
    }
}

impl WaitEnd {
    pub fn returned(outcome: &Outcome) -> WaitEnd {
        WaitEnd::Returned { error: outcome.failure().map(|failure| shorten(&failure.message, 300).into_owned()) }
    }
}

impl StepResult {
    pub fn new(outcome: StepOutcome) -> StepResult {
        StepResult {
            outcome,
            rule: None,
            optional: false,
            about: None,
            seen: None,
            goes_on: false,
            disagreement: None,
            closing: None,
            lists_tools: false,
        }
    }

    pub fn missed(miss: Miss) -> StepResult {
        StepResult::new(StepOutcome::Missed(miss))
    }

    /// The same, about entry `seq`, of which it looked at `seen`.
    pub fn showing(self, seq: Seq, seen: Value) -> StepResult {
        StepResult { about: Some(seq), seen: Some(seen), ..self }
    }

    pub fn miss(&self) -> Option<&Miss> {
        match &self.outcome {
            StepOutcome::Missed(miss) => Some(miss),
            StepOutcome::Met | StepOutcome::Returned { .. } => None,
        }
    }

    pub fn ends_the_steps(&self) -> bool {
        self.miss().is_some() && !self.goes_on
    }
}

impl From<StepResult> for super::Event {
    fn from(result: StepResult) -> super::Event {
        super::Event::Step(Box::new(result))
    }
}
