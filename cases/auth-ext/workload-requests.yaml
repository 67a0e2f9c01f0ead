title: A workload presents its JWT again when its token has run out
since: 3
revisions: 2026-07-28
transports: [http]
# A client may have this grant and no code flow.
despite: [auth]
client: { errors: true }
auth:
  client: [workload]
  guardsOnlyCalls: true
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: result
