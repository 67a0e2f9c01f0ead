title: Tokens that the application puts back are used and refreshed
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  resourceMetadata: { scopes_supported: [read] }
steps:
  - reach: result
  - { do: { use: { option: authBackup, with: save } }, as: save }
  - { await: save, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: authLogout, with: forget } }, as: logout }
  - { await: logout, returns: { ok: { revoked: false } }, rule: options/take-effect }
  - { do: { use: { option: authBackup, with: restore } }, as: restore }
  - { await: restore, returns: { ok: $present }, rule: options/take-effect }
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: restored }
  - { await: restored, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: result
    rule: options/take-effect
