title: Each refresh uses the newest refresh token
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  expiresAfter: [0, 1]
steps:
  - reach: refused-call
  - reach: refused-call
