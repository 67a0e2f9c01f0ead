title: A login works with the `resource` that the application sets
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authResource: true } }
auth:
  guardsOnlyCalls: true
steps:
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: result
