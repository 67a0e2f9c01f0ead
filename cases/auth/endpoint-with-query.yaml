title: The authorization endpoint keeps its own query
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  serverMetadata: { authorization_endpoint: "{issuer}/oauth/authorize?tenant=blue" }
steps:
  - reach: result
