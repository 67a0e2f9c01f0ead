title: A message over several data lines is put together
transports: [http]
server: { habits: [multi-line] }
steps:
  - do: call
    rule: http/parses-event-stream
