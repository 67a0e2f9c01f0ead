title: A login is tried again at the next call, after each of its endpoints has been down
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { resourceMetadata: { status: 503, body: "" } }
    - responses: { serverMetadata: { status: 503, body: "" } }
    - responses: { registration: { status: 503, body: "" } }
    - callback: { code: $absent, error: temporarily_unavailable }
    - unavailable: token
    - {}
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
  - disrupt: expire-tokens
  - reach: refused-call
