title: After a move to another issuer the client starts afresh there
since: 3
revisions: 2026-07-28
transports: [http]
official: { scenario: auth/authorization-server-migration }
auth:
  moves: at-call
steps:
  - reach: result
