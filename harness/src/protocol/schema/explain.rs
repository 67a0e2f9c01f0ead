//! Finds the deepest places at which an invalid value departs from its schema.
//!
//! A validator reports a failed union as one error at the top, and collects every error before it
//! returns any. This walk follows the branch that the sender meant and stops when it has enough.
//! What it finds depends on what a schema allows, not on how it is laid out, so embedded and
//! published schemas give the same pointers in the same order.

use std::{cmp::Reverse, collections::BTreeSet};

use serde_json::Value;

use super::{Violation, catalog::Definitions, formats, shape::Shape, wording};
use crate::protocol::json::pointer_step;

const MAX_VIOLATIONS: usize = 20;

/// The members whose value tells the branches of a union apart.
const DISCRIMINATORS: [&str; 3] = ["type", "mode", "method"];

pub(super) fn explain(definitions: &Definitions, schema: &Value, value: &Value) -> Vec<Violation> {
    let mut found = Found::default();
    found.walk(&Shape::new(definitions, [schema]).alternatives(), value, "");
    found.0
}

#[derive(Default)]
struct Found(Vec<Violation>);

impl Found {
    /// Once the list is full, other violations displace those of format, which callers may ignore.
    fn push(&mut self, violation: Violation) {
        if self.0.len() == MAX_VIOLATIONS {
            if violation.format {
                return;
            }
            let Some(index) = self.0.iter().rposition(|earlier| earlier.format) else { return };
            self.0.remove(index);
        }
        self.0.push(violation);
    }

    fn report(&mut self, pointer: &str, message: String) {
        self.push(Violation { pointer: pointer.to_owned(), message, format: false });
    }

    fn is_complete(&self) -> bool {
        self.0.len() == MAX_VIOLATIONS && self.0.iter().all(|violation| !violation.format)
    }

    fn walk(&mut self, alternatives: &[Shape<'_>], value: &Value, pointer: &str) {
        match alternatives {
            [shape] => self.walk_shape(shape, value, pointer),
            _ => self.walk_union(alternatives, value, pointer),
        }
    }

    fn walk_union(&mut self, alternatives: &[Shape<'_>], value: &Value, pointer: &str) {
        let mut candidates: Vec<&Shape<'_>> =
            alternatives.iter().filter(|shape| shape.unmet_types(value).is_none()).collect();
        if candidates.is_empty() {
            let types = alternatives.iter().filter_map(|shape| shape.unmet_types(value));
            return self.report(pointer, wording::wrong_type(&distinct(types.flatten()), value));
        }
        if value.is_object()
            && let Some((name, tags)) = discriminator(&candidates)
        {
            let tag = value.get(name);
            candidates.retain(|shape| match tag {
                Some(tag) => shape.member(name).choices().is_some_and(|own| own.contains(tag)),
                None => shape.required().all(|required| required != name),
            });
            if candidates.is_empty() {
                let message = tag.map_or_else(wording::missing, |tag| wording::wrong_choice(&tags, tag));
                return self.report(&child(pointer, name), message);
            }
        }
        let attempts = candidates.into_iter().map(|shape| {
            let mut found = Found::default();
            found.walk_shape(shape, value, pointer);
            (missing(shape, value).len(), found.0)
        });
        // The branch that was meant lacks the fewest members. Pointers only make a tie repeatable.
        let closest = attempts.min_by_key(|(missing, violations)| {
            let pointers: Vec<String> = violations.iter().map(|found| found.pointer.clone()).collect();
            (*missing, violations.len(), Reverse(pointers))
        });
        for violation in closest.into_iter().flat_map(|(_, violations)| violations) {
            self.push(violation);
        }
    }

    fn walk_shape(&mut self, shape: &Shape<'_>, value: &Value, pointer: &str) {
        if let Some(message) = mismatch(shape, value) {
            return self.report(pointer, message);
        }
        match value {
            Value::String(_) => {
                let mut formats = shape.keyword("format").filter_map(Value::as_str);
                if let Some(expected) = formats.find_map(|format| formats::unmet(format, value)) {
                    self.push(Violation {
                        pointer: pointer.to_owned(),
                        message: wording::must_be(expected, value),
                        format: true,
                    });
                }
            }
            Value::Array(items) if !shape.items().is_unconstrained() => {
                let alternatives = shape.items().alternatives();
                for (index, item) in items.iter().enumerate() {
                    if self.is_complete() {
                        break;
                    }
                    self.walk(&alternatives, item, &format!("{pointer}/{index}"));
                }
            }
            Value::Object(members) => {
                for name in missing(shape, value) {
                    self.report(&child(pointer, name), wording::missing());
                }
                for (name, member) in members {
                    if self.is_complete() {
                        break;
                    }
                    let shape = shape.member(name);
                    if !shape.is_unconstrained() {
                        self.walk(&shape.alternatives(), member, &child(pointer, name));
                    }
                }
            }
            _ => {}
        }
    }
}

/// What is wrong with the value itself, leaving aside its format and anything inside it.
fn mismatch(shape: &Shape<'_>, value: &Value) -> Option<String> {
    if let Some(choices) = shape.choices().filter(|choices| !choices.contains(value)) {
        return Some(wording::wrong_choice(&distinct(choices), value));
    }
    if let Some(types) = shape.unmet_types(value) {
        return Some(wording::wrong_type(&types, value));
    }
    let limits = |keyword| shape.keyword(keyword).filter_map(Value::as_f64);
    if let Some(number) = value.as_f64() {
        let low = limits("minimum").find(|limit| number < *limit).map(|limit| format!("at least {limit}"));
        let high = limits("maximum").find(|limit| number > *limit).map(|limit| format!("at most {limit}"));
        return low.or(high).map(|expected| wording::must_be(&expected, value));
    }
    let length = value.as_array()?.len();
    let limit = limits("maxItems").find(|limit| length as f64 > *limit)?;
    Some(format!("must have at most {limit} items, not {length}"))
}

fn missing<'a>(shape: &Shape<'a>, value: &Value) -> BTreeSet<&'a str> {
    let absent = |name: &&str| value.as_object().is_some_and(|members| !members.contains_key(*name));
    shape.required().filter(absent).collect()
}

/// The member that every candidate limits to a few values, and all those values.
fn discriminator<'a>(candidates: &[&Shape<'a>]) -> Option<(&'static str, Vec<&'a Value>)> {
    DISCRIMINATORS.into_iter().find_map(|name| {
        let choices: Option<Vec<_>> = candidates.iter().map(|shape| shape.member(name).choices()).collect();
        Some((name, distinct(choices?.into_iter().flatten())))
    })
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}

/// The JSON pointer to a member of the object at `pointer`.
pub(super) fn child(pointer: &str, name: &str) -> String {
    pointer.to_owned() + &pointer_step(name)
}
