# The login. Each `value` is merged into the case, in the order of this file. A conversation begins with `reach: result`,
# under the last rule that is named here, unless a value brings steps of its own.

- name: authorization
  words: a server that demands a login
  revisions: 2025-03-26..
  transports: [http]
  needs: [auth]
  rate: 22
  chance: 100
  value: { auth: {} }
- name: grant
  leads_on: true
  words: other grants and kinds of client
  with: [authorization]
  rate: 30
  variants:
    - { name: own-state, words: a library that checks state, revisions: 2025-06-18.., needs: [auth.state], value: { auth: { client: [state] } } }
    - name: preregistered
      words: a client that was registered before
      revisions: 2025-11-25..
      needs: [auth.client]
      rules: [auth/supports-preregistration]
      value:
        auth:
          client: [client]
          serverMetadata: { registration_endpoint: $absent, token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post] }
    - name: metadata-document
      words: a client with a metadata URL
      revisions: 2025-11-25..
      needs: [auth.metadataUrl]
      value: { auth: { client: [metadataUrl], serverMetadata: { client_id_metadata_document_supported: true } } }
    - name: metadata-document-not-offered
      words: a metadata URL that the server does not take
      revisions: 2025-11-25..
      needs: [auth.metadataUrl]
      value: { auth: { client: [metadataUrl] } }
    - { name: dpop, words: DPoP, revisions: 2025-11-25.., needs: [auth.dpop], value: { auth: { client: [dpop] } } }
    - { name: dpop-nonce, words: DPoP with nonces, revisions: 2025-11-25.., needs: [auth.dpop], value: { auth: { client: [dpop], dpopNonce: true } } }
- name: machine-grant
  leads_on: true
  words: a login without a user
  revisions: 2025-11-25..
  with: [authorization]
  without: [grant]
  rate: 20
  variants:
    - { name: client-credentials, words: the client credentials grant, needs: [auth.clientCredentials], rules: [auth-ext/credentials-grant], value: { auth: { client: [clientCredentials] } } }
    - { name: private-key, words: a signed assertion, needs: [auth.privateKey], rules: [auth-ext/credentials-grant], value: { auth: { client: [privateKey] } } }
    - { name: enterprise, words: an identity provider's grant, needs: [auth.enterprise], rules: [auth-ext/grant-is-presented], value: { auth: { client: [enterprise] } } }
    - { name: workload, words: a workload's assertion, needs: [auth.workload], rules: [auth-ext/workload-grant], value: { auth: { client: [workload] } } }

# Discovery

- name: resource-metadata-place
  words: resource metadata at another address
  revisions: 2025-06-18..
  with: [authorization]
  variants:
    - { name: metadata-at-named-url, words: resource metadata that only the challenge names, rules: [auth/challenge-url-is-used], value: { auth: { resourceMetadataAt: /about/this-server.json } } }
    - { name: metadata-at-odd-url, words: a metadata URL with a comma and an equals sign, rules: [auth/challenge-url-is-used], value: { auth: { resourceMetadataAt: "/about/a,b=c;d" } } }
    - { name: metadata-at-url-with-capitals, words: a metadata URL with capitals and an escape, rules: [auth/challenge-url-is-used], value: { auth: { resourceMetadataAt: /Tenants/Blue%20Team%2FEU/Meta } } }
    - name: metadata-not-named
      words: a challenge that names no metadata
      revisions: 2025-11-25..
      without: [dpop, dpop-nonce]
      rules: [auth/well-known-fallback]
      value: { auth: { challenge: 'Bearer realm="mcp"' } }
    - name: bare-challenge
      words: a challenge with no parameter
      revisions: 2025-11-25..
      without: [dpop, dpop-nonce]
      rules: [auth/well-known-fallback]
      value: { auth: { challenge: Bearer } }
- name: challenge
  words: other forms of the challenge
  revisions: 2025-06-18..
  with: [authorization]
  without: [metadata-not-named, bare-challenge, dpop, dpop-nonce]
  rules: [auth/parses-challenge]
  variants:
    - { name: challenge-with-scope, words: a challenge with a scope, value: { auth: { challenge: 'Bearer resource_metadata="{metadata}", scope="files:read"' } } }
    - { name: challenge-with-scopes, words: a challenge that begins with several scopes, value: { auth: { challenge: 'Bearer scope="files:read https://example.com/a,b profile", resource_metadata="{metadata}"' } } }
    - { name: challenge-scope-capitals, words: a challenge whose scopes have capitals and punctuation, value: { auth: { challenge: 'Bearer resource_metadata="{metadata}", scope="Files.Read.All repo+a%2F=b"' } } }
    - { name: challenge-longer-names, words: a challenge with a parameter whose name ends in another's, value: { auth: { challenge: 'Bearer resource_metadata="{metadata}", scope="files:read", max_scope="files:admin"' } } }
    - { name: challenge-with-realm, words: a challenge with a realm and no spaces, value: { auth: { challenge: 'Bearer realm="Files, Inc.",resource_metadata="{metadata}",scope="files:read"' } } }
    - { name: challenge-bare-value, words: a challenge with an unquoted value, value: { auth: { challenge: 'Bearer scope=files.read, resource_metadata="{metadata}"' } } }
    - { name: challenge-lower-case, words: a challenge with its scheme in lower case, value: { auth: { challenge: 'bearer resource_metadata="{metadata}", scope="files:read"' } } }
    - { name: challenge-capitals, words: a challenge with capitals in its names, value: { auth: { challenge: 'Bearer Scope="files:read", Resource_Metadata="{metadata}"' } } }
    - { name: challenge-quoted-text, words: a challenge with a parameter inside a quoted value, value: { auth: { challenge: 'Bearer error_description="Do not ask for scope=admin here", scope="files:read", resource_metadata="{metadata}"' } } }
    - { name: challenge-among-others, words: a challenge after another scheme's, rules: [auth/finds-bearer-among-challenges], value: { auth: { challenge: 'Basic realm="staff", Bearer resource_metadata="{metadata}", scope="files:read"' } } }
- name: issuer
  words: other places for the authorization server and its metadata
  with: [authorization]
  without: [enterprise]
  variants:
    - { name: issuer-with-path, words: an issuer with a path, revisions: 2025-06-18.., rules: &path [auth/discovery-order-with-path], value: { auth: { issuerPath: /tenant } } }
    - { name: issuer-with-long-path, words: an issuer with a path of several segments, revisions: 2025-06-18.., rules: *path, value: { auth: { issuerPath: /realms/My-Team/v2.0 } } }
    - { name: issuer-with-slash, words: an issuer that ends with a slash, revisions: 2025-06-18.., value: { auth: { issuerPath: / } } }
    - { name: issuer-path-with-slash, words: an issuer whose path ends with a slash, revisions: 2025-06-18.., value: { auth: { issuerPath: /tenant/ } } }
    - { name: issuer-on-own-origin, words: an issuer on the MCP server's origin, revisions: 2025-06-18.., without: [machine-grant], value: { auth: { sameOrigin: true } } }
    - { name: openid-configuration, words: only an OpenID configuration, revisions: 2025-11-25.., rules: [auth/supports-oidc-discovery], value: { auth: { serverMetadataAt: /.well-known/openid-configuration } } }
    - { name: openid-before-path, words: an OpenID configuration before the issuer's path, revisions: 2025-11-25.., rules: *path, value: { auth: { issuerPath: /tenant, serverMetadataAt: /.well-known/openid-configuration/tenant } } }
    - { name: openid-after-path, words: an OpenID configuration after the issuer's path, revisions: 2025-11-25.., rules: *path, value: { auth: { issuerPath: /a/v2.0, serverMetadataAt: /a/v2.0/.well-known/openid-configuration } } }
    - { name: several-issuers, words: two authorization servers, revisions: 2025-06-18.., without: [grant, machine-grant], rules: [auth/picks-a-listed-server], value: { auth: { resourceMetadata: { authorization_servers: ["{issuer}", "{other}"] } } } }
    - { name: default-endpoints, words: an authorization server without metadata, revisions: 2025-03-26, rules: [auth/default-endpoints], value: { auth: { serverMetadataAt: nowhere } } }
- name: resource-members
  words: optional members of the resource metadata
  revisions: 2025-06-18..
  with: [authorization]
  rules: &optional [auth/optional-members]
  variants:
    - { name: listed-scopes, words: listed scopes, value: { auth: { resourceMetadata: { scopes_supported: [files:read, files:write, profile] } } } }
    - { name: listed-url-scopes, words: listed scopes that are URLs, value: { auth: { resourceMetadata: { scopes_supported: ["api://files/.default", "a+b&c=d"] } } } }
    - { name: listed-scope-capitals, words: listed scopes of which one begins with another, value: { auth: { resourceMetadata: { scopes_supported: [Files.ReadWrite, Files.Read, files.read] } } } }
    - { name: no-listed-scopes, words: an empty list of scopes, value: { auth: { resourceMetadata: { scopes_supported: [] } } } }
    - { name: described-resource, words: a resource with a name and documents, value: { auth: { resourceMetadata: { resource_name: Fichiers privés, "resource_name#de": Dateien, resource_documentation: "https://example.com/docs", bearer_methods_supported: [body, header] } } } }
    - { name: unknown-resource-member, words: an unknown member of the resource metadata, rules: [auth/ignores-unknown-metadata], value: { auth: { resourceMetadata: { x_example: { nested: [1, null] } } } } }
- name: server-members
  words: optional members of the authorization server's metadata
  with: [authorization]
  without: [default-endpoints, machine-grant]
  rules: *optional
  variants:
    - { name: plainest-metadata, words: metadata without its optional members, without: [preregistered], value: { auth: { serverMetadata: { grant_types_supported: $absent, token_endpoint_auth_methods_supported: $absent } } } }
    - { name: no-iss, words: a server that does not promise iss, value: { auth: { serverMetadata: { authorization_response_iss_parameter_supported: $absent } } } }
    - { name: iss-off, words: a server that says that it sends no iss, value: { auth: { serverMetadata: { authorization_response_iss_parameter_supported: false } } } }
    - { name: further-methods, words: further methods before the usual ones, value: { auth: { serverMetadata: { code_challenge_methods_supported: [plain, S256], response_types_supported: [token, code id_token, code], response_modes_supported: [fragment, query] } } } }
    - { name: offline-access, words: the scope offline_access, value: { auth: { serverMetadata: { scopes_supported: [openid, offline_access, files:read, files:write, profile] } } } }
    - { name: endpoint-with-query, words: an authorization endpoint with a query, value: { auth: { serverMetadata: { authorization_endpoint: "{issuer}/oauth/authorize?tenant=blue" } } } }
    - { name: token-endpoint-with-query, words: a token endpoint with a query, value: { auth: { serverMetadata: { token_endpoint: "{issuer}/oauth/token?p=b2c" } } } }

# Registration and the callback

- name: client-authentication
  words: the ways in which a client authenticates
  with: [authorization]
  without: [grant, machine-grant, default-endpoints, plainest-metadata, several-issuers]
  variants:
    - { name: public-client, words: a public client, value: { auth: { serverMetadata: { token_endpoint_auth_methods_supported: [none] }, registration: { token_endpoint_auth_method: none } } } }
    - { name: secret-in-basic, words: a secret for HTTP Basic, value: { auth: { serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post] }, registration: { token_endpoint_auth_method: client_secret_basic } } } }
    - { name: secret-in-body, words: a secret for the body, value: { auth: { serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_post] }, registration: { token_endpoint_auth_method: client_secret_post } } } }
    - { name: reserved-secret-in-body, words: a secret with reserved characters for the body, value: { auth: { serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_post] }, registration: { token_endpoint_auth_method: client_secret_post, client_secret: "proctor+secret&a=%2F" } } } }
    - { name: reserved-secret-in-basic, words: a secret with reserved characters for HTTP Basic, rules: [auth/basic-is-form-encoded], value: { auth: { serverMetadata: { token_endpoint_auth_methods_supported: [client_secret_basic, client_secret_post] }, registration: { token_endpoint_auth_method: client_secret_basic, client_secret: "proctor+secret%2F=" } } } }
- name: registration-members
  words: optional members of the answer to a registration
  with: [authorization]
  without: [preregistered, metadata-document, machine-grant]
  rules: *optional
  variants:
    - { name: plainest-registration, words: a registration with little more than an id, value: { auth: { registration: { client_name: $absent, grant_types: $absent, response_types: $absent, application_type: $absent, scope: $absent } } } }
    - { name: dated-registration, words: a registration with dates, value: { auth: { registration: { client_id_issued_at: 1735689600, client_secret_expires_at: 4102444800 } } } }
    - { name: managed-registration, words: a registration with further members, value: { auth: { registration: { registration_client_uri: "https://example.com/client", contacts: [], x_example: null } } } }
    - { name: secret-never-expires, words: a secret that never expires, value: { auth: { registration: { client_id_issued_at: 0, client_secret_expires_at: 0 } } } }
    - { name: odd-public-client-id, words: a public client's id with reserved characters, with: [public-client], value: { auth: { registration: { client_id: "urn:proctor:Client+{n}%2F&" } } } }
    - { name: odd-client-id, words: a client id with reserved characters, with: [secret-in-body], value: { auth: { registration: { client_id: "proctor+client/{n}=&" } } } }
- name: callback-members
  words: further parameters of the callback
  with: [authorization]
  without: [machine-grant]
  rules: [auth/ignores-unknown-callback-parameters]
  value: { auth: { callback: { session_state: a b+c, scope: profile, x_example: "" } } }
- name: reserved-code
  words: an authorization code with reserved characters
  with: [authorization]
  without: [machine-grant]
  value: { auth: { callback: { code: "4/proctor+code{n} %2F&=" } } }

# Tokens

- name: token-members
  words: the forms of a token response
  with: [authorization]
  rules: *optional
  variants:
    - { name: token-without-lifetime, words: a token without expires_in or scope, value: { auth: { token: { expires_in: $absent, scope: $absent } } } }
    - { name: long-lived-token, words: a token that is good for a century, value: { auth: { token: { expires_in: 3153600000 } } } }
    - { name: token-type-case, words: a token type in lower case, without: [dpop, dpop-nonce], rules: [auth/token-type-any-case], value: { auth: { token: { token_type: bearer } } } }
    - { name: token-type-capitals, words: a token type in capitals, without: [dpop, dpop-nonce], rules: [auth/token-type-any-case], value: { auth: { token: { token_type: BEARER } } } }
    - { name: opaque-token, words: a token that looks like a broken JWT, rules: [auth/token-is-opaque], value: { auth: { token: { access_token: "eyJhbGci.not.a-jwt{n}_~+/==" } } } }
    - { name: reserved-refresh-token, words: a refresh token with reserved characters, without: [machine-grant], value: { auth: { token: { refresh_token: "1//proctor+refresh{n}&%2F==" } } } }
    - { name: token-with-capitals, words: a token that begins with its scheme's name, value: { auth: { token: { access_token: "Bearer.proctor-Token{n}==" } } } }
    - { name: token-with-id-token, words: a token response with an ID token, value: { auth: { token: { id_token: "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0." } } } }
    - { name: unknown-token-members, words: unknown members of a token response, rules: [auth/ignores-unknown-token-members], value: { auth: { token: { ext_expires_in: 60, not-before-policy: 0, x_example: { nested: [1, null] } } } } }
- name: refresh
  words: what a refresh brings
  with: [authorization]
  without: [machine-grant]
  variants:
    - { name: no-rotation, words: a refresh that brings no new refresh token, with: [secret-in-body], value: { auth: { refresh: { refresh_token: $absent } } } }
    - { name: plain-refresh, words: a refresh without expires_in or scope, value: { auth: { refresh: { expires_in: $absent, scope: $absent } } } }
    - { name: refresh-once, words: refresh tokens that are good once, value: { auth: { refreshesOnce: true } } }
    - { name: no-refresh-token, words: no refresh token, value: { auth: { token: { refresh_token: $absent } } } }
    - { name: refresh-refused, words: a refresh that is refused, value: { auth: { refresh: { error: invalid_grant } } } }
- name: token-life
  leads_on: true
  words: tokens that run out at a call
  with: [authorization]
  # Without a refresh token, it may be the application that logs in again, and that then repeats its call from the start.
  without: [machine-grant, no-refresh-token, refresh-refused]
  chance: 80
  rules: &early [auth/recovers-from-early-401]
  variants:
    - { name: expiry, words: a token that runs out, value: { auth: { expiresAfter: [0] } } }
    - { name: later-expiry, words: a token that runs out after a call, value: { auth: { expiresAfter: [1] } } }
    - { name: repeated-expiry, words: tokens that run out again and again, value: { auth: { expiresAfter: [0, 1, 1, 2] } } }
- name: oauth-responses
  words: the forms of OAuth's HTTP responses
  with: [authorization]
  rules: *optional
  variants:
    - name: oauth-charset
      words: OAuth's documents with a charset
      value: { auth: { responses: { metadata: &charset { headers: { content-type: "application/json;charset=UTF-8" } }, registration: *charset, token: *charset } } }
    - { name: not-found-page, words: a page of HTML with each 404, value: { auth: { responses: { notFound: { headers: { content-type: text/html }, body: <h1>Not Found</h1> } } } } }
    - { name: not-found-json, words: JSON with each 404, value: { auth: { responses: { notFound: { headers: { content-type: application/json }, body: '{"detail":"Not Found"}' } } } } }
    - name: refusal-with-message
      words: a JSON-RPC error with each 401
      value: { auth: { responses: { noToken: &refusal { headers: { content-type: application/json }, body: '{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"Unauthorized"}}' }, badToken: *refusal } } }

# Logins that need the user again, or that end. A new login repeats a call from its start, so nothing follows these.

- name: machine-token-life
  words: a machine's tokens that run out
  with: [machine-grant]
  without: [enterprise, workload]
  needs: [requests]
  last: true
  chance: 70
  value:
    auth: { expiresAfter: [0, 1, 1] }
    steps: [&renewed { reach: result, rule: auth-ext/credentials-token-renewed }, *renewed, *renewed]
- name: further-login
  leads_on: true
  words: a second login
  with: [authorization]
  without: [machine-grant, token-life]
  last: true
  rate: 25
  variants:
    - name: two-expiries
      words: two tokens that run out
      needs: [requests]
      value:
        auth: { expiresAfter: [1, 1] }
        steps: [{ reach: result }, &again { reach: result, rule: auth/recovers-from-early-401 }, *again]
    - name: parallel-expiry
      words: a token that runs out for several calls at once
      needs: [requests]
      without: [no-refresh-token, refresh-refused]
      value: { auth: { expiresAfter: [0] }, steps: [{ reach: result, calls: 3 }] }
    - name: step-up
      words: a call that needs a further scope
      revisions: 2025-11-25..
      value: { auth: { callScope: files:admin }, steps: [{ reach: refused-call }] }
    - name: step-up-and-expiry
      words: a further scope, and then a token that runs out
      revisions: 2025-11-25..
      needs: [requests]
      value: { auth: { callScope: files:admin mail:send, expiresAfter: [9, 1] }, steps: [{ reach: refused-call }, { reach: refused-call }] }
    - name: step-up-to-similar-scope
      words: a further scope whose name is part of one that has been granted
      revisions: 2025-11-25..
      without: [challenge, dpop, dpop-nonce, metadata-not-named, bare-challenge]
      value:
        auth: { challenge: 'Bearer resource_metadata="{metadata}", scope="files:write-own Files:write"', callScope: files:write }
        steps: [{ reach: refused-call }]
    - name: expiry-and-step-up
      words: a token that runs out at a call that needs a further scope
      revisions: 2025-11-25..
      without: [no-refresh-token, refresh-refused]
      value: { auth: { callScope: files:admin, expiresAfter: [0] }, steps: [{ reach: refused-call }] }
    - name: step-up-in-vain
      words: a further scope that does not help
      revisions: 2025-11-25..
      value: { auth: { callScope: files:admin, refuses: calls }, steps: [{ reach: refused-call }] }
    - name: issuer-moves
      words: a move to another issuer
      revisions: 2026-07-28..
      without: [grant, several-issuers, client-authentication, registration-members]
      value: { auth: { moves: at-call }, steps: [{ reach: result }] }
- name: refused-login
  words: a login that is refused
  with: [authorization]
  without: [further-login, token-life, machine-token-life, refresh, token-members]
  last: true
  rate: 12
  variants:
    - name: access-denied
      words: a user who says no
      without: [machine-grant]
      value: { auth: { callback: { code: $absent, error: access_denied } }, steps: [{ reach: authorization, rule: auth/error-callback-is-failure }] }
    - name: token-refused
      words: a token request that is refused
      value: { auth: { token: { error: invalid_grant } }, steps: [&refused { reach: token, rule: auth/token-error-is-failure }] }
    - name: token-refused-with-reason
      words: a token request that is refused with a reason
      without: [machine-grant]
      value: { auth: { token: { error: invalid_request, error_description: A parameter is missing. } }, steps: [*refused] }
    - name: token-unavailable
      words: a 503 for the token request
      without: [machine-grant]
      value: { auth: { unavailable: token }, steps: [*refused] }
    - name: refresh-unavailable
      words: a 503 for a refresh
      without: [machine-grant]
      value: { auth: { expiresAfter: [0], unavailable: refresh }, steps: [{ reach: refused-call, rule: auth/token-error-is-failure }] }
    - name: registration-refused
      words: a registration that is refused
      revisions: 2026-07-28..
      without: [grant, machine-grant, client-authentication, registration-members]
      value:
        auth: { registration: { error: invalid_redirect_uri, error_description: This server takes no loopback redirect. } }
        steps: [{ reach: registration, rule: auth/survives-refused-registration }]
    - name: endless-401
      words: a server that takes no token
      value: { auth: { refuses: requests }, steps: [{ reach: token }] }
