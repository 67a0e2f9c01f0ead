title: A refresh that draws 429 holds up neither that call nor the next
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  refresh: { error: slow_down }
  responses: { refresh: { status: 429, headers: { retry-after: "120" } } }
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - reach: refused-call
