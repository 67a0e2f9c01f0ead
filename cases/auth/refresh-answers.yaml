title: Each kind of answer to a refresh holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: Some answers have no usable token
client: { errors: true }
auth:
  guardsOnlyCalls: true
  resourceMetadata: { scopes_supported: [read, write] }
  phases:
    - {}
    - refresh: { error: unauthorized_client }
    - {}
    - refresh: { access_token: $absent }
    - {}
    - refresh: { scope: read }
    - {}
    - refresh: { scope: $absent, refresh_token: $absent }
    - {}
    - refresh: { token_type: N_A }
    - {}
    - serverMetadata: { token_endpoint: "{issuer}/new/token" }
    - {}
    - refresh: { error: invalid_grant }
      token: { error: invalid_grant }
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
