title: Each error code of the token endpoint ends the call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: Some error codes are invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - token: { error: invalid_client, error_description: Who? }
    - token: { error: unauthorized_client }
    - token: { error: invalid_scope, error_uri: "https://example.com/help" }
    - token: { error: unsupported_grant_type }
    - token: { error: invalid_target }
    - token: { error: server_error }
    - token: { error: temporarily_unavailable }
    - token: { error: Not a code! }
    - token: { error: SLOW_DOWN }
    - token: { error: 7 }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
