title: Calls end when each token is good for only one of them
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  resourceMetadata: { scopes_supported: [read] }
  expiresAfter: [1, 1, 1, 1, 1, 1, 1]
steps:
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
