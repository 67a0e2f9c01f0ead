title: A client with client credentials gets a token, and its later calls end when they need more
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  client: [clientCredentials]
  guardsOnlyCalls: true
  challenge: 'Bearer resource_metadata="{metadata}", scope="read"'
  phases: [{}, { callScope: write }, { callScope: admin, refuses: calls }, { refuses: requests }]
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
