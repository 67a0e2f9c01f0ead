title: A refresh that draws server_error holds up neither that call nor the next
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  refresh: { error: server_error }
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - reach: refused-call
