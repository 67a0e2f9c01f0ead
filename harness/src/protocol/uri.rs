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
    /// What it names, whatever its flaw. Where servers would resolve it to different places, this is the deepest
    /// directory that holds them all, so that it lies inside a directory only if it does for every server.
    pub location: Option<Location>,
    pub has_dot_segments: bool,
}

impl RootUri {
    pub fn parse(uri: &str) -> RootUri {
        if !uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("file:")) {
            return RootUri::without_file_scheme(uri);
        }
        let rest = &uri[5..];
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
        } else if path.starts_with("//") {
            Some(Flaw::Doubtful("a path that begins with two slashes"))
        } else {
            None
        };
        let (host, path) = if drive_as_host { ("", &hierarchy[2..]) } else { (authority, path) };
        let decoded: Vec<u8> = percent_decode_str(path).collect();
        let has_dot_segments = has_dot_segments(&decoded);
        let mut location = Location::of_untrusted_path(host, &decoded);
        if has_dot_segments {
            location.widen_to(&Location::of_untrusted_path(host, &resolve_then_decode(path)));
        }
        RootUri { flaw, location: Some(location), has_dot_segments }
    }

    fn without_file_scheme(text: &str) -> RootUri {
        let is_path = text.starts_with(['/', '\\']) || text.get(..2).is_some_and(|start| is_drive(start.as_bytes()));
        let flaw = if is_path || !text.contains(':') { Flaw::BarePath } else { Flaw::OtherScheme };
        let location = if is_path { Some(Location::of_untrusted_path("", text.as_bytes())) } else { None };
        RootUri { flaw: Some(flaw), location, has_dot_segments: false }
    }

    /// What it names, if every reader would agree on that.
    pub fn certain_location(&self) -> Option<&Location> {
        match self.flaw {
            None | Some(Flaw::UpperCaseScheme | Flaw::Doubtful(_)) => self.location.as_ref(),
            Some(_) => None,
        }
    }
}

fn is_drive(segment: &[u8]) -> bool {
    matches!(segment, [letter, b':'] if letter.is_ascii_alphabetic())
}

const POSIX_SEPARATORS: &[u8] = b"/";
const WINDOWS_SEPARATORS: &[u8] = b"/\\";

fn split<'a>(path: &'a [u8], separators: &'static [u8]) -> impl Iterator<Item = &'a [u8]> {
    path.split(|byte| separators.contains(byte))
}

/// A path is one of Windows if it has a host, a drive letter or a leading backslash. Elsewhere a backslash is part of a name.
fn separators(host: &str, path: &[u8]) -> &'static [u8] {
    let has_host = !is_local(host) || path.starts_with(b"//");
    let has_drive = split(path, WINDOWS_SEPARATORS).find(|segment| !segment.is_empty()).is_some_and(is_drive);
    if has_host || has_drive || path.starts_with(b"\\") { WINDOWS_SEPARATORS } else { POSIX_SEPARATORS }
}

fn is_local(host: &str) -> bool {
    host.is_empty() || host.eq_ignore_ascii_case("localhost")
}

fn has_dot_segments(path: &[u8]) -> bool {
    split(path, WINDOWS_SEPARATORS).any(|segment| matches!(segment, b"." | b".."))
}

/// The path as a URL parser gives it. There `..` removes an empty segment, or all of a segment that holds `%2F`.
fn resolve_then_decode(path: &str) -> Vec<u8> {
    let mut segments: Vec<Vec<u8>> = Vec::new();
    for segment in path.strip_prefix('/').unwrap_or(path).split('/') {
        let decoded: Vec<u8> = percent_decode_str(segment).collect();
        match decoded.as_slice() {
            b"." => {}
            b".." => go_up(&mut segments),
            _ => segments.push(decoded),
        }
    }
    segments.join(&b'/')
}

fn go_up(segments: &mut Vec<Vec<u8>>) {
    if !matches!(segments.as_slice(), [only] if is_drive(only)) {
        segments.pop();
    }
}

impl Location {
    /// An absolute path of either platform.
    pub fn of_path(path: &str) -> Location {
        Location::resolve("", path.as_bytes(), separators("", path.as_bytes()))
    }

    /// The deepest directory that holds every place to which a server may resolve a client's path.
    fn of_untrusted_path(host: &str, path: &[u8]) -> Location {
        let mut location = Location::resolve(host, path, separators(host, path));
        // Some libraries split at backslashes on every system, which matters where that brings out a `..`.
        let hides_parent = |name: &[u8]| name != b".." && split(name, WINDOWS_SEPARATORS).any(|part| part == b"..");
        if split(path, POSIX_SEPARATORS).any(hides_parent) {
            location.widen_to(&Location::resolve(host, path, WINDOWS_SEPARATORS));
        }
        // A program in C reads a path only up to a zero byte.
        if let Some(end) = memchr::memchr(0, path) {
            location.widen_to(&Location::of_untrusted_path(host, &path[..end]));
        }
        location
    }

    fn resolve(host: &str, path: &[u8], separators: &'static [u8]) -> Location {
        let mut segments = Vec::new();
        for segment in split(path, separators) {
            match segment {
                b"" | b"." => {}
                b".." => go_up(&mut segments),
                drive if segments.is_empty() && is_drive(drive) => segments.push(drive.to_ascii_lowercase()),
                name => segments.push(name.to_vec()),
            }
        }
        let host = if is_local(host) { String::new() } else { host.to_ascii_lowercase() };
        Location { host, segments }
    }

    /// Moves up until it contains `other`, which is on the same host.
    fn widen_to(&mut self, other: &Location) {
        let shared = self.segments.iter().zip(&other.segments).take_while(|(own, other)| own == other).count();
        self.segments.truncate(shared);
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
    #[case::backslash_in_a_posix_name("/w/app", "file:///w/app/a%5Cb", true)]
    #[case::directory_with_a_backslash(r"/w/a\b", "file:///w/a%5Cb/src", true)]
    #[case::backslashes_that_stay_inside("/w/app", "file:///w/app/a%5C..%5Cb", true)]
    #[case::backslashes_on_windows(r"C:\w", "file:///C:%5Cw%5Ca%5C..%5Cb", true)]
    #[case::backslashes_on_a_share(r"\\host\w", "file:////host/w%5Ca", true)]
    #[case::sibling_with_a_backslash("/w/app", "file:///w/app%5Csrc", false)]
    #[case::back_in_only_on_windows("/w/app", "file:///w/secrets%5C..%5Capp", false)]
    #[case::below_a_name_with_dots("/w/app", "file:///w/secrets/x%5C..%5C..%5Capp", false)]
    #[case::bare_path_with_backslashes("/w/app", r"/w/secrets\..\app", false)]
    #[case::backslash_as_padding("/w/app", "file:///w/app/a%5Cb/../../secrets", false)]
    #[case::out_only_on_windows("/w/app", "file:///w/app/..%5Csecrets", false)]
    #[case::out_on_windows(r"C:\w", "file:///C:/w/a%5C..%5C..%5Csecrets", false)]
    #[case::encoded_slash_as_padding("/w/app", "file:///w/app/a%2Fb/../../secrets", false)]
    #[case::empty_segment_as_padding("/w/app", "file:///w/secrets//../app", false)]
    #[case::zero_byte("/w/app", "file:///w/secrets%00/../app", false)]
    fn containment(#[case] directory: &str, #[case] uri: &str, #[case] inside: bool) {
        let directory = Location::of_path(directory);
        let place = RootUri::parse(uri).location.unwrap();
        assert_eq!(Union::new([&directory]).covering(&place).is_some(), inside);
    }

    #[test]
    fn a_location_has_backslashes_as_separators_only_on_windows() {
        assert_eq!(Location::of_path(r"/w/x\..\app").to_string(), r"/w/x\..\app");
        assert_eq!(Location::of_path(r"C:\w\x\..\app").to_string(), "/c:/w/app");
        assert_eq!(RootUri::parse("file:///w/x%5C..%5Capp").location.unwrap().to_string(), "/w");
    }
}
