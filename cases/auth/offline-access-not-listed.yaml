title: The client does not ask for offline access that is not listed
since: 2
revisions: 2026-07-28
transports: [http]
official: { scenario: auth/offline-access-not-supported }
auth:
  serverMetadata: { scopes_supported: [files:read] }
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
steps:
  - reach: result
