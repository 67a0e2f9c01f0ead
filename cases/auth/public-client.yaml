title: A public client names itself and sends no secret
since: 2
revisions: 2025-06-18..
transports: [http]
official: { scenario: auth/token-endpoint-auth-none }
auth:
  serverMetadata: { token_endpoint_auth_methods_supported: [none] }
steps:
  - reach: result
