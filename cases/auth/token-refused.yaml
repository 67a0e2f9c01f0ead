title: A token endpoint that keeps refusing leads to a failure
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { error: invalid_grant }
steps:
  - reach: token
    rule: auth/token-error-is-failure
