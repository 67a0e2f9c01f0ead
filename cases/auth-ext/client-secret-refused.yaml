title: Calls end when client credentials get no token
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  client: [clientCredentials]
  phases:
    - {}
    - token: { error: invalid_scope }
    - token: { error: invalid_client }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
