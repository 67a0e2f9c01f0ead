//! What an area remembers for its own rules.

use std::{
    any::{Any, type_name},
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
    /// Across all connections of one client.
    Client,
}

/// What areas add to a run's report besides findings.
#[derive(Default)]
pub struct Remarks {
    pub declared_roots: bool,
    pub listed_roots: bool,
    /// It declared roots, and answered a request for them with an error.
    pub refused_roots: bool,
    pub audit: Vec<Exposure>,
}

/// How to make one area's state.
pub struct StateKind {
    scope: Scope,
    new: fn() -> Box<dyn State>,
}

impl StateKind {
    pub fn of<T: State + Default>(scope: Scope) -> StateKind {
        StateKind { scope, new: || Box::new(T::default()) }
    }
}

/// The states of all areas for one client, or for one connection and its session.
pub struct States(Vec<(&'static StateKind, Box<dyn State>)>);

impl States {
    pub fn of_client() -> States {
        States::of(&[Scope::Client])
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
        self.0.iter().find_map(|(_, state)| (&**state as &dyn Any).downcast_ref())
    }
}

/// What a check knows: the conversation so far, and the areas' states.
pub struct Context<'a> {
    view: &'a View<'a>,
    client: &'a States,
    connection: &'a States,
}

impl<'a> Context<'a> {
    pub fn new(view: &'a View<'a>, client: &'a States, connection: &'a States) -> Context<'a> {
        Context { view, client, connection }
    }

    /// A state that an area has declared with [`super::rule::Area::state`].
    pub fn state<T: State>(&self) -> &'a T {
        let state = self.connection.get().or_else(|| self.client.get());
        state.unwrap_or_else(|| panic!("no area declares the state {}", type_name::<T>()))
    }
}

impl<'a> Deref for Context<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        self.view
    }
}
