//! The client's answers: pairing them with the server's requests, and judging what they hold.

use std::rc::Rc;

use serde_json::Value;

use super::{Check, Origin, Turn, breach, hear, panel};
use crate::{
    protocol::{
        Message, Side,
        id::{Id, resembles},
        json::brief,
        message::ROOTS,
        schema::Subject,
        uri::RootUri,
    },
    rules::facts::*,
    transcript::Mode,
};

impl Turn<'_> {
    pub(super) fn response(&mut self, said: &Rc<Said>, sound: bool, batched: bool) {
        let complete = self.context().sees_everything();
        let session = &mut *self.session;
        let id = said.get("id").filter(|id| !id.is_null());
        let open = |fits: &dyn Fn(&Asked) -> bool| {
            session.asked.iter().find(|(_, asked)| fits(asked)).map(|(id, _)| id.clone())
        };
        let answered = id.is_some_and(|id| session.answered.contains(&Id::of(id)));
        let key = match id {
            Some(id) if session.asked.contains_key(&Id::of(id)) => Some(Id::of(id)),
            Some(_) if answered => None,
            Some(id) => open(&|asked| resembles(id, &asked.said["id"])),
            None => open(&|_| session.asked.len() == 1 && session.notified.is_none()),
        };
        let pairing = match (key, id) {
            (Some(key), _) => return self.pair(key, said, sound, batched),
            (_, Some(id)) if session.doubled.contains(&Id::of(id)) => return,
            (_, Some(_)) if answered => Pairing::Repeats,
            // Base JSON-RPC answers what it cannot read in just this way.
            (_, None)
                if matches!(said["error"]["code"].as_i64(), Some(-32700 | -32600)) && session.notified.is_none() =>
            {
                return;
            }
            (_, None) if session.notified.is_some() => Pairing::Acknowledges(session.notified.take().expect("checked")),
            _ if !complete => return,
            _ if session.asked.is_empty() || session.strays.len() >= 16 => Pairing::Unsolicited,
            _ => return session.strays.push(said.clone()),
        };
        hear!(self, first OnResponse, Some(said), &pairing);
    }

    fn pair(&mut self, key: Id, said: &Rc<Said>, sound: bool, batched: bool) {
        let Some(asked) = self.session.asked.remove(&key) else { return };
        self.session.answered.insert(key);
        if let Some(token) = asked.said.meta().get("progressToken").map(Id::of) {
            self.session.progress.remove(&token);
            self.session.finished_tokens.insert(token);
        }
        // The specification sets no deadline, and a host may have been asking its user for consent.
        if asked.abandoned && matches!(self.begin.mode, Mode::Served | Mode::Tapped) {
            self.ledger.withdraw(asked.said.seq);
        }
        if asked.fair {
            let (id, is_error) = (said.get("id").cloned(), said.get("error").is_some());
            let pairing = Pairing::Answers { id, is_error, asked: asked.clone(), batched };
            hear!(self, first OnResponse, Some(said), &pairing);
        }
        if sound {
            let declaration = self.session.handshake.request.clone();
            self.answer(&Answer { asked, said: said.clone(), result_at: "/result".to_owned(), declaration });
        }
        self.settle_strays(false);
    }

    /// A stray response is unsolicited once no request is left that it could be meant for.
    pub(super) fn settle_strays(&mut self, ended: bool) {
        if ended || self.session.asked.is_empty() {
            while let Some(stray) = self.session.strays.pop() {
                match self.session.asked.iter().min_by_key(|(_, asked)| asked.said.seq).map(|(id, _)| id.clone()) {
                    Some(key) => self.pair(key, &stray, false, true),
                    None => drop(hear!(self, first OnResponse, Some(&stray), &Pairing::Unsolicited)),
                }
            }
        }
    }

    pub(super) fn unanswered(&mut self, id: &Id, why: &str, case_rule: Option<&str>) {
        if let Some(stray) = self.session.strays.pop() {
            return self.pair(id.clone(), &stray, false, true);
        }
        let garbled = self.session.garbled;
        let owed = |asked: &&mut Asked| asked.fair && !asked.abandoned && !garbled;
        let Some(asked) = self.session.asked.get_mut(id).filter(owed) else { return };
        asked.abandoned = true;
        let asked = asked.clone();
        let batched = if asked.batch.is_some() { ", sent in a batch," } else { "" };
        let breach = breach(format!("{} with id {}{batched} {why}", asked.said.method(), brief(&asked.said["id"])));
        let takes = |check: &Check| matches!(check, Check::Silence(takes) if takes(&asked));
        match (case_rule, self.panel().checks(panel::Hook::Silence).find(|(_, check)| takes(check))) {
            (Some(rule), _) => self.report_for_case(rule, breach, Some(&asked.said)),
            (None, Some((rule, _))) => self.report(rule, breach, Some(&asked.said), Origin::Case),
            (None, None) => {}
        }
    }

    pub(super) fn answer(&mut self, answer: &Answer) {
        let said = &answer.said;
        if answer.asked.fair {
            self.hear(panel::Hook::OnAnswer, false, Some(said), |check, context| match check {
                Check::OnAnswer(method, test) if method.is_empty() || *method == answer.method() => {
                    test(answer, context)
                }
                _ => None,
            });
        }
        let Some(result) = answer.result() else { return };
        if answer.asked.valid {
            let violations = self.schemas.check(self.revision, Subject::Result(Side::Client, answer.method()), result);
            self.violations(violations, answer.method(), said, Some(&answer.result_at));
        }
        self.meta(said, &answer.result_at);
        if let (ROOTS, Some(entries)) = (answer.method(), result["roots"].as_array()) {
            self.listing(answer, entries);
        }
    }

    fn listing(&mut self, answer: &Answer, entries: &[Value]) {
        let read = |(index, entry): (usize, &Value)| {
            entry["uri"].as_str().map(|text| Listed { index, text: text.to_owned(), uri: RootUri::parse(text) })
        };
        let roots: Vec<_> = entries.iter().enumerate().filter_map(read).collect();
        let listing =
            Listing { incomplete: roots.len() < entries.len(), roots, oldest_grant: answer.asked.oldest_grant };
        self.hear(panel::Hook::OnRoots, false, Some(&answer.said), |check, context| {
            let Check::OnRoots(test) = check else { return None };
            let breach = test(&listing, context)?;
            let pointer = answer.at(&format!("/roots{}", breach.pointer));
            Some(breach.at(pointer))
        });
        self.ledger.expose(self.client, self.seq, self.ms, &listing);
    }
}
