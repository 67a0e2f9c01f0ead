//! The lists of tools, prompts, resources and templates: their items, their pages and their changes.

use serde_json::{Value, json};

use super::{calls::Wish, script::Script, tools::Tool, values::Drawn};
use crate::protocol::message::LISTS;

/// What the moves need to know of a list, by its place in `LISTS`.
struct Kind {
    /// Its key under `server`.
    key: &'static str,
    definition: &'static str,
    /// How many items the server has by itself.
    own_items: usize,
    /// The capability under which its changes are announced.
    capability: &'static str,
    announcement: &'static str,
    rule: &'static str,
    rule_after_change: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind {
        key: "tools",
        definition: "tools.Tool",
        own_items: 1,
        capability: "tools",
        announcement: "notifications/tools/list_changed",
        rule: "tools/accepts-legal-definitions",
        rule_after_change: "tools/list-is-current",
    },
    Kind {
        key: "prompts",
        definition: "prompts.Prompt",
        own_items: 2,
        capability: "prompts",
        announcement: "notifications/prompts/list_changed",
        rule: "jsonrpc/keeps-defined-members",
        rule_after_change: "prompts/list-is-current",
    },
    Kind { key: "resources", definition: "resources.Resource", own_items: 1, ..RESOURCES },
    RESOURCES,
];

const RESOURCES: Kind = Kind {
    key: "templates",
    definition: "resources.Template",
    own_items: 0,
    capability: "resources",
    announcement: "notifications/resources/list_changed",
    rule: "resources/accepts-legal-definitions",
    rule_after_change: "resources/list-is-current",
};

const SHORT_TTL_MS: u64 = 150;

/// How many items `many-items` adds.
const MANY: usize = 150;

#[derive(Clone)]
pub struct Item {
    drawn: Drawn,
    pub tool: Option<Tool>,
}

impl Script<'_> {
    pub fn cut_into_pages(&mut self) {
        if !self.choices.has("pages") {
            return;
        }
        let mut pages: Vec<Value> = Vec::new();
        for place in self.within("pages", |script| script.choices.places(4)) {
            let page = self.at(&format!("pages/{place}"), |script| {
                let next =
                    script.pooled_where("opaque-text", |cursor| pages.iter().all(|page| page["next"] != *cursor));
                json!({"items": script.pooled("page-sizes"), "next": next})
            });
            pages.push(page);
        }
        self.set_up(json!({"server": {"pages": pages}}));
    }

    /// The further items of a list, as they are now.
    pub fn items_of(&mut self, list: usize) -> Vec<Item> {
        if self.state.lists[list].is_none() {
            let items = self.at(&format!("first-{}", KINDS[list].key), |script| script.draw_items(list));
            self.set_up(json!({"server": {KINDS[list].key: written(&items)}}));
            self.state.lists[list] = Some(items);
        }
        self.state.lists[list].clone().unwrap_or_default()
    }

    /// The plain names are the same in each drawing, so a change can give an item another definition.
    fn draw_items(&mut self, list: usize) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        for place in self.filled_places(3) {
            let item = self.within(&place.to_string(), |script| script.draw_item(list, &items));
            items.push(item);
        }
        items
    }

    fn draw_item(&mut self, list: usize, others: &[Item]) -> Item {
        let is_new = |member: &str, value: &Value| others.iter().all(|other| other.drawn.value[member] != *value);
        let name = match self.pooled_where("names", |name| is_new("name", name)) {
            Value::Null => format!("item_{}", others.len() + 1).into(),
            name => name,
        };
        // Resources go by their URIs.
        let namesake = others.last().filter(|_| KINDS[list].capability == "resources" && self.choices.has("same-name"));
        let name = namesake.map_or(name, |other| other.drawn.value["name"].clone());
        let mut drawn = Drawn::object();
        drawn.set("name", Drawn::exact(name));
        if KINDS[list].key == "resources" {
            drawn.set("uri", Drawn::exact(self.uri(|uri| is_new("uri", uri))));
        }
        let rest = self.draw_named(KINDS[list].definition, KINDS[list].key, &["name", "uri"]);
        super::values::merge(&mut drawn.value, rest.value);
        super::values::merge(&mut drawn.pattern, rest.pattern);
        let tool = (list == 0).then(|| self.define_tool(&mut drawn));
        Item { drawn, tool }
    }

    fn list_kind(&mut self) -> usize {
        self.pooled("list-kind").as_u64().unwrap_or(0) as usize
    }

    pub fn list(&mut self) {
        let list = self.list_kind();
        self.make_room(false);
        let is_first = self.state.lists[list].is_none();
        self.items_of(list);
        // Nothing else draws the prompts, so nothing has counted on their number yet.
        if list == 1 && is_first && self.choices.has("many-items") {
            self.set_up(json!({"server": {"prompts": [{"$many": MANY, "of": {"name": "many_{n}"}}]}}));
            let filler = Item { drawn: Drawn::object(), tool: None };
            self.state.lists[list].get_or_insert_default().extend(vec![filler; MANY]);
        }
        if self.is_known_to_overlap() && self.choices.has("lists-together") {
            return self.within("lists-together", |script| script.list_together(list));
        }
        self.list_all(list, None);
        if self.choices.has("from-cursor") {
            self.within("from-cursor", |script| script.list_from(list, 1, None));
        }
    }

    /// Two listings that are under way at once, of the same list or of two.
    fn list_together(&mut self, first: usize) {
        let second = self.list_kind();
        let checks = [("first", first), ("second", second)]
            .map(|(label, list)| self.within(label, |script| script.begin_listing(list, 0, None)));
        checks.into_iter().flatten().for_each(|check| self.step(check));
        self.state.knows_tools |= first == 0 || second == 0;
    }

    pub fn list_all(&mut self, list: usize, rule: Option<&str>) {
        self.list_from(list, 0, rule);
        self.state.knows_tools |= list == 0;
    }

    fn list_from(&mut self, list: usize, page: usize, rule: Option<&str>) {
        if let Some(check) = self.begin_listing(list, page, rule) {
            self.step(check);
        }
    }

    /// Gives the step that checks the listing, unless it is over already. The application must get all items from this
    /// page on, or that page together with the next cursor.
    fn begin_listing(&mut self, list: usize, page: usize, rule: Option<&str>) -> Option<Value> {
        let (method, member) = LISTS[list];
        let items = self.items_of(list);
        let pages = self.setup["server"]["pages"].as_array().cloned().unwrap_or_default();
        let mut request = json!({"method": method});
        if page > 0 {
            request["params"] = json!({"cursor": pages[page - 1]["next"]});
        }
        if !self.choices.keeps("listed") {
            self.checked_step(json!({"do": {"request": request}}), rule.or(Some(KINDS[list].rule)));
            return None;
        }
        let own = std::iter::repeat_n(json!({}), KINDS[list].own_items);
        let size = |page: &Value| page["items"].as_u64().unwrap_or_default() as usize;
        let all = own.chain(items.iter().map(|item| item.drawn.pattern.clone()));
        let rest: Vec<_> = all.skip(pages[..page].iter().map(size).sum()).collect();
        let mut returns = json!({"ok": {member: rest}});
        if let Some(this) = pages.get(page) {
            let one_page = json!({"ok": {member: rest[..size(this).min(rest.len())], "nextCursor": this["next"]}});
            returns = json!({"$either": [returns, one_page]});
        }
        let name = self.name("listing");
        self.step(json!({"do": {"request": request}, "as": name}));
        let mut step = json!({"await": name, "returns": returns, "rule": rule.unwrap_or(KINDS[list].rule)});
        // A client may leave out a tool whose results it cannot validate.
        if items.iter().filter_map(|item| item.tool.as_ref()?.output.as_ref()).any(|it| it.is_of_other_dialect()) {
            step["optional"] = true.into();
        }
        Some(step)
    }

    pub fn change_list(&mut self) {
        let list = self.list_kind();
        let kind = &KINDS[list];
        // A call that is open keeps to the definition that it was made with.
        self.end_calls();
        self.state.latest.iter_mut().for_each(|latest| latest.is_outdated |= latest.tool.is_some());
        self.items_of(list);
        let is_announced = !self.choices.has("unannounced");
        let filter = json!({format!("{}ListChanged", kind.capability): true});
        let subscription = (is_announced && self.cell.revision.is_modern()).then(|| self.subscription_for(filter));
        let expires = !is_announced && self.choices.has("expiring-list");
        if expires {
            self.within("expiring-list", |script| script.let_list_expire(list));
        } else if self.choices.keeps("before") {
            self.within("before", |script| script.list_all(list, None));
        }
        let before = self.choices.made.len();
        let mut items = self.within("items", |script| script.draw_items(list));
        // With this one, even the plainest change can be seen.
        items.push(self.within("added", |script| script.draw_item(list, &items)));
        let has_members = self.choices.has_used_since("optional-members", before);
        self.step(json!({"offer": {kind.key: written(&items)}}));
        self.state.lists[list] = Some(items);
        let rule = match (is_announced, subscription) {
            (false, _) => "caching/refetch-when-stale",
            (true, Some(subscription)) => {
                self.notify_subscriber(&subscription, kind.announcement, json!({}));
                "caching/notification-invalidates"
            }
            (true, None) => {
                let channel = self.channel(Wish { is_of_own_tool: true, ..Wish::default() });
                self.notify(channel, json!({"method": kind.announcement}));
                kind.rule_after_change
            }
        };
        if is_announced {
            self.declare(json!({kind.capability: {"listChanged": true}}));
            self.await_announcement(kind.announcement);
        }
        self.end_calls();
        self.list_all(list, Some(rule).filter(|_| !has_members));
    }

    /// The list is asked for again while it is fresh, which must not make it last longer.
    fn let_list_expire(&mut self, list: usize) {
        let method = LISTS[list].0;
        let lifetime = |ttl_ms: u64| json!({"offer": {"results": {method: {"ttlMs": ttl_ms}}}});
        let listing = json!({"do": {"request": {"method": method}}});
        let pause = json!({"pause": format!("{}ms", SHORT_TTL_MS * 2 / 3)});
        for step in [lifetime(SHORT_TTL_MS), listing.clone(), lifetime(0), pause.clone(), listing, pause] {
            self.step(step);
        }
    }

    /// Lets the client take a notification in, before anything counts on that.
    pub fn await_announcement(&mut self, method: &'static str) {
        if !self.can("notifications") {
            return self.step(json!({"pause": "100ms"}));
        }
        self.set_up(json!({"client": {"notifications": true}}));
        self.step(json!({"do": {"notification": method}, "rule": "jsonrpc/keeps-defined-members"}));
    }
}

fn written(items: &[Item]) -> Vec<&Value> {
    items.iter().map(|item| &item.drawn.value).collect()
}
