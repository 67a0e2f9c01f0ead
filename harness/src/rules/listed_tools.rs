//! The tools that a client's servers have listed, for the rules on what a host or a gateway passes on of them.

use std::{collections::BTreeMap, rc::Rc};

use super::prelude::*;
use crate::transcript::{LinkChange, ServerId};

#[derive(Default)]
pub struct ListedTools {
    /// The responses that make up each server's latest list.
    pub pages: BTreeMap<ServerId, Vec<Rc<Recorded>>>,
    /// A server has ended, so its tools may have been withdrawn.
    pub has_lost_server: bool,
}

impl State for ListedTools {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        // Logs and served connections show nothing of what is passed on.
        if !view.record.is_one_run {
            return;
        }
        match *fact {
            Fact::ServerResponse(exchange) if exchange.request.method() == "tools/list" => {
                let pages = self.pages.entry(view.connection.peers.server).or_default();
                if exchange.request.params()["cursor"].is_null() {
                    pages.clear();
                }
                pages.push(exchange.response.clone());
            }
            Fact::Event(
                Event::ServerRestarted {} | Event::Link { change: LinkChange::Dropped | LinkChange::Broken, .. },
            ) => {
                self.has_lost_server = true;
            }
            _ => {}
        }
    }
}

impl ListedTools {
    /// Each tool, with its server, its page and its place there.
    pub fn tools(&self) -> impl Iterator<Item = (ServerId, &Rc<Recorded>, String, &Value)> {
        let pages = self.pages.iter().flat_map(|(server, pages)| pages.iter().map(|page| (*server, page)));
        pages.flat_map(|(server, page)| {
            let tools = page["result"]["tools"].as_array().into_iter().flatten().enumerate();
            tools.map(move |(index, tool)| (server, page, format!("/result/tools/{index}"), tool))
        })
    }
}
