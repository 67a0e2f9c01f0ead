title: Without a scope in the challenge, the client asks for all that is listed
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/scope-from-scopes-supported }
auth:
  resourceMetadata: { scopes_supported: [files:read, files:write, profile] }
steps:
  - reach: result
