title: A refresh that the application asks for ends when there is no refresh token
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  token: { refresh_token: $absent }
steps:
  - reach: result
  - { do: { use: { option: authRefresh } }, as: refresh }
  - { await: refresh, returns: { $either: [{ ok: $present }, { error: $present }] }, rule: options/take-effect }
  - reach: result
