title: A login and a refresh work at the default endpoints
since: 3
revisions: 2025-03-26
transports: [http]
client: { errors: true }
auth:
  serverMetadataAt: nowhere
  expiresAfter: [1]
steps:
  - reach: result
  - reach: result
