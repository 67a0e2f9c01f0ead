title: When the user says no, the client fails without asking for a token
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  callback: { code: $absent, error: access_denied }
steps:
  - reach: authorization
    rule: auth/error-callback-is-failure
