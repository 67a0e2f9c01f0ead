title: Calls end when a client with pre-registered credentials is refused
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [client]
  phases:
    - token: { error: invalid_client }
    - token: { error: invalid_request }
    - {}
    - {}
    - refresh: { error: invalid_client }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
