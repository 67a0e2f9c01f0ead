title: Fixed credentials are not shown to another issuer, and the application is told
since: 2
revisions: 2026-07-28
transports: [http]
auth:
  client: [client]
  resourceMetadata: { authorization_servers: ["{other}"] }
steps:
  - reach: resource-metadata
