title: The authorization URL has the application's further parameters
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authParameters: { access_type: offline, login_hint: a b } } }
auth:
  guardsOnlyCalls: true
  offlineAccess: { access_type: offline }
steps:
  - reach: result
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - disrupt: expire-tokens
  - reach: result
    rule: options/take-effect
