title: A refresh that is refused with status 200 holds up neither that call nor the next
since: 3
revisions: 2026-07-28
transports: [http]
breaks: A refusal has the status of a success
client: { errors: true }
auth:
  guardsOnlyCalls: true
  refresh: { error: invalid_request }
  responses: { refresh: { status: 200 } }
steps:
  - reach: result
  - disrupt: expire-tokens
  - reach: refused-call
  - reach: refused-call
