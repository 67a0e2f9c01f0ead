title: The reason for a refused code reaches the application
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  token: { error: unauthorized_client, error_description: This client has been blocked. }
steps:
  - reach: token
    rule: auth/token-error-is-failure
