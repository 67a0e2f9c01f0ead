title: Closing the client closes its GET stream
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - do: close
  - expect: { event: closed }
    rule: http/silent-after-close
