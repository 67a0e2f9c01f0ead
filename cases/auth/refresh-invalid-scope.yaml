title: A refresh that draws invalid_scope holds up neither that call nor the next
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  refresh: { error: invalid_scope, error_description: Too wide. }
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - reach: refused-call
