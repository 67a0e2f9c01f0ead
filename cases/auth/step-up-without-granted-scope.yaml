title: A step-up keeps the earlier scopes although the token response did not name them
since: 2
revisions: 2026-07-28
transports: [http]
auth:
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
  callScope: files:write
  token: { refresh_token: $absent, scope: $absent }
steps:
  - reach: refused-call
