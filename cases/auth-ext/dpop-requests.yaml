title: A client with DPoP proves its key in a login and in a refresh
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  client: [dpop]
  guardsOnlyCalls: true
  dpopNonce: true
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: result
