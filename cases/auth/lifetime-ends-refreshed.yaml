title: A token that runs out before the first call is refreshed
since: 3
revisions: 2026-07-28
transports: [http]
breaks: The lifetime of the token is no whole number
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases: [{ token: { expires_in: 0.05 } }, {}]
steps:
  - do: connect
  - { do: { use: { option: authLogin } }, as: login }
  - { await: login, returns: { ok: $present }, rule: options/take-effect }
  - pause: 100ms
  - disrupt: expire-tokens
  - reach: result
