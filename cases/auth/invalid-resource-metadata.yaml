title: Resource metadata that is invalid holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The resource metadata is invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { resourceMetadata: { body: "<html>Sign in</html>", headers: { content-type: text/html } } }
    - responses: { resourceMetadata: { body: "[]" } }
    - responses: { resourceMetadata: { body: "null" } }
    - responses: { resourceMetadata: { body: "{}" } }
    - responses: { resourceMetadata: { body: "" } }
    - resourceMetadata: { resource: 7, authorization_servers: 7 }
    - resourceMetadata: {
        jwks_uri: 7, scopes_supported: 7, bearer_methods_supported: 7, resource_signing_alg_values_supported: 7,
        resource_name: 7, resource_documentation: 7, resource_policy_uri: 7, resource_tos_uri: 7,
        tls_client_certificate_bound_access_tokens: 7, authorization_details_types_supported: 7,
        dpop_signing_alg_values_supported: 7, dpop_bound_access_tokens_required: 7 }
    - resourceMetadata: { resource: $absent }
    - resourceMetadata: { resource: not a URL }
    - resourceMetadata: { resource: "{resource}#part" }
    - resourceMetadata: { resource: "{resource}?tenant=a" }
    - resourceMetadata: { resource: "{resource}/" }
    - resourceMetadata: { resource: "https://{host}/mcp" }
    - resourceMetadata: { authorization_servers: [] }
    - resourceMetadata: { authorization_servers: $absent }
    - resourceMetadata: { authorization_servers: [7] }
    - resourceMetadata: { authorization_servers: [not a URL] }
    - resourceMetadata: { authorization_servers: ["proctor-test://issuer"] }
    - resourceMetadata: { authorization_servers: ["http://user:word@{host}"] }
    - resourceMetadata: { authorization_servers: ["{issuer}/a/../b"] }
    - resourceMetadata: { authorization_servers: ["{issuer}#part"] }
    - resourceMetadata: { authorization_servers: ["{issuer}/é"] }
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
