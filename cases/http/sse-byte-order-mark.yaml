title: An event stream may begin with a byte order mark
since: 3
transports: [http]
server: { habits: [sse-replies, no-event-field, byte-order-mark] }
steps:
  - do: call
    rule: http/parses-event-stream
