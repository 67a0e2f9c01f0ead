title: Calls that need one further scope after another end
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true }
auth:
  guardsOnlyCalls: true
  phases:
    - callScope: read
    - callScope: write
    - callScope: read admin
    - callScope: delete
      responses: { lacksScope: { headers: { www-authenticate: 'Bearer error="insufficient_scope"' } } }
    - callScope: delete
      responses: { lacksScope: { headers: { www-authenticate: $absent }, body: Forbidden } }
steps:
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
