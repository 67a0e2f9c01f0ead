title: A login asks for the application's scopes
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authScopes: [read, write] } }
auth:
  guardsOnlyCalls: true
  callScope: read write
steps:
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: result
