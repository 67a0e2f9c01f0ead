title: A client that acts for itself does not hang when the resource metadata is missing
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The resource metadata is missing
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  client: [clientCredentials]
  responses: { resourceMetadata: { status: 404 } }
steps:
  - reach: resource-metadata
