//! Plans the matrix, and joins the player to the transports, the application and the clock.

mod command;
mod driver;
mod drivers;
mod embedded;
mod event_loop;
mod exploration;
mod idle;
mod inquiry;
mod library;
mod machine;
mod pipeline;
mod plan;
pub mod profiles;
mod results;
mod run;
mod scheduler;
mod site;
mod switchboard;
mod tally;

pub use self::{
    command::{Command, Count},
    drivers::{Target, run},
    event_loop::{EventLoop, Record, Timeouts},
    exploration::Exploration,
    library::Library,
    plan::{Job, Selection, case_glob},
    results::{Results, RootsSeen},
    run::judge,
    site::Settings,
    switchboard::Switchboard,
};

/// The parts from which the simulation builds an engine in memory.
#[cfg(test)]
pub mod parts {
    pub use super::{
        driver::Driver,
        drivers::{
            adapter::AdapterDriver,
            host::{HostDriver, HostProgram, Skill},
            launch::LaunchDriver,
            program::{Launch, Program, Running},
            proxy::{ProxyDriver, ProxyProgram},
        },
        exploration::{Search, controls},
        machine::{Machine, Reservation},
        plan::Waves,
        run::Played,
        scheduler::schedule,
        site::Site,
        tally::{Progress, Tally},
    };
}
