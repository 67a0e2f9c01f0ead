title: After a 403 the client authorizes for the further scope, and calls again
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/scope-step-up }
auth:
  challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"'
  callScope: files:write
  token: { refresh_token: $absent }
steps:
  - reach: refused-call
