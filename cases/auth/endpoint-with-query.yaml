title: The authorization endpoint keeps its own query
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  serverMetadata: { authorization_endpoint: "{issuer}/oauth/authorize?tenant=blue" }
steps:
  - reach: authorization
