title: Calls end when each login is good for only one of them
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  token: { refresh_token: $absent }
  expiresAfter: [1, 1, 1, 1, 1, 1, 1]
steps:
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
