title: The application learns the state of its login while refreshes fail
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  refresh: { error: temporarily_unavailable }
steps:
  - reach: result
  - { do: { use: { option: authRefresh } }, as: first }
  - { await: first, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - { do: { use: { option: authRefresh } }, as: second }
  - { await: second, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: still }
  - { await: still, returns: { ok: { loggedIn: true } }, rule: options/take-effect }
  - reach: result
