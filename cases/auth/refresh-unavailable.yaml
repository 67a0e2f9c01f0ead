title: A refresh that draws 503 ends, and does not cost the user a new login
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  expiresAfter: [0]
  unavailable: refresh
steps:
  - reach: refused-call
    rule: auth/token-error-is-failure
