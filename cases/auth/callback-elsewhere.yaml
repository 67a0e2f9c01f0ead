title: A callback counts only for the user and the session that began the login, and only once
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
steps:
  - do: connect
  - { do: { use: { option: authCallback, with: other-user } }, as: other-user }
  - { await: other-user, returns: { error: $present }, rule: options/take-effect }
  - { do: { use: { option: authCallback, with: other-session } }, as: other-session }
  - { await: other-session, returns: { error: $present }, rule: options/take-effect }
  - { do: { use: { option: authCallback, with: other-path } }, as: other-path }
  - { await: other-path, returns: { error: $present }, rule: options/take-effect }
  - { do: { use: { option: authStatus } }, as: refused }
  - { await: refused, returns: { ok: { loggedIn: false } }, rule: options/take-effect }
  - { do: { use: { option: authCallback, with: twice } }, as: twice }
  - { await: twice, returns: { ok: $present }, rule: options/take-effect }
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
