title: An event without an event field is a message
since: 2
transports: [http]
server: { habits: [no-event-field] }
steps:
  - do: call
    rule: http/parses-event-stream
