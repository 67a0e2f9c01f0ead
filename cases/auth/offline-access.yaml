title: A client that asks for offline access has registered for refresh tokens
since: 2
revisions: 2026-07-28
transports: [http]
official: { scenario: auth/offline-access-scope }
auth:
  serverMetadata: { scopes_supported: [files:read, offline_access] }
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
steps:
  - reach: result
