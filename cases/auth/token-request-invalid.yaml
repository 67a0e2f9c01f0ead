title: The reason for a token request that the server finds invalid reaches the application
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { error: invalid_request, error_description: A parameter is missing. }
steps:
  - reach: token
    rule: auth/token-error-is-failure
