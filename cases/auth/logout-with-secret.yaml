title: A client with a secret authenticates when it revokes
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  client: [client]
  guardsOnlyCalls: true
  serverMetadata: { revocation_endpoint: "{issuer}/revoke" }
steps:
  - reach: result
  - { do: { use: { option: authLogout, with: forget } }, as: only-forgotten }
  - { await: only-forgotten, returns: { ok: { revoked: false } }, rule: options/take-effect }
  - reach: result
  - { do: { use: { option: authLogout, with: revoke } }, as: revoked }
  - { await: revoked, returns: { ok: { revoked: true } }, rule: options/take-effect }
