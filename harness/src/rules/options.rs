//! The options that a library has beyond its defaults. `docs/options.md` says what each is to do.

use super::prelude::*;

pub fn area() -> Area {
    let rule = interoperability(
        "options/take-effect",
        ALL,
        "basic/index",
        "An application that relies on the option does not get what it has asked for.",
    )
    .says("An option that the application sets has the effect that its adapter lists it for.")
    .check(ByStep);
    Area::new([rule.since(3)])
}
