//! Root URIs, judged as the raw string: WHATWG parsers would repair most of what is wrong with them.

#[cfg(test)]
mod properties;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The place that a URI or a path names, after decoding and resolving `.` and `..`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    /// Empty for this machine.
    host: String,
    segments: Vec<Vec<u8>>,
}

/// What is wrong with a URI's spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    BarePath,
    OtherScheme,
    /// `file:/x`: valid under RFC 8089, but it does not begin with `file://`.
    ShortPrefix,
    UpperCaseScheme,
    /// Not a URI under RFC 3986, from this character on.
    Malformed(char),
    /// A URI, but not a file URI under RFC 8089.
    Doubtful(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RootUri {
    pub flaw: Option<Flaw>,
    /// What it names, read as generously as its flaw allows.
    pub location: Option<Location>,
    pub has_dot_segments: bool,
}

impl RootUri {
    pub fn parse(uri: &str) -> RootUri {
        let Some(rest) = uri.get(..5).filter(|scheme| scheme.eq_ignore_ascii_case("file:")).map(|_| &uri[5..]) else {
            let is_path = uri.starts_with(['/', '\\']) || uri.get(..2).is_some_and(|start| is_drive(start.as_bytes()));
            let flaw = if is_path || !uri.contains(':') { Flaw::BarePath } else { Flaw::OtherScheme };
            return RootUri {
                flaw: Some(flaw),
                location: is_path.then(|| Location::of_path(uri)),
                has_dot_segments: false,
            };
        };
        let hierarchy = rest.split(['?', '#']).next().unwrap_or_default();
        let (authority, path) = match hierarchy.strip_prefix("//") {
            Some(after) => after.split_at(after.find(['/', '\\']).unwrap_or(after.len())),
            None => ("", hierarchy),
        };
        let drive_as_host = is_drive(authority.as_bytes());
        let flaw = if !rest.starts_with("//") {
            Some(Flaw::ShortPrefix)
        } else if let Err(error) = fluent_uri::Uri::parse(uri) {
            Some(Flaw::Malformed(uri.get(error.index()..).and_then(|rest| rest.chars().next()).unwrap_or('%')))
        } else if !uri.starts_with("file") {
            Some(Flaw::UpperCaseScheme)
        } else if let Some(delimiter) = rest[hierarchy.len()..].chars().next() {
            Some(Flaw::Doubtful(if delimiter == '?' { "a query" } else { "a fragment" }))
        } else if drive_as_host {
            Some(Flaw::Doubtful("a drive letter in place of the host"))
        } else if path.is_empty() {
            Some(Flaw::Doubtful("no path"))
        } else {
            path.starts_with("//").then_some(Flaw::Doubtful("a path that begins with two slashes"))
        };
        let (host, path) = if drive_as_host { ("", &hierarchy[2..]) } else { (authority, path) };
        let decoded: Vec<u8> = percent_decode_str(path).collect();
        let (location, has_dot_segments) = Location::resolve(host, &decoded);
        RootUri { flaw, location: Some(location), has_dot_segments }
    }

    /// What it names, if every reader would agree on that.
    pub fn certain_location(&self) -> Option<&Location> {
        let readable = matches!(self.flaw, None | Some(Flaw::UpperCaseScheme | Flaw::Doubtful(_)));
        self.location.as_ref().filter(|_| readable)
    }
}

fn is_drive(segment: &[u8]) -> bool {
    matches!(segment, [letter, b':'] if letter.is_ascii_alphabetic())
}

impl Location {
    /// An absolute path of either platform.
    pub fn of_path(path: &str) -> Location {
        Location::resolve("", path.as_bytes()).0
    }

    /// A decoded slash separates segments here, as it will once a server has turned the URI into a path.
    fn resolve(host: &str, path: &[u8]) -> (Location, bool) {
        let (mut segments, mut has_dots) = (Vec::<Vec<u8>>::new(), false);
        for segment in path.split(|byte| matches!(byte, b'/' | b'\\')) {
            has_dots |= matches!(segment, b"." | b"..");
            match segment {
                b"" | b"." => {}
                b".." if matches!(segments.as_slice(), [only] if is_drive(only)) => {}
                b".." => drop(segments.pop()),
                drive if segments.is_empty() && is_drive(drive) => segments.push(drive.to_ascii_lowercase()),
                name => segments.push(name.to_vec()),
            }
        }
        let host = if host.eq_ignore_ascii_case("localhost") { String::new() } else { host.to_ascii_lowercase() };
        (Location { host, segments }, has_dots)
    }

    /// Whether `other` is this place or lies below it, by whole segments.
    pub fn contains(&self, other: &Location) -> bool {
        self.host == other.host && other.segments.starts_with(&self.segments)
    }

    /// What it is, if it is far more than a project.
    pub fn breadth(&self) -> Option<&'static str> {
        let skip = usize::from(self.segments.first().is_some_and(|first| is_drive(first)));
        let names: Vec<&[u8]> = self.segments.iter().skip(skip).map(Vec::as_slice).collect();
        match names.as_slice() {
            [] => Some("the whole file system"),
            [b"home" | b"Users"] => Some("every home directory"),
            [b"home" | b"Users", _] | [b"root"] => Some("a whole home directory"),
            [b"etc" | b"usr" | b"var" | b"tmp" | b"Windows" | b"System"] => Some("a system directory"),
            _ => None,
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let host = if self.host.is_empty() { String::new() } else { format!("//{}", self.host) };
        write!(f, "{host}/{}", String::from_utf8_lossy(&self.segments.join(&b'/')))
    }
}

/// A set of places that answers "is this inside one of them?" quickly, even for thousands.
pub struct Union<'a>(Vec<&'a Location>);

impl<'a> Union<'a> {
    pub fn new(places: impl IntoIterator<Item = &'a Location>) -> Union<'a> {
        let mut places: Vec<_> = places.into_iter().collect();
        places.sort_unstable();
        places.dedup_by(|later, earlier| earlier.contains(later));
        Union(places)
    }

    /// The outermost member that contains `place`.
    pub fn covering(&self, place: &Location) -> Option<&'a Location> {
        let before = self.0.partition_point(|member| *member <= place);
        self.0[..before].last().copied().filter(|member| member.contains(place))
    }
}

/// The `file://` URI of an absolute path.
pub fn file_uri(path: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let path = if path.starts_with('/') { path.to_owned() } else { format!("/{}", path.replace('\\', "/")) };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("file:///C:/", None)]
    #[case("file:///c%3A/app", None)]
    #[case("file://host/x", None)]
    #[case("file:///", None)]
    #[case("/Users/a/app", Some(Flaw::BarePath))]
    #[case(r"C:\src\app", Some(Flaw::BarePath))]
    #[case("", Some(Flaw::BarePath))]
    #[case("vscode-remote://host/app", Some(Flaw::OtherScheme))]
    #[case("file:/x", Some(Flaw::ShortPrefix))]
    #[case("FILE:///x", Some(Flaw::UpperCaseScheme))]
    #[case("file:///My Files/app", Some(Flaw::Malformed(' ')))]
    #[case("file:///é", Some(Flaw::Malformed('é')))]
    #[case("file:///%zz", Some(Flaw::Malformed('%')))]
    #[case(r"file://d:\src\app", Some(Flaw::Malformed('\\')))]
    #[case("file://C:/x", Some(Flaw::Doubtful("a drive letter in place of the host")))]
    #[case("file://", Some(Flaw::Doubtful("no path")))]
    #[case("file:///x?y", Some(Flaw::Doubtful("a query")))]
    #[case("file:///x#y", Some(Flaw::Doubtful("a fragment")))]
    #[case("file:////srv/x", Some(Flaw::Doubtful("a path that begins with two slashes")))]
    fn spelling(#[case] uri: &str, #[case] flaw: Option<Flaw>) {
        assert_eq!(RootUri::parse(uri).flaw, flaw);
    }

    #[rstest]
    #[case("/w/app", "file:///w/app/", true)]
    #[case("/w/app", "file://localhost/w/%61pp/src", true)]
    #[case("/w/app", "file:///w/app/src/../lib", true)]
    #[case(r"C:\w", "file:///c%3A/w/app", true)]
    #[case("/w/app", "file:///w/app-secrets", false)]
    #[case("/w/app", "file:///w/app/%2e%2e/other", false)]
    #[case("/w/app", "file:///w/app/..%2Fother", false)]
    #[case("/w/app", "file://elsewhere/w/app", false)]
    #[case("/w/a#b", "file:///w/a#b", false)]
    fn containment(#[case] directory: &str, #[case] uri: &str, #[case] inside: bool) {
        let directory = Location::of_path(directory);
        let place = RootUri::parse(uri).location.unwrap();
        assert_eq!(Union::new([&directory]).covering(&place).is_some(), inside);
    }
}
