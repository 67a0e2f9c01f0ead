title: The application learns whether its user is logged in
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  resourceMetadata: { scopes_supported: [read, write] }
  phases: [{}, { refresh: { error: invalid_grant } }]
steps:
  - do: connect
  - { do: { use: { option: authStatus } }, as: at-first }
  - { await: at-first, returns: { ok: { loggedIn: false } }, rule: options/take-effect }
  - { do: { use: { option: authRefresh } }, as: too-early }
  - { await: too-early, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - reach: result
  - { do: { use: { option: authStatus } }, as: logged-in }
  - { await: logged-in, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
  - disrupt: expire-tokens
  - { do: { use: { option: authRefresh } }, as: refused }
  - { await: refused, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: after-refusal }
  - { await: after-refusal, returns: { ok: $present }, rule: options/take-effect }
  - { do: { use: { option: authRefresh } }, as: refused-before }
  - { await: refused-before, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - reach: result
  - { do: { use: { option: authStatus } }, as: logged-in-again }
  - { await: logged-in-again, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
