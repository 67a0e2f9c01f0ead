title: The scopes are asked for although the answer to the registration has none
since: 3
revisions: 2025-11-25..
transports: [http]
auth:
  resourceMetadata: { scopes_supported: [files:read, profile] }
  registration: { scope: $absent }
steps:
  - reach: result
