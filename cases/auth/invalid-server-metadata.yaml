title: Metadata of the authorization server that is invalid holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The authorization server's metadata is invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { serverMetadata: { body: "<html>Sign in</html>", headers: { content-type: text/html } } }
    - responses: { serverMetadata: { body: "[]" } }
    - responses: { serverMetadata: { body: "null" } }
    - responses: { serverMetadata: { body: "{}" } }
    - responses: { serverMetadata: { body: "" } }
    - serverMetadata: { issuer: 7, authorization_endpoint: 7, token_endpoint: 7 }
    - serverMetadata: {
        registration_endpoint: 7, scopes_supported: 7, response_types_supported: 7, response_modes_supported: 7,
        grant_types_supported: 7, token_endpoint_auth_methods_supported: 7,
        token_endpoint_auth_signing_alg_values_supported: 7, service_documentation: 7, revocation_endpoint: 7,
        revocation_endpoint_auth_methods_supported: 7, revocation_endpoint_auth_signing_alg_values_supported: 7,
        introspection_endpoint: 7, introspection_endpoint_auth_methods_supported: 7,
        introspection_endpoint_auth_signing_alg_values_supported: 7, code_challenge_methods_supported: 7,
        client_id_metadata_document_supported: 7, authorization_response_iss_parameter_supported: 7,
        dpop_signing_alg_values_supported: 7 }
    - serverMetadata: { issuer: $absent }
    - serverMetadata: { authorization_endpoint: $absent }
    - serverMetadata: { token_endpoint: $absent }
    - serverMetadata: { registration_endpoint: $absent }
    - serverMetadata: { response_types_supported: [token] }
    - serverMetadata: { response_types_supported: $absent }
    - serverMetadata: { code_challenge_methods_supported: [] }
    - serverMetadataAt: /.well-known/openid-configuration
      serverMetadata: {
        issuer: 7, token_endpoint: 7, userinfo_endpoint: 7, jwks_uri: 7, acr_values_supported: 7,
        subject_types_supported: 7, id_token_signing_alg_values_supported: 7, claims_supported: 7,
        claims_parameter_supported: 7, request_parameter_supported: 7, op_policy_uri: 7, op_tos_uri: 7,
        ui_locales_supported: 7 }
    - serverMetadataAt: /elsewhere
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
