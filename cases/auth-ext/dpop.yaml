title: Each request has a fresh proof of the key that the token is bound to
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/dpop }
auth:
  client: [dpop]
steps:
  - reach: result
