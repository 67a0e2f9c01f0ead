title: A login ends when the token endpoint is no web address
since: 3
revisions: 2025-06-18..
transports: [http]
breaks: The token endpoint is no web address
auth:
  serverMetadata: { token_endpoint: "proctor-test://issuer/token" }
steps:
  - reach: server-metadata
