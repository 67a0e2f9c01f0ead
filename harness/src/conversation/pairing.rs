//! Pairs responses with the requests that they answer.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::protocol::id::{Id, resembles};

/// A mangled id is compared with this many of the oldest open requests, and as many of the newest.
const MANGLED_ID_CANDIDATES: usize = 32;

/// Requests that have had no response, each with whatever its owner keeps about it.
pub struct OpenRequests<T> {
    /// By the order in which they were opened, each with its id as it was written.
    requests: BTreeMap<u64, (Value, T)>,
    by_id: HashMap<Id, u64>,
    opened: u64,
}

impl<T> Default for OpenRequests<T> {
    fn default() -> Self {
        OpenRequests { requests: BTreeMap::new(), by_id: HashMap::new(), opened: 0 }
    }
}

impl<T> OpenRequests<T> {
    /// Gives back the open request that had the same id, if one did.
    pub fn open(&mut self, id: &Value, request: T) -> Option<T> {
        self.opened += 1;
        self.requests.insert(self.opened, (id.clone(), request));
        let replaced = self.by_id.insert(Id::of(id), self.opened)?;
        self.requests.remove(&replaced).map(|(_, request)| request)
    }

    /// Takes the request that `response` is evidently meant for: the one with its id, or else the oldest whose id it
    /// has mangled. A response without an id is meant for the only open request, unless it `may_answer_notification`.
    pub fn pair(&mut self, response: &Value, may_answer_notification: bool) -> Option<T> {
        let id = &response["id"];
        if id.is_null() {
            if self.len() != 1 || may_answer_notification {
                return None;
            }
            return self.remove(&self.oldest_id()?);
        }
        if let Some(request) = self.remove(&Id::of(id)) {
            return Some(request);
        }
        let oldest = self.requests.values().take(MANGLED_ID_CANDIDATES);
        let others = self.len().saturating_sub(MANGLED_ID_CANDIDATES);
        let newest = self.requests.values().rev().take(others.min(MANGLED_ID_CANDIDATES));
        let (sent, _) = oldest.chain(newest).find(|(sent, _)| resembles(id, sent))?;
        self.remove(&Id::of(sent))
    }

    /// Takes the request with exactly this id.
    pub fn remove(&mut self, id: &Id) -> Option<T> {
        let order = self.by_id.remove(id)?;
        self.requests.remove(&order).map(|(_, request)| request)
    }

    pub fn get(&self, id: &Id) -> Option<&T> {
        self.requests.get(self.by_id.get(id)?).map(|(_, request)| request)
    }

    pub fn get_mut(&mut self, id: &Id) -> Option<&mut T> {
        self.requests.get_mut(self.by_id.get(id)?).map(|(_, request)| request)
    }

    pub fn contains(&self, id: &Id) -> bool {
        self.by_id.contains_key(id)
    }

    pub fn oldest_id(&self) -> Option<Id> {
        self.requests.values().next().map(|(id, _)| Id::of(id))
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.requests.values().map(|(_, request)| request)
    }

    pub fn len(&self) -> usize {
        self.requests.len()
    }

    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use serde_json::json;

    use super::*;

    #[rstest]
    #[case::exact_before_mangled(json!([1, "1"]), json!("1"), false, Some(1))]
    #[case::other_type(json!([7, 8]), json!("8"), false, Some(1))]
    #[case::cut_to_32_bits(json!([1, 4_294_967_298_u64]), json!(2), false, Some(1))]
    #[case::unknown(json!([7]), json!(9), false, None)]
    #[case::null_with_one_open(json!([7]), json!(null), false, Some(0))]
    #[case::null_with_two_open(json!([7, 8]), json!(null), false, None)]
    #[case::null_after_a_notification(json!([7]), json!(null), true, None)]
    #[case::newest_of_many(Value::from_iter(0..1000), json!("999"), false, Some(999))]
    fn a_response_finds_its_request(
        #[case] ids: Value,
        #[case] id: Value,
        #[case] notified: bool,
        #[case] expected: Option<usize>,
    ) {
        let ids = ids.as_array().unwrap();
        let mut open = OpenRequests::default();
        for (index, id) in ids.iter().enumerate() {
            open.open(id, index);
        }
        assert_eq!(open.pair(&json!({"id": id}), notified), expected);
        assert_eq!(open.len(), ids.len() - usize::from(expected.is_some()));
    }
}
