title: A refused token is replaced by the next that the application supplies
since: 3
revisions: 2026-07-28
transports: [http]
client: { errors: true, options: { authTokens: [proctor-first-token, proctor-second-token, proctor-third-token] } }
auth:
  guardsOnlyCalls: true
  phases: [{ accepts: [proctor-first-token] }, { accepts: [proctor-second-token] }, {}, {}]
steps:
  - { forbid: { oauth: authorization }, rule: options/take-effect }
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: result
    rule: options/take-effect
  - disrupt: expire-tokens
  - reach: refused-call
  - disrupt: expire-tokens
  - reach: refused-call
