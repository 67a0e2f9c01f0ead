title: The application logs in and refreshes before any call needs it
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  resourceMetadata: { scopes_supported: [read] }
  guardsOnlyCalls: true
steps:
  - do: connect
  - { do: { use: { option: authLogin } }, as: login }
  - { await: login, returns: { ok: $present }, rule: options/take-effect }
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
  - { do: { use: { option: authRefresh } }, as: refresh }
  - { await: refresh, returns: { ok: $present }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
