title: A GET stream that draws 401 when it comes back is opened with a new token
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream, get-again]
auth: {}
server: { habits: [event-ids], retryMs: 10 }
steps:
  - reach: result
  - ask: ping
    alone: true
  - disrupt: expire-tokens
  - disrupt: drop
  - ask: ping
    alone: true
