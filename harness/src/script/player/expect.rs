//! The steps that watch the client: `expect` and `forbid`.

use serde_json::Value;

use super::{Done, Errand, Player, Progress, application::failure};
use crate::{
    case::{Step, Verb, pattern},
    protocol::{Message, json::brief},
    script::{BAIT_PATH, server::Heard, stage::Stage},
    transcript::{Event, Expectation},
};

impl Player {
    pub(super) fn expect(&mut self, pattern: &Value, until: Option<&str>, step: &Step, stage: &mut Stage) -> Progress {
        let (client, pattern) = (step.client(), self.resolve(pattern, stage));
        let is_own = |heard: &Heard| heard.held.is_some() && heard.held == self.held_call(client);
        let inbox = &stage.servers[client].inbox;
        if let Some(index) = inbox.iter().position(|heard| pattern::matches(&pattern, Some(&heard.view))) {
            let (seq, held, seen) = (inbox[index].seq, inbox[index].held, shown(&pattern, &inbox[index].view));
            // The open call stays, so that several steps can each look at one part of it.
            if !is_own(&inbox[index]) {
                let message = stage.servers[client].inbox.remove(index).view;
                held.and_then(|key| stage.servers[client].find(key)).into_iter().for_each(|held| held.claimed = true);
                self.errands.push(Errand { client, name: step.name.clone(), message, held, ..Errand::default() });
            } else if step.name.is_some() {
                let message = inbox[index].view.clone();
                self.errands.push(Errand { client, name: step.name.clone(), message, held, ..Errand::default() });
            }
            let met = Expectation { missed: None, rule: step.rule.clone(), about: Some(seq), seen: Some(seen) };
            stage.out.event(client, Event::Expectation(met));
            return Done;
        }
        if let Some(call) = inbox.iter().find(|heard| is_own(heard) && heard.view.method() == pattern.method()) {
            let what = format!("in its {}, {}", pattern.method(), pattern::departure(&pattern, &call.view));
            let seen = Some((call.seq, shown(&pattern, &call.view)));
            if step.rule.is_none() || step.name.is_some() {
                return self.miss(step, what, seen, stage);
            }
            self.record_miss(step, what, seen, stage);
            return Done;
        }
        let how = match until.and_then(|name| self.returned(self.named(name), stage)) {
            Some((_, outcome)) => failure(&outcome).map_or("before the client's call returned".to_owned(), |cause| {
                format!("before the client gave up: {cause}")
            }),
            None if self.time_up || stage.exit.is_some() => {
                self.gave_up(client, stage);
                self.why_not().to_owned()
            }
            None => return self.patience_for(step, stage),
        };
        self.miss(step, format!("{} did not come {how}", describe(&pattern)), None, stage)
    }

    /// Goes on after the steps are over, until the connection has drained.
    pub fn check_forbidden(&mut self, stage: &mut Stage) {
        let since = std::mem::replace(&mut self.checked, stage.out.seq);
        for (client, pattern, rule) in std::mem::take(&mut self.forbidden) {
            let mut new = stage.servers[client].inbox.iter().filter(|heard| heard.seq > since);
            match new.find(|heard| pattern::matches(&pattern, Some(&heard.view))) {
                None => self.forbidden.push((client, pattern, rule)),
                Some(heard) => {
                    let seen = shown(&pattern, &heard.view);
                    let step = Step { rule: Some(rule), other: client > 0, ..Step::new(Verb::Forbid(pattern)) };
                    self.record_miss(
                        &step,
                        format!("the client sent {}", describe(&seen)),
                        Some((heard.seq, seen)),
                        stage,
                    );
                }
            }
        }
    }
}

/// The message, with only those facts about its HTTP request that the pattern names.
fn shown(pattern: &Value, view: &Value) -> Value {
    let mut shown = view.clone();
    let Some(members) = shown.as_object_mut() else { return shown };
    match (members.shift_remove("http"), pattern.get("http")) {
        (Some(http), Some(wanted)) => drop(members.insert("http".to_owned(), pattern::project(wanted, &http))),
        (Some(http), None) if members.is_empty() => {
            drop(members.insert("http".to_owned(), serde_json::json!({"method": http["method"]})))
        }
        _ => {}
    }
    shown
}

fn describe(pattern: &Value) -> String {
    let http = &pattern["http"];
    match (pattern["method"].as_str(), http["method"].as_str(), pattern["event"].as_str()) {
        (Some(method), ..) => method.to_owned(),
        (_, Some(method), _) if http["headers"].get("last-event-id").is_some() => {
            format!("a {method} with Last-Event-ID")
        }
        (_, Some(method), _) => format!("a {method}"),
        _ if http["path"] == BAIT_PATH => "a request to the URL that it was shown".to_owned(),
        (.., Some("signalled" | "closed")) if pattern["stdin"] == "open" => {
            "the server a signal without first closing its stdin".to_owned()
        }
        (.., Some("signalled")) => "a signal to the server".to_owned(),
        (.., Some("input-closed")) => "the end of the server's stdin".to_owned(),
        (.., Some("closed")) if pattern.get("stdin").is_some() => "the end of the server process".to_owned(),
        (.., Some("closed")) => "the closing of the connection".to_owned(),
        _ => pattern["$either"].as_array().map_or_else(
            || format!("something like {}", brief(pattern)),
            |options| options.iter().map(describe).collect::<Vec<_>>().join(" or "),
        ),
    }
}
