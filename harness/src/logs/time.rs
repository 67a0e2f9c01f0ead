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
}
