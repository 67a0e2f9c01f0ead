//! Keeps a client's requests to the harness away from the user's HTTP proxy.

use tokio::process::Command;

/// Programs differ in which spelling they read.
const VARIABLES: [&str; 2] = ["NO_PROXY", "no_proxy"];

pub fn exempt_loopback(command: &mut Command) {
    let hosts = with_loopback(&VARIABLES.map(|name| std::env::var(name).unwrap_or_default()));
    for name in VARIABLES {
        command.env(name, &hosts);
    }
}

fn with_loopback(lists: &[String]) -> String {
    let given = lists.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|host| !host.is_empty());
    let mut hosts = Vec::new();
    for host in given.chain(["127.0.0.1", "localhost"]) {
        // A `*` means every host only where it stands alone.
        if host == "*" {
            return host.to_owned();
        }
        if !hosts.contains(&host) {
            hosts.push(host);
        }
    }
    hosts.join(",")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("", "", "127.0.0.1,localhost")]
    #[case("a, localhost", "a,b", "a,localhost,b,127.0.0.1")]
    #[case("", "*", "*")]
    fn the_users_own_hosts_stay(#[case] upper: &str, #[case] lower: &str, #[case] expected: &str) {
        assert_eq!(super::with_loopback(&[upper.to_owned(), lower.to_owned()]), expected);
    }
}
