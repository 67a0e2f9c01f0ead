title: Client credentials do not go to another issuer that the resource names
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  client: [clientCredentials]
  resourceMetadata: { authorization_servers: ["{other}"] }
steps:
  - reach: resource-metadata
