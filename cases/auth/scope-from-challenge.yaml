title: The client asks for the challenge's scope, and not for all that is listed
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/scope-from-www-authenticate }
auth:
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
  resourceMetadata: { scopes_supported: [files:read, files:write] }
steps:
  - reach: result
