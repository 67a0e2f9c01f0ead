title: A token request with a client secret asks for the application's scopes
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true, options: { authScopes: [read, write] } }
auth:
  client: [clientCredentials]
  guardsOnlyCalls: true
  callScope: read write
steps:
  - reach: result
    rule: options/take-effect
  - reach: result
