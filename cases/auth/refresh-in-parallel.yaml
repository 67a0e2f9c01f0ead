title: Calls that are refused together do not each present the refresh token
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  expiresAfter: [0]
steps:
  - reach: refused-call
    calls: 4
