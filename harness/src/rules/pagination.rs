//! Lists that come in pages.
//!
//! A library may give its application all pages, or one page with its cursor. It may not stop early and hide that.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::prelude::*;
use crate::transcript::adapter::Command;

const GUIDELINES: &str = "server/utilities/pagination#implementation-guidelines";

/// Cursors that are remembered for each list. Once a session has had more, an unknown one proves nothing.
const MOST_CURSORS: usize = 256;

pub fn area() -> Area {
    let rules = [
        should("pagination/paged-and-unpaged", ALL, GUIDELINES)
            .says("The client gives the application every page of a list, or one page together with its `nextCursor`.")
            .check(OnReturn(|returned, context| read_to_end(returned, context, Stop::Ordinary)))
            .check(OnEnd(asks_for_the_rest))
            .check(ByStep),
        should("prompts/follows-pages", ALL, "server/prompts#implementation-considerations")
            .says(
                "The client gives the application every page of `prompts/list`, or one page together with its \
                 `nextCursor`.",
            )
            .check(OnReturn(|returned, context| read_to_end(returned, context, Stop::InPrompts)))
            .check(ByStep),
        must("pagination/no-fixed-page-size", ALL, "server/utilities/pagination#pagination-model")
            .says("The client follows `nextCursor` even after a page that is empty, or shorter than the one before.")
            .check(OnReturn(|returned, context| read_to_end(returned, context, Stop::ShortPage)))
            .check(ByStep),
        must("pagination/empty-cursor-continues", MODERN, GUIDELINES)
            .says("The client follows a `nextCursor` that is the empty string, like any other.")
            .check(OnReturn(|returned, context| read_to_end(returned, context, Stop::EmptyCursor))),
        must("pagination/cursor-opaque", ALL, GUIDELINES)
            .says("The client sends a `cursor` exactly as it got it in `nextCursor`.")
            .check(OnRequest(cursor_is_unchanged)),
        must("pagination/cursor-not-persisted", LEGACY, GUIDELINES)
            .says("The client does not send a `cursor` that it got in another session.")
            .check(OnRequest(cursor_is_of_this_session)),
        should("pagination/no-cursor-is-end", ALL, GUIDELINES)
            .says("The client stops asking for pages when a result has no `nextCursor`.")
            .check(OnRequest(stops_at_last_page))
            .check(OnReturn(returned_at_last_page)),
    ];
    Area::new(rules.map(|rule| rule.since(2))).state::<Lists>(Scope::Session)
}

/// What is known of each list, by the method that asks for it.
#[derive(Default)]
struct Lists(BTreeMap<&'static str, List>);

#[derive(Default)]
struct List {
    /// The cursors that the server has issued or the application has given, oldest first.
    cursors: VecDeque<Value>,
    has_forgotten_cursors: bool,
    /// The latest page that has a cursor.
    latest_page: Option<Page>,
    /// The server has sent a page without a cursor.
    has_ended: bool,
    /// For each cursor: how often the client sent it, minus how often it was given, since the application last asked.
    surplus: BTreeMap<String, i64>,
    /// The names of the items on the pages that came since the application last asked.
    names: BTreeSet<String>,
    /// The last page has come since the application last asked.
    has_just_ended: bool,
    /// How many of the application's listings have not returned.
    open_listings: usize,
    /// The application last asked while another listing was open, so the pages of the two cannot be told apart.
    is_shared: bool,
}

struct Page {
    next_cursor: Value,
    items: usize,
    /// It is empty, or has fewer items than the page before it.
    is_short: bool,
    /// Its cursor has come before in this listing, so following it would never end.
    is_circular: bool,
}

/// What was particular about the page at which a client stopped. Each has a rule of its own.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Ordinary,
    InPrompts,
    ShortPage,
    EmptyCursor,
}

impl Lists {
    fn of(&mut self, method: &str) -> Option<&mut List> {
        let (method, _) = LISTS.iter().find(|(known, _)| *known == method)?;
        Some(self.0.entry(method).or_default())
    }
}

impl State for Lists {
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, _: &mut Remarks) {
        match fact {
            Fact::Event(Event::Command { command: Command::Request(request), .. }) => {
                if let Some(list) = self.of(&request.method) {
                    list.begin(&request.params["cursor"]);
                }
            }
            Fact::Return(Returned { command: Command::Request(request), .. }) => {
                if let Some(list) = self.of(&request.method) {
                    list.open_listings = list.open_listings.saturating_sub(1);
                }
            }
            Fact::Request(request) if view.record.shows_application => {
                if let Some(list) = self.of(request.method()) {
                    list.count(&request.params()["cursor"], 1);
                }
            }
            Fact::ServerResponse(exchange) => {
                let method = exchange.request.method();
                if let Some(list) = self.of(method)
                    && let Some(result) = exchange.response.get("result")
                {
                    list.add_page(&result["nextCursor"], items(method, result), view.record.shows_application);
                }
            }
            _ => {}
        }
    }
}

impl List {
    /// The application asks for the list, perhaps from a cursor on.
    fn begin(&mut self, cursor: &Value) {
        self.surplus.clear();
        self.names.clear();
        self.has_just_ended = false;
        self.is_shared = self.open_listings > 0;
        self.open_listings += 1;
        self.remember(cursor);
        self.count(cursor, -1);
    }

    fn remember(&mut self, cursor: &Value) {
        if cursor.is_null() || self.cursors.contains(cursor) {
            return;
        }
        if self.cursors.len() == MOST_CURSORS {
            self.cursors.pop_front();
            self.has_forgotten_cursors = true;
        }
        self.cursors.push_back(cursor.clone());
    }

    fn count(&mut self, cursor: &Value, change: i64) {
        if let Some(cursor) = cursor.as_str() {
            *self.surplus.entry(cursor.to_owned()).or_default() += change;
        }
    }

    fn add_page(&mut self, next_cursor: &Value, items: &[Value], shows_application: bool) {
        let is_circular = next_cursor.as_str().is_some_and(|cursor| self.surplus.contains_key(cursor));
        if shows_application {
            self.names.extend(items.iter().filter_map(name_of).map(String::from));
            self.count(next_cursor, -1);
        }
        if next_cursor.is_null() {
            self.has_ended = true;
            self.has_just_ended = true;
            return;
        }
        self.remember(next_cursor);
        let usual = self.latest_page.as_ref().map_or(1, |page| page.items.max(1));
        self.latest_page = Some(Page {
            next_cursor: next_cursor.clone(),
            items: items.len(),
            is_short: items.len() < usual,
            is_circular,
        });
    }
}

/// The items in a result for `method`.
fn items<'a>(method: &str, result: &'a Value) -> &'a [Value] {
    let member = list_member(method).unwrap_or_default();
    result[member].as_array().map_or(&[], Vec::as_slice)
}

/// A skill's entry has only a URI.
fn name_of(item: &Value) -> Option<&str> {
    item["name"].as_str().or(item["uri"].as_str())
}

fn list_for<'a>(method: &str, context: &Context<'a>) -> Option<&'a List> {
    context.state::<Lists>().0.get(method)
}

fn stop_at(page: &Page, method: &str, revision: Revision) -> Stop {
    if page.next_cursor == "" && MODERN.contains(revision) {
        Stop::EmptyCursor
    } else if page.is_short {
        Stop::ShortPage
    } else if method == "prompts/list" {
        Stop::InPrompts
    } else {
        Stop::Ordinary
    }
}

/// Checks that the application got the whole list, if the latest page with a cursor is of the kind `stop`.
fn read_to_end(returned: &Returned, context: &Context, stop: Stop) -> RuleOutcome {
    let (Command::Request(request), Some(result)) = (&returned.command, returned.result()) else { return NotTriggered };
    let method = request.method.as_str();
    let Some(list) = list_for(method, context) else { return NotTriggered };
    let Some(page) = &list.latest_page else { return NotTriggered };
    if stop_at(page, method, context.revision) != stop || page.is_circular && !list.has_ended {
        return NotTriggered;
    }
    if result["nextCursor"].is_string() {
        return Kept;
    }
    if !list.has_ended {
        let cursor = brief(&page.next_cursor);
        return Broken(breach(format!(
            "{method} returned without the page after the cursor {cursor}, and hid that cursor"
        )));
    }
    if request.params.get("cursor").is_some() || list.is_shared {
        return NotTriggered;
    }
    let given: BTreeSet<_> = items(method, result).iter().filter_map(name_of).collect();
    match list.names.iter().find(|name| !given.contains(name.as_str())) {
        Some(lost) => Broken(breach(format!("{method} read every page, but returned without {lost:?}"))),
        None => Kept,
    }
}

/// Without an adapter, the application may have asked for only one page, so this is only a note.
fn asks_for_the_rest(context: &Context) -> RuleOutcome {
    if context.record.shows_application || context.record.may_be_partial {
        return NotTriggered;
    }
    let mut outcome = NotTriggered;
    for (method, list) in &context.state::<Lists>().0 {
        let Some(page) = &list.latest_page else { continue };
        if !list.has_ended {
            let cursor = brief(&page.next_cursor);
            return Broken(
                breach(format!("it never asked for the rest of {method}, after the cursor {cursor}")).note(),
            );
        }
        outcome = Kept;
    }
    outcome
}

fn cursor_is_unchanged(request: &Value, context: &Context) -> RuleOutcome {
    let Some(list) = list_for(request.method(), context) else { return NotTriggered };
    let cursor = &request.params()["cursor"];
    let Some(latest) = list.cursors.back() else { return NotTriggered };
    if !cursor.is_string() {
        return NotTriggered;
    }
    if list.cursors.contains(cursor) {
        return Kept;
    }
    // Without sessions, a cursor may rightly come from a connection that the record does not have.
    let knows_every_cursor =
        if context.revision.has_handshake() { context.sees_everything() } else { context.record.is_one_run };
    if list.has_forgotten_cursors || !knows_every_cursor {
        return NotTriggered;
    }
    Broken(
        breach(format!("it sent the cursor {}, but was given {}", brief(cursor), brief(latest))).at("/params/cursor"),
    )
}

fn cursor_is_of_this_session(request: &Value, context: &Context) -> RuleOutcome {
    let has_none = list_for(request.method(), context).is_none_or(|list| list.cursors.is_empty());
    if list_member(request.method()).is_none() || !has_none || !context.sees_everything() {
        return NotTriggered;
    }
    match request.params()["cursor"].as_str() {
        Some(cursor) => Broken(
            breach(format!("it sent the cursor {cursor:?}, but this session has issued none")).at("/params/cursor"),
        ),
        // Only a client that has had an earlier session has a cursor to keep.
        None => kept_if(context.connection.number > 0),
    }
}

fn stops_at_last_page(request: &Value, context: &Context) -> RuleOutcome {
    let Some(list) = list_for(request.method(), context) else { return NotTriggered };
    let Some(cursor) = request.params()["cursor"].as_str() else { return NotTriggered };
    if !list.has_just_ended || list.is_shared || list.surplus.get(cursor).is_none_or(|surplus| *surplus < 0) {
        return NotTriggered;
    }
    Broken(breach(format!("it had the last page, and asked again with the cursor {cursor:?}")).at("/params/cursor"))
}

fn returned_at_last_page(returned: &Returned, context: &Context) -> RuleOutcome {
    let Command::Request(request) = &returned.command else { return NotTriggered };
    let Some(list) = list_for(&request.method, context) else { return NotTriggered };
    kept_if(returned.result().is_some() && list.has_just_ended && list.latest_page.is_some())
}
