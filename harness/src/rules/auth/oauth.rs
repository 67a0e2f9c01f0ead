//! Sections of OAuth 2.1 and of the RFCs that MCP builds on. A rule links to one where the keyword stands there, and not in MCP.

pub const ACCESS_TOKEN: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-1.4";
pub const REDIRECT_URI: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-2.3";
pub const SEVERAL_REDIRECT_URIS: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-2.3.2";
pub const CLIENT_AUTHENTICATION: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-2.4";
pub const CLIENT_SECRET: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-2.4.1";
pub const AUTHORIZATION_ENDPOINT: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-3.1";
pub const TOKEN_ENDPOINT: &str = "https://datatracker.ietf.org/doc/html/rfc6749#section-3.2";
pub const TOKEN_AUTHENTICATION: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-3.2.1";
pub const TOKEN_REQUEST: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-3.2.2";
pub const TOKEN_RESPONSE: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-3.2.3";
pub const AUTHORIZATION_REQUEST: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.1.1";
pub const AUTHORIZATION_RESPONSE: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.1.2";
pub const CODE_REQUEST: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.1.3";
pub const REFRESH_GRANT: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.3";
pub const REFRESH_REQUEST: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.3.1";
pub const REFRESH_RESPONSE: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-4.3.2";
pub const SAFEGUARDING_TOKENS: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-7.1.3.1";
pub const MIX_UP: &str = "https://datatracker.ietf.org/doc/html/draft-ietf-oauth-v2-1-13#section-7.14";
pub const CLIENT_METADATA: &str = "https://datatracker.ietf.org/doc/html/rfc7591#section-2";
pub const RESOURCE_PARAMETER: &str = "https://datatracker.ietf.org/doc/html/rfc8707#section-2";
pub const METADATA_RESPONSE: &str = "https://datatracker.ietf.org/doc/html/rfc9728#section-3.2";
pub const METADATA_VALIDATION: &str = "https://datatracker.ietf.org/doc/html/rfc9728#section-3.3";
