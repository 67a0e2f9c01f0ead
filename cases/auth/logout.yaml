title: A logout removes the tokens, and revokes them where it can
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
    - serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
      token: { refresh_token: $absent }
    - serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
      responses: { revocation: { status: 503 } }
    - serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
      responses: { revocation: { status: 400, body: '{"error":"unsupported_token_type"}' } }
    - {}
steps:
  - do: connect
  - { do: { use: { option: authLogout, with: revoke } }, as: before-login }
  - { await: before-login, returns: { ok: { revoked: false } }, rule: options/take-effect }
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: refresh-token }
  - { await: refresh-token, returns: { ok: { revoked: true } }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: removed }
  - { await: removed, returns: { ok: { loggedIn: false } }, rule: options/take-effect }
  - disrupt: expire-tokens
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: access-token }
  - { await: access-token, returns: { ok: { revoked: true } }, rule: options/take-effect }
  - disrupt: expire-tokens
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: outage }
  - { await: outage, returns: { ok: { revoked: false } }, rule: options/take-effect }
  - disrupt: expire-tokens
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: refused }
  - { await: refused, returns: { ok: { revoked: false } }, rule: options/take-effect }
  - disrupt: expire-tokens
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: no-endpoint }
  - { await: no-endpoint, returns: { ok: { revoked: false } }, rule: options/take-effect }
