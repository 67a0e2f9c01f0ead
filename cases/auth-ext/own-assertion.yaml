title: An assertion that the application has signed gets a token
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true, options: { authOwnAssertion: true, authScopes: [read] } }
auth:
  client: [privateKey]
  guardsOnlyCalls: true
  callScope: read
steps:
  - reach: result
    rule: options/take-effect
  - reach: result
