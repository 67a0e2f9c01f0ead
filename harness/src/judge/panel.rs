//! The checks that bind on one revision and transport, sorted by when they run.

use std::sync::OnceLock;

use crate::{
    protocol::{Revision, Transport},
    rules::{self, Rule, rule::Check},
};

macro_rules! hooks {
    ($($hook:ident),*) => {
        #[derive(Clone, Copy)]
        pub enum Hook { $($hook),* }

        const HOOKS: usize = [$(Hook::$hook),*].len();

        fn hook(check: &Check) -> Hook {
            match check { $(Check::$hook(..) => Hook::$hook),* }
        }
    };
}

hooks!(
    OnFrame,
    OnEnvelope,
    OnRequest,
    OnNotification,
    OnResponse,
    OnAnswer,
    OnRoots,
    OnRetry,
    OnMeta,
    OnHttp,
    OnReturn,
    OnHandshake,
    OnEnd,
    Shape,
    Silence
);

#[derive(Default)]
pub struct Panel([Vec<(&'static Rule, &'static Check)>; HOOKS]);

impl Panel {
    pub fn of(revision: Revision, transport: Transport) -> &'static Panel {
        type Row = [OnceLock<Panel>; Transport::ALL.len()];
        static PANELS: [Row; Revision::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];
        PANELS[revision as usize][transport as usize].get_or_init(|| {
            let mut panel = Panel::default();
            for rule in rules::all().iter().filter(|rule| rule.clause(revision, transport).is_some()) {
                rule.checks.iter().for_each(|check| panel.0[hook(check) as usize].push((rule, check)));
            }
            panel
        })
    }

    pub fn checks(&self, hook: Hook) -> impl Iterator<Item = (&'static Rule, &'static Check)> {
        self.0[hook as usize].iter().copied()
    }
}
