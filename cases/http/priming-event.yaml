title: An event with an id and no data does not break the stream
revisions: 2025-11-25
transports: [http]
server: { habits: [priming] }
steps:
  - do: call
    rule: http/tolerates-priming-event
