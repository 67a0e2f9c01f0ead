title: Without metadata the client uses the default endpoints
since: 2
revisions: 2025-03-26
transports: [http]
despite: [auth]
official: { scenario: auth/2025-03-26-oauth-endpoint-fallback }
auth:
  serverMetadataAt: nowhere
steps:
  - reach: result
    rule: auth/default-endpoints
