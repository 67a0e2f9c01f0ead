title: A GET stream that draws 401 is opened again with the application's next token
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true, options: { authTokens: [proctor-first-token, proctor-second-token] } }
after: [get-stream, get-again]
auth:
  phases: [{ accepts: [proctor-first-token] }, { accepts: [proctor-second-token] }]
server: { habits: [event-ids], retryMs: 10 }
steps:
  - reach: result
  - { ask: ping, alone: true }
  - disrupt: expire-tokens
  - disrupt: drop
  - { ask: ping, alone: true, rule: options/take-effect }
