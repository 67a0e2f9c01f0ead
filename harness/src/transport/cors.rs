//! Which web pages may reach the server through the user's browser, and the headers that tell the browser so.

use std::{
    cell::RefCell,
    collections::HashSet,
    io::{self, Write},
};

use hyper::{
    HeaderMap, Method, Uri,
    header::{self, HeaderValue},
    http::request::Parts,
};

use crate::text;

/// Refused origins that are named on stderr.
const MOST_NAMED: usize = 10;

/// Pages on loopback are always allowed.
#[derive(Default)]
pub struct AllowedOrigins {
    named: Vec<String>,
    refused: RefCell<HashSet<HeaderValue>>,
}

/// Reads `--allow-origin`, and gives the origin as a browser sends it.
pub fn parse_origin(typed: &str) -> Result<String, String> {
    let uri = typed.parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none());
    let Some((scheme, authority)) = uri.as_ref().and_then(|uri| uri.scheme_str().zip(uri.authority())) else {
        return Err("expected a scheme and a host with no path, such as https://app.example.com".to_owned());
    };
    let origin = format!("{scheme}://{authority}").to_ascii_lowercase();
    let default_port = if scheme.eq_ignore_ascii_case("https") { ":443" } else { ":80" };
    Ok(origin.trim_end_matches(default_port).to_owned())
}

impl AllowedOrigins {
    pub fn new(named: Vec<String>) -> AllowedOrigins {
        AllowedOrigins { named, refused: RefCell::default() }
    }

    /// Whether a request may go on. Tells the user the first time that an origin is refused.
    pub(super) fn admit(&self, headers: &HeaderMap) -> bool {
        let mut origins = headers.get_all(header::ORIGIN).iter();
        let Some(foreign) = origins.find(|origin| !origin.to_str().is_ok_and(|origin| self.allows(origin))) else {
            return true;
        };
        let mut refused = self.refused.borrow_mut();
        if refused.len() < MOST_NAMED && refused.insert(foreign.clone()) {
            let origin = String::from_utf8_lossy(foreign.as_bytes());
            let origin = text::shorten(&text::printable(&origin), 200).into_owned();
            let _ =
                writeln!(io::stderr(), "mcp-proctor: refused the origin {origin}; if it is yours, add --allow-origin");
        }
        false
    }

    fn allows(&self, origin: &str) -> bool {
        let Ok(uri) = origin.parse::<Uri>() else { return false };
        let is_loopback = uri.scheme().is_some() && matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]"));
        is_loopback || self.named.iter().any(|named| named == origin)
    }
}

/// A preflight is the browser's request, not the client's, so it is answered here and never judged.
pub(super) fn is_preflight(request: &Parts) -> bool {
    request.method == Method::OPTIONS && request.headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD)
}

/// Lets the page that sent an admitted request send what it asked to, and read the whole response.
pub(super) fn allow(request: &HeaderMap, response: &mut HeaderMap) {
    let Some(origin) = request.get(header::ORIGIN) else { return };
    let names: Vec<_> = response.keys().map(|name| name.as_str()).collect();
    if let Ok(names) = HeaderValue::from_str(&names.join(", ")) {
        response.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, names);
    }
    response.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
    response.insert(header::ACCESS_CONTROL_ALLOW_CREDENTIALS, HeaderValue::from_static("true"));
    for (asked, granted) in [
        ("access-control-request-method", "access-control-allow-methods"),
        ("access-control-request-headers", "access-control-allow-headers"),
        ("access-control-request-private-network", "access-control-allow-private-network"),
    ] {
        if let Some(value) = request.get(asked) {
            response.insert(granted, value.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("http://localhost:6274", true)]
    #[case("https://127.0.0.1", true)]
    #[case("http://[::1]:80", true)]
    #[case("https://app.example.com", true)]
    #[case("http://app.example.com", false)]
    #[case("http://localhost.example.com", false)]
    #[case("http://localhost@example.com", false)]
    #[case("null", false)]
    fn only_loopback_and_named_origins_are_allowed(#[case] origin: &str, #[case] is_allowed: bool) {
        let origins = AllowedOrigins::new(vec![parse_origin("https://App.example.com:443/").unwrap()]);
        assert_eq!(origins.allows(origin), is_allowed);
    }

    #[rstest]
    fn what_is_no_origin_is_refused(#[values("*", "example.com", "https://example.com/app")] typed: &str
    ) {
        assert!(parse_origin(typed).is_err());
    }
}
