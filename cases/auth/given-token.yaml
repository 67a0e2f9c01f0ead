title: The application's own token is sent, and its refusal ends the call
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authTokens: [proctor-given-token] } }
auth:
  guardsOnlyCalls: true
  phases:
    - accepts: [proctor-given-token]
    - {}
    - responses: { badToken: { status: 403, headers: { www-authenticate: 'Bearer error="insufficient_scope", scope="write"' } } }
    - responses: { badToken: { status: 403, headers: { www-authenticate: $absent } } }
steps:
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
