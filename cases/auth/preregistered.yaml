title: The client uses the id and secret that it was given
since: 3
revisions: 2025-11-25..
transports: [http]
official: { scenario: auth/pre-registration }
auth:
  client: [client]
  serverMetadata:
    registration_endpoint: $absent
    token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post]
steps:
  - reach: result
    rule: auth/supports-preregistration
