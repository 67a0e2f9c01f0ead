//! Follows which of the client's requests the server holds at each step of a case, without playing it.

use super::{Case, Disruption, Do, Step, Verb};
use crate::{
    protocol::{
        Message,
        extension::{POLL_EVENTS, STREAM_EVENTS},
        message::CALLS,
    },
    services::mcp::{Reply, answers},
    transcript::Peers,
};

pub struct Calls<'a> {
    case: &'a Case,
    /// The requests that the server holds, oldest first.
    held: Vec<Held<'a>>,
    /// Some step has had the client make a call.
    has_called: bool,
    /// A step answers a call after the client has cancelled it or has let it time out.
    pub answers_cancelled_call: bool,
}

struct Held<'a> {
    peers: Peers,
    /// The `as` of its step. The call that an `ask` or a `send` opens for itself has none.
    name: Option<&'a str>,
    /// A step had the application make it. Otherwise an `expect` saw it come.
    is_commanded: bool,
    has_time_limit: bool,
    is_given_up: bool,
    /// Its `do` may return although the server has not answered it.
    may_return: bool,
}

impl<'a> Calls<'a> {
    pub fn new(case: &'a Case) -> Calls<'a> {
        Calls { case, held: Vec::new(), has_called: false, answers_cancelled_call: false }
    }

    /// Goes through all the steps of a case that has been checked.
    pub fn after_all_steps(case: &'a Case) -> Calls<'a> {
        let mut calls = Calls::new(case);
        for step in &case.steps {
            let _ = calls.play(step);
        }
        calls
    }

    pub fn play(&mut self, step: &'a Step) -> Result<(), String> {
        match &step.verb {
            Verb::Do(Do::Call | Do::TryCall) => return self.call(step, false),
            Verb::Do(Do::Request(request))
                if answers::reads_content(&request.as_message(), self.case.server_setup(step.peers.server)) => {}
            Verb::Do(Do::Request(request)) if CALLS.contains(&request.method.as_str()) => {
                return self.call(step, request.timeout_ms.is_some());
            }
            Verb::Do(Do::Together(_)) => return self.call(step, false),
            Verb::Do(Do::Cancel(name)) => {
                self.held.iter_mut().filter(|held| held.name == Some(name)).for_each(|held| held.is_given_up = true);
            }
            Verb::Do(Do::SetRoots(_)) => self.held.retain(|held| held.name.is_some() || held.peers != step.peers),
            Verb::Do(Do::Restart) => self.held.retain(|held| held.peers.client != step.peers.client),
            Verb::Disrupt(Disruption::Restart) => self.held.retain(|held| held.peers.server != step.peers.server),
            Verb::Do(Do::Close) | Verb::Disrupt(_) => self.let_calls_return(),
            Verb::Ask(ask) => return self.speak(step, step.inside.is_some() || ask.alone && !self.has_round_trips()),
            Verb::Send(_) => return self.speak(step, step.inside.is_some()),
            Verb::Expect { pattern, .. } if step.name.is_some() && self.may_hold(step, pattern.method()) => {
                self.hold(step.peers, step.name.as_deref()).is_commanded = false;
            }
            Verb::Reply { reply, to } => return self.reply(step, reply, to.as_deref()),
            Verb::Await { name, .. } => return self.wait_for(name),
            Verb::Reach(_) => self.has_called = true,
            Verb::Do(_) | Verb::Expect { .. } | Verb::Forbid(_) | Verb::Offer(_) | Verb::Pause(_) => {}
        }
        Ok(())
    }

    fn hold(&mut self, peers: Peers, name: Option<&'a str>) -> &mut Held<'a> {
        let held =
            Held { peers, name, is_commanded: true, has_time_limit: false, is_given_up: false, may_return: false };
        self.held.push_mut(held)
    }

    fn has_round_trips(&self) -> bool {
        self.case.revisions.1.has_round_trips()
    }

    /// Whether the server may hold a request with this method. A pattern that names no plain method may mean any.
    fn may_hold(&self, step: &Step, method: &str) -> bool {
        let is_any = method.is_empty() || method.starts_with('$');
        is_any
            || CALLS.contains(&method)
            || [POLL_EVENTS, STREAM_EVENTS].contains(&method)
            || self.case.server_setup(step.peers.server).hold.iter().any(|held| held == method)
    }

    /// The position of the client's latest call that is still open.
    fn open_call(&self, peers: Peers) -> Option<usize> {
        self.held.iter().rposition(|held| held.peers == peers && held.is_commanded)
    }

    fn let_calls_return(&mut self) {
        self.held.iter_mut().for_each(|held| held.may_return = true);
    }

    /// A host makes one call at a time.
    fn check_room_for_call(&self, step: &Step) -> Result<(), String> {
        let setup = self.case.setup(step.peers.client).filter(|setup| !setup.proxy);
        let is_host = setup.is_some_and(|setup| setup.model || setup.servers.len() > 1);
        if is_host && self.held.iter().any(|held| held.peers.client == step.peers.client && held.is_commanded) {
            let cause = "another call is still open, and a host's model waits for each result";
            return Err(format!("{cause}; `reply` to that call first"));
        }
        Ok(())
    }

    fn call(&mut self, step: &'a Step, has_time_limit: bool) -> Result<(), String> {
        self.check_room_for_call(step)?;
        self.has_called = true;
        // A call without a name is answered at once.
        if let Some(name) = &step.name {
            self.hold(step.peers, Some(name)).has_time_limit = has_time_limit;
        }
        Ok(())
    }

    /// The server speaks inside a call, and opens one if need be, unless it `has_other_way`.
    fn speak(&mut self, step: &Step, has_other_way: bool) -> Result<(), String> {
        if !has_other_way && self.open_call(step.peers).is_none() {
            self.check_room_for_call(step)?;
            self.has_called = true;
            self.hold(step.peers, None);
        }
        if step.optional || self.case.breaks.is_some() {
            self.let_calls_return();
        }
        Ok(())
    }

    fn reply(&mut self, step: &Step, reply: &Reply, to: Option<&str>) -> Result<(), String> {
        let position = match to {
            Some(name) => self.held.iter().rposition(|held| held.name == Some(name)),
            None => self.open_call(step.peers),
        };
        match (position, to) {
            (Some(position), _) => {
                self.answers_cancelled_call |= self.held.remove(position).is_given_up;
                Ok(())
            }
            // The request has had that very answer already, so nothing is lost.
            (None, _) if *reply == Reply::default() && (self.has_called || to.is_some()) => Ok(()),
            (None, None) => Err("no call is open, so the reply would never be sent; open one with `do: call` and \
                                 `as: NAME`, which keeps it open"
                .to_owned()),
            (None, Some(name)) => Err(format!(
                "`{name}` is no request that the server still holds, so the reply would never be sent; the server holds \
                 calls, and the methods under `server.hold`"
            )),
        }
    }

    fn wait_for(&mut self, name: &str) -> Result<(), String> {
        // A retry of the call stands in for it.
        let may_be_retried = self.held.iter().any(|held| !held.is_commanded);
        let Some(held) = self.held.iter_mut().rfind(|held| held.name == Some(name)) else { return Ok(()) };
        held.is_given_up |= held.has_time_limit;
        // In a scenario of the official suite, a launched client plays no `await`.
        if held.is_given_up || held.may_return || may_be_retried || self.case.official.is_some() {
            return Ok(());
        }
        Err(format!(
            "`{name}` cannot return, since the server still holds its call; add `- reply: {{}}` before this step"
        ))
    }
}
