title: The client stops stepping up when it does not help
since: 2
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/scope-retry-limit }
auth:
  callScope: files:write
  refuses: calls
  token: { refresh_token: $absent }
steps:
  - reach: refused-call
