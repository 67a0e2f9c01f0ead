title: A client that is closed while it waits to reconnect sends nothing more
since: 3
revisions: 2025-03-26..2025-11-25
transports: [http]
after: [get-stream]
server: { habits: [event-ids] }
steps:
  - expect: { http: { method: GET } }
    as: stream
  - ask: ping
    alone: true
  - disrupt: drop
    to: stream
  - pause: 100ms
  - do: close
  # What was sent before may still be on its way.
  - pause: 300ms
  - forbid: { http: $present }
    rule: http/silent-after-close
  - pause: 1500ms
