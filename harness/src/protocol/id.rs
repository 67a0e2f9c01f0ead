//! Request ids: comparing them, and remembering many of them.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

/// An id or a progress token. `1` and `1.0` are the same, and `"1"` is another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Id {
    Integer(i128),
    Text(Box<str>),
    /// Of an illegal type, or a number too large to have been read exactly. Two different ids may look the same here.
    Inexact(Box<str>),
}

impl Id {
    pub fn of(value: &Value) -> Id {
        match value {
            Value::String(text) => Id::Text(text.as_str().into()),
            Value::Number(number) => match (number.as_i128(), number.as_f64()) {
                (Some(integer), _) => Id::Integer(integer),
                (_, Some(float)) if float.fract() == 0.0 && float.abs() <= 2f64.powi(53) => Id::Integer(float as i128),
                _ => Id::Inexact(number.to_string().into()),
            },
            other => Id::Inexact(other.to_string().into()),
        }
    }

    pub fn is_exact(&self) -> bool {
        !matches!(self, Id::Inexact(_))
    }
}

/// Whether `echo` looks like `id` after a careless conversion: to the other type, trimmed, or cut to 32 bits.
pub fn resembles(echo: &Value, id: &Value) -> bool {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase());
    let number = |value: &Value| text(value).parse::<f64>().ok();
    let narrowed = id.as_i64().is_some_and(|id| echo.as_i64() == Some(i64::from(id as i32)));
    text(echo) == text(id) || narrowed || number(echo).is_some() && number(echo) == number(id)
}

/// An [`IdSet`] remembers at least this many of its latest ids, and at most twice as many. Consecutive integers count
/// as one, so a counter is never forgotten however long it runs.
pub const REMEMBERED_IDS: usize = 50_000;

/// A set of ids that forgets its oldest ones past [`REMEMBERED_IDS`].
#[derive(Default)]
pub struct IdSet {
    newer: Generation,
    older: Generation,
    has_forgotten: bool,
}

#[derive(Default)]
struct Generation {
    /// First to last, inclusive.
    ranges: BTreeMap<i128, i128>,
    texts: HashSet<Box<str>>,
}

impl IdSet {
    pub fn contains(&self, id: &Id) -> bool {
        self.newer.contains(id) || self.older.contains(id)
    }

    /// Whether it still holds every id that was inserted, so that one which it lacks was never there.
    pub fn is_complete(&self) -> bool {
        !self.has_forgotten
    }

    pub fn insert(&mut self, id: Id) {
        if self.newer.len() >= REMEMBERED_IDS {
            self.has_forgotten |= self.older.len() > 0;
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(id);
    }
}

impl Generation {
    fn len(&self) -> usize {
        self.ranges.len() + self.texts.len()
    }

    fn contains(&self, id: &Id) -> bool {
        match id {
            Id::Integer(number) => self.ranges.range(..=number).next_back().is_some_and(|(_, last)| last >= number),
            Id::Text(text) | Id::Inexact(text) => self.texts.contains(text),
        }
    }

    fn insert(&mut self, id: Id) {
        match id {
            Id::Integer(number) => match self.ranges.range_mut(..=number).next_back() {
                Some((_, last)) if *last + 1 >= number => *last = number.max(*last),
                _ => drop(self.ranges.insert(number, number)),
            },
            Id::Text(text) | Id::Inexact(text) => drop(self.texts.insert(text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ids_compare_by_value_and_type() {
        assert_eq!(Id::of(&json!(1)), Id::of(&json!(1.0)));
        assert_ne!(Id::of(&json!(1)), Id::of(&json!("1")));
        assert!(!Id::of(&json!(1e30)).is_exact());
    }

    #[test]
    fn a_counter_is_one_range() {
        let mut set = IdSet::default();
        (0..1000).chain([2000, 5]).for_each(|number| set.insert(Id::Integer(number)));
        assert_eq!(set.newer.len(), 2);
        let found = [-1, 0, 999, 1000, 2000].map(|number| set.contains(&Id::Integer(number)));
        assert_eq!(found, [false, true, true, false, true]);
    }

    #[test]
    fn a_set_says_when_it_has_forgotten_its_oldest_ids() {
        let id = |index: usize| Id::Integer(2 * index as i128);
        let mut set = IdSet::default();
        (0..2 * REMEMBERED_IDS).for_each(|index| set.insert(id(index)));
        assert!(set.is_complete() && set.contains(&id(0)));
        set.insert(id(2 * REMEMBERED_IDS));
        assert!(!set.is_complete() && !set.contains(&id(0)) && set.contains(&id(REMEMBERED_IDS)));
    }
}
