title: With a token, the client answers a ping while a call is waiting for its response
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
auth: {}
steps:
  - reach: result
  - ask: ping
    alone: true
  - do: call
    as: call
  - ask: ping
    alone: true
