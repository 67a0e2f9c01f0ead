title: An invalid answer to a registration holds up no call
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The answer to the registration is invalid
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - responses: { registration: { body: "<html>Sign in</html>", headers: { content-type: text/html } } }
    - responses: { registration: { body: "[]" } }
    - responses: { registration: { body: "null" } }
    - responses: { registration: { body: "{}" } }
    - responses: { registration: { body: "" } }
    - registration: { client_id: $absent }
    - registration: { client_id: 7 }
    - registration: {
        client_secret: [7], client_id_issued_at: [7], client_secret_expires_at: [7], redirect_uris: [7],
        token_endpoint_auth_method: [7], grant_types: [7], response_types: [7], application_type: [7],
        client_name: [7], client_uri: [7], logo_uri: [7], scope: [7], contacts: [7], tos_uri: [7], policy_uri: [7],
        jwks_uri: [7], software_id: [7], software_version: [7], software_statement: [7] }
    - registration: { client_secret: null, scope: null, client_uri: null }
    - registration: { client_secret: "", logo_uri: "", tos_uri: "" }
    - registration: { client_uri: not a URL, logo_uri: "javascript:void(0)" }
    - registration: { token_endpoint_auth_method: tls_client_auth }
    - registration: { token_endpoint_auth_method: client_secret_basic, client_secret: $absent }
    - registration: { token_endpoint_auth_method: client_secret_post, client_secret_expires_at: 1 }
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
