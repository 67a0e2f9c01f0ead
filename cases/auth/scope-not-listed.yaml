title: The client asks for the challenge's scope although the metadata does not list it
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
  resourceMetadata: { scopes_supported: [profile] }
steps:
  - reach: result
