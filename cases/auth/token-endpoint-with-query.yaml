title: The token endpoint keeps its own query, also in a refresh
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  serverMetadata: { token_endpoint: "{issuer}/oauth/token?p=sign-in" }
  expiresAfter: [0]
steps:
  - reach: refused-call
