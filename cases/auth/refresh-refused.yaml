title: After a refused refresh the client starts over or gives up
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  expiresAfter: [0]
  refresh: { error: invalid_grant }
steps:
  - reach: refused-call
    rule: auth/refused-refresh-starts-over
