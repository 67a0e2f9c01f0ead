title: Documents with all their optional members are accepted
since: 3
revisions: 2025-06-18..
transports: [http]
auth:
  resourceMetadata:
    resource_name: Files
    resource_documentation: https://example.com/docs
    resource_policy_uri: https://example.com/policy
    resource_tos_uri: https://example.com/terms
    jwks_uri: https://example.com/keys
    bearer_methods_supported: [header, body]
    resource_signing_alg_values_supported: [ES256]
    tls_client_certificate_bound_access_tokens: false
    dpop_bound_access_tokens_required: false
  serverMetadata:
    service_documentation: https://example.com/docs
    op_policy_uri: https://example.com/policy
    op_tos_uri: https://example.com/terms
    ui_locales_supported: [en-GB]
    response_types_supported: [token, code]
    response_modes_supported: [query, fragment]
    code_challenge_methods_supported: [plain, S256]
    revocation_endpoint: https://example.com/revoke
    revocation_endpoint_auth_methods_supported: [none]
    introspection_endpoint: https://example.com/introspect
    token_endpoint_auth_signing_alg_values_supported: [RS256]
  registration:
    client_id_issued_at: 1735689600
    client_uri: https://example.com/client
    logo_uri: https://example.com/logo.png
    contacts: [admin@example.com]
    software_id: "4711"
    software_version: "1.0"
steps:
  - reach: result
    rule: auth/optional-members
