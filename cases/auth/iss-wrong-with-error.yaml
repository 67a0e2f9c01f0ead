title: The error in a callback from another issuer is not passed on
since: 2
revisions: 2026-07-28
transports: [http]
breaks: The callback is from another issuer
auth:
  callback: { code: $absent, iss: https://elsewhere.example, error: access_denied, error_description: Call this number now }
steps:
  - reach: authorization
