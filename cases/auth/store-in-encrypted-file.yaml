title: Tokens in an encrypted file are used, replaced and removed
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authStoreFile: encrypted } }
auth:
  guardsOnlyCalls: true
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: result
    rule: options/take-effect
  - { do: { use: { option: authStatus } }, as: stored }
  - { await: stored, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
  - { do: { use: { option: authLogout, with: forget } }, as: logout }
  - { await: logout, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: removed }
  - { await: removed, returns: { ok: { loggedIn: false } }, rule: options/take-effect }
