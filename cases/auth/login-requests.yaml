title: Each request of a login fits what the metadata offers
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - resourceMetadata: { scopes_supported: [read, write] }
      serverMetadata: { scopes_supported: [read, write, offline_access] }
    - resourceMetadata: { scopes_supported: [read, offline_access] }
      serverMetadata: { scopes_supported: [read, offline_access], grant_types_supported: [authorization_code] }
    - serverMetadata: { scopes_supported: [offline_access] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_post] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic] }
    - serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_post] }
      registration: { token_endpoint_auth_method: $absent }
    - serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic] }
      registration: { token_endpoint_auth_method: $absent }
    - serverMetadata: { token_endpoint_auth_methods_supported: $absent }
      registration: { token_endpoint_auth_method: $absent }
    - serverMetadata: { authorization_endpoint: "{issuer}/authorize?tenant=a&empty=&response_type=code" }
    - issuerPath: /tenant/a
      serverMetadataAt: /tenant/a/.well-known/openid-configuration
    - challenge: Bearer realm="mcp"
      resourceMetadataAt: /.well-known/oauth-protected-resource
      resourceMetadata: { resource: "http://{host}" }
    - serverMetadata: { authorization_response_iss_parameter_supported: false }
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
