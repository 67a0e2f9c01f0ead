title: An unknown field in an event is ignored
transports: [http]
server: { habits: [unknown-field] }
steps:
  - do: call
    rule: http/parses-event-stream
