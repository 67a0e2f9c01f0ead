//! Icons: the client's own, and fetching the server's.

use super::prelude::*;

const WITH_ICONS: Revisions = Revisions::since(V2025_11_25);

pub fn area() -> Area {
    let rules = [
        must("meta/icons-shape", WITH_ICONS, "schema#Icon")
            .says(
                "Each icon in the client's `clientInfo` has a string `src`, and its `sizes`, if any, is an array of \
                 strings.",
            )
            .check(Shape { covers: is_in_icons, is_present: has_icons }),
        must("meta/icons-no-credentials", WITH_ICONS, "basic/index#icons")
            .says("The client fetches a server's icon without cookies and without an `Authorization` header.")
            .check(ByStep),
    ];
    Area::new(rules.map(|rule| rule.since(2)))
}

fn is_in_icons(place: &Place) -> bool {
    place.under("/params/clientInfo/icons") || place.under_meta("clientInfo/icons")
}

fn has_icons(validated: &Validated) -> bool {
    let message = validated.value;
    let infos = [&message.params()["clientInfo"], &message.meta()[CLIENT_INFO_KEY]];
    !validated.is_answer && infos.iter().any(|info| info.get("icons").is_some())
}
