title: A client that acts for itself revokes its token, and gets another
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true, options: { authScopes: [read] } }
auth:
  client: [clientCredentials]
  guardsOnlyCalls: true
  serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
steps:
  - reach: result
  - { do: { use: { option: authStatus } }, as: with-token }
  - { await: with-token, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
  - { do: { use: { option: authLogout, with: revoke } }, as: logout }
  - { await: logout, returns: { ok: { revoked: true } }, rule: options/take-effect }
  - reach: result
