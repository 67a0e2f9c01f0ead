title: A login whose token request draws 503 ends
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  unavailable: token
steps:
  - reach: token
    rule: auth/token-error-is-failure
