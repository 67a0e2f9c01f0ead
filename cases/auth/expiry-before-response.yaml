title: A response that draws 401 is sent again with a new token
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
auth: {}
steps:
  - reach: result
  - ask: ping
    alone: true
  - disrupt: expire-tokens
  - ask: ping
    alone: true
    rule: auth/recovers-from-early-401
