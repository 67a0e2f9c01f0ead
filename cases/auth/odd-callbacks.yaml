title: A callback with an error, or without a code, ends the call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: Some callbacks are invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - callback: { code: $absent }
    - callback: { code: "" }
    - callback: { code: $absent, error: invalid_scope, error_description: No., error_uri: "https://example.com/help" }
    - callback: { code: $absent, error: server_error }
    - callback: { code: $absent, error: temporarily_unavailable }
    - callback: { code: $absent, error: invalid_client }
    - callback: { code: $absent, error: unauthorized_client }
    - callback: { code: $absent, error: Not a code! }
    - callback: { error: access_denied }
    - callback: { code: $absent, error: access_denied, iss: $absent }
    - callback: { iss: "" }
    - callback: { code: [proctor-first-code, proctor-second-code] }
    - callback: { state: ["{state}", "{state}"] }
    - callback: { iss: ["{issuer}", "{issuer}"] }
    - callback: { iss: "{issuer}?a=b" }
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
