title: A public client names itself and sends no secret
since: 3
revisions: 2025-03-26..
transports: [http]
official: { scenario: auth/token-endpoint-auth-none }
auth:
  serverMetadata: { token_endpoint_auth_methods_supported: [none] }
  registration: { token_endpoint_auth_method: none }
steps:
  - reach: result
