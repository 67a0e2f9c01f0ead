//! What an area remembers for its own rules.

use std::{
    any::{Any, TypeId, type_name},
    collections::BTreeSet,
    ops::Deref,
};

use crate::{
    conversation::{Fact, View},
    outcome::Exposure,
};

/// An area's own memory. It is shown every fact in its [`Scope`], even one whose message is a probe or is too broken
/// to be judged, except for the retry and the answers in such a message. Its size must not grow with finished work.
pub trait State: Any {
    /// Works out what several checks of this fact need, so that it is done once.
    fn before_checks(&mut self, _fact: &Fact<'_>, _view: &View<'_>) {}

    /// Takes the fact in.
    fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, remarks: &mut Remarks);
}

/// How long a [`State`] lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Until the next `initialize`, or the end of the connection.
    Session,
    Connection,
    /// Across all connections of one client with one server.
    Server,
    /// Across all connections of one client, and across its restarts.
    Client,
}

/// What areas add to a run's report besides findings.
#[derive(Default)]
pub struct Remarks {
    pub capabilities: CapabilityUse,
    pub audit: Vec<Exposure>,
}

/// What a client did with the capabilities that let a server ask it something. Each set holds the methods that they
/// cover, such as `roots/list`.
#[derive(Default)]
pub struct CapabilityUse {
    pub declared: BTreeSet<&'static str>,
    /// The client answered a request with what was asked for.
    pub served: BTreeSet<&'static str>,
    /// The client declared the capability, and answered a request with an error.
    pub refused: BTreeSet<&'static str>,
}

impl CapabilityUse {
    pub fn merged(mut self, other: &CapabilityUse) -> CapabilityUse {
        self.declared.extend(&other.declared);
        self.served.extend(&other.served);
        self.refused.extend(&other.refused);
        self
    }
}

/// How to make one area's state.
pub struct StateKind {
    scope: Scope,
    /// Hundreds of checks look their state up for each fact, and comparing this is quicker than asking each state.
    type_id: TypeId,
    new: fn() -> Box<dyn State>,
}

impl StateKind {
    pub fn of<T: State + Default>(scope: Scope) -> StateKind {
        StateKind { scope, type_id: TypeId::of::<T>(), new: || Box::new(T::default()) }
    }
}

/// The states of all areas for one client, for one of its servers, or for one connection and its session.
pub struct States(Vec<(&'static StateKind, Box<dyn State>)>);

impl States {
    pub fn of_client() -> States {
        States::of(&[Scope::Client])
    }

    pub fn of_server() -> States {
        States::of(&[Scope::Server])
    }

    pub fn of_connection() -> States {
        States::of(&[Scope::Connection, Scope::Session])
    }

    fn of(scopes: &[Scope]) -> States {
        let kinds = super::state_kinds().iter().filter(|kind| scopes.contains(&kind.scope));
        States(kinds.map(|kind| (kind, (kind.new)())).collect())
    }

    pub fn reset(&mut self, scope: Scope) {
        for (kind, state) in self.0.iter_mut().filter(|(kind, _)| kind.scope == scope) {
            *state = (kind.new)();
        }
    }

    pub fn before_checks(&mut self, fact: &Fact<'_>, view: &View<'_>) {
        for (_, state) in &mut self.0 {
            state.before_checks(fact, view);
        }
    }

    pub fn after_checks(&mut self, fact: &Fact<'_>, view: &View<'_>, remarks: &mut Remarks) {
        for (_, state) in &mut self.0 {
            state.after_checks(fact, view, remarks);
        }
    }

    fn get<T: State>(&self) -> Option<&T> {
        let (_, state) = self.0.iter().find(|(kind, _)| kind.type_id == TypeId::of::<T>())?;
        (&**state as &dyn Any).downcast_ref()
    }
}

/// What a check knows: the conversation so far, and the areas' states.
pub struct Context<'a> {
    view: &'a View<'a>,
    /// Those of the client, of its server and of the connection.
    states: [&'a States; 3],
}

impl<'a> Context<'a> {
    pub fn new(view: &'a View<'a>, states: [&'a States; 3]) -> Context<'a> {
        Context { view, states }
    }

    /// A state that an area has declared with [`super::rule::Area::state`].
    pub fn state<T: State>(&self) -> &'a T {
        let state = self.states.into_iter().find_map(States::get);
        state.unwrap_or_else(|| panic!("no area declares the state {}", type_name::<T>()))
    }
}

impl<'a> Deref for Context<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        self.view
    }
}
