//! What holds for any input. `fuzz/run` checks it too.

#[cfg(test)]
use crate::protocol::json::properties::generate;
use crate::protocol::uri::{Location, RootUri, Union, file_uri};

pub fn hold(text: &str) {
    let path = format!("/w/{text}");
    let encoded = RootUri::parse(&file_uri(&path));
    assert_eq!(encoded.flaw, None);
    let location = encoded.location.expect("a file URI has a location");
    assert!(location.contains(&Location::of_path(&path)));
    if !text.contains("..") && !text.contains('\0') {
        assert_eq!(location, Location::of_path(&path));
    }

    let parsed = RootUri::parse(text);
    assert!(parsed.flaw.is_some() || text.starts_with("file://") && text.is_ascii() && parsed.location.is_some());
    parsed.location.as_ref().map(Location::breadth);

    let places: Vec<_> = text.split(' ').filter_map(|uri| RootUri::parse(uri).location).take(16).collect();
    let members = &places[..places.len() / 2];
    let union = Union::new(members);
    for place in &places {
        assert_eq!(union.covering(place), members.iter().filter(|member| member.contains(place)).min());
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(generate::seeded())]

    #[test]
    fn paths_survive_encoding_and_a_union_agrees_with_its_members(
        rest in generate::text(&["/", "\\", "a", "ab", "..", "%2e", "%", "C:", "é", "#", " /a", " file:///a/"]),
    ) {
        hold(&rest);
        hold(&format!("file://{rest}"));
    }
}
