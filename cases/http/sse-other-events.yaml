title: Events of another type than message are skipped
since: 2
transports: [http]
server: { habits: [other-events] }
steps:
  - do: call
    rule: http/parses-event-stream
