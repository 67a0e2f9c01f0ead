title: A public client refreshes with the same key
since: 3
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/dpop }
auth:
  client: [dpop]
  expiresAfter: [0]
steps:
  - reach: result
