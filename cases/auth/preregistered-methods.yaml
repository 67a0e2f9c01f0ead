title: A pre-registered client picks a way to authenticate from each list
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [client]
  phases:
    - serverMetadata: { token_endpoint_auth_methods_supported: $absent }
    - serverMetadata: { token_endpoint_auth_methods_supported: [] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [none, client_secret_post] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [none, client_secret_basic] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [private_key_jwt, client_secret_post, client_secret_basic] }
    - demandsClientId: true
    - serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic] }
      demandsClientId: true
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
  - disrupt: expire-tokens
  - do: { use: { option: authClearStore } }
  - reach: refused-call
