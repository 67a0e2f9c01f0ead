//! Steps that have a name, and references to them such as `$call.id`.

use serde_json::Value;

use super::{Context, Operation, Player};
use crate::{case::Step, pattern};

impl Player {
    /// The index of the latest operation with this name.
    pub(super) fn named(&self, name: &str) -> usize {
        let is_it = |operation: &Operation| operation.name.as_deref() == Some(name);
        self.operations.iter().rposition(is_it).expect("every name was checked when the case was read")
    }

    /// Fills in references such as `$call.id`.
    pub(super) fn resolve(&self, template: &Value, context: &Context) -> Value {
        pattern::substitute(template, &|reference| {
            if reference == "bait" {
                return Some(context.addresses.bait.as_str().into());
            }
            let mut path = reference.split('.');
            let name = path.next();
            let operation = self.operations.iter().rfind(|operation| operation.name.as_deref() == name)?;
            path.try_fold(&operation.message, |value, key| value.get(key)).cloned()
        })
    }

    pub(super) fn resolve_all<'a>(&self, templates: impl Iterator<Item = &'a mut Value>, context: &Context) {
        for template in templates {
            *template = self.resolve(template, context);
        }
    }

    /// Lets later steps refer to `message` by the step's name, if it has one.
    pub(super) fn name(&mut self, step: &Step, message: Value, context: &Context) {
        if step.name.is_some() {
            let began = context.out.latest();
            let name = step.name.clone();
            self.operations.push(Operation { peers: step.peers, name, began, message, ..Operation::default() });
        }
    }
}
