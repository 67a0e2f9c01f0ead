title: The refresh token stays in use when a refresh brings no other
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  expiresAfter: [0, 1]
  refresh: { refresh_token: $absent }
steps:
  - reach: refused-call
  - reach: refused-call
