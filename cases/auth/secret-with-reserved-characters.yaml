title: A secret is form-encoded before it goes into Basic
since: 3
revisions: 2025-03-26..
transports: [http]
auth:
  serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post] }
  registration: { token_endpoint_auth_method: client_secret_basic, client_secret: "proctor+secret%2F=" }
steps:
  - reach: result
    rule: auth/basic-is-form-encoded
