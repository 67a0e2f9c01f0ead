title: A step-up that did not help is not repeated for every later call
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  callScope: files:write
  refuses: calls
  token: { refresh_token: $absent }
steps:
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
  - reach: refused-call
