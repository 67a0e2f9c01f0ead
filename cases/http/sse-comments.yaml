title: Comments in an event stream are ignored
transports: [http]
server: { habits: [comments] }
steps:
  - do: call
    rule: http/parses-event-stream
