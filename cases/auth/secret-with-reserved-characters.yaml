title: A secret is form-encoded before it goes into Basic
since: 2
revisions: 2025-11-25..
transports: [http]
auth:
  serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic] }
  registration: { client_secret: "proctor+secret%2F=" }
steps:
  - reach: token
