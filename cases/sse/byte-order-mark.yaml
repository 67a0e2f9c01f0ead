title: The stream may begin with a byte order mark
since: 3
transports: [sse]
server: { habits: [byte-order-mark] }
steps:
  - do: connect
    rule: sse/reads-message-events
