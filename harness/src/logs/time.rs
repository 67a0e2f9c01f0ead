//! The timestamps in logs.

use std::time::UNIX_EPOCH;

/// Milliseconds since 1970 of `2026-03-04T09:15:02.100Z`. The `T` may be a space, and the zone `+01:00` or absent.
pub fn parse(text: &str) -> Option<u64> {
    const DATE: usize = "2026-03-04".len();
    let zone_start = text.rfind(['+', '-']).filter(|index| *index > DATE).unwrap_or(text.len());
    let (local, zone) = text.split_at(zone_start);
    let local = humantime::parse_rfc3339_weak(local).ok()?.duration_since(UNIX_EPOCH).ok()?.as_millis() as u64;
    if zone.is_empty() {
        return Some(local);
    }
    let hours_and_minutes: i16 = zone.replace(':', "").parse().ok()?;
    let minutes = i64::from(hours_and_minutes / 100 * 60 + hours_and_minutes % 100);
    local.checked_add_signed(-minutes * 60_000)
}

/// Puts `items` in order of time, whether the file has the oldest or the newest first. If one has no time, nothing moves.
pub fn sort<T>(items: &mut [T], time_of: impl Fn(&T) -> Option<u64>) {
    if items.iter().any(|item| time_of(item).is_none()) {
        return;
    }
    // Reversing keeps those of the same millisecond in their true order.
    if items.first().map(&time_of) > items.last().map(&time_of) {
        items.reverse();
    }
    items.sort_by_key(time_of);
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("1970-01-02T00:00:00.250Z", Some(86_400_250))]
    #[case("1970-01-02 00:00:00.250", Some(86_400_250))]
    #[case("1970-01-02T05:30:00.250123+05:30", Some(86_400_250))]
    #[case("1970-01-01T20:30:00.250-0330", Some(86_400_250))]
    #[case("listening-on-stdio", None)]
    fn zones_are_taken_into_account(#[case] text: &str, #[case] ms: Option<u64>) {
        assert_eq!(super::parse(text), ms);
    }

    #[rstest]
    #[case("1a 3b 2c 2d", "1a 2c 2d 3b")]
    #[case("2c 1b 1a", "1a 1b 2c")]
    #[case("2a ?b 1c", "2a ?b 1c")]
    fn items_are_sorted_only_if_all_have_a_time(#[case] given: &str, #[case] sorted: &str) {
        let mut items: Vec<_> = given.split(' ').collect();
        super::sort(&mut items, |item| item[..1].parse().ok());
        assert_eq!(items.join(" "), sorted);
    }
}
