title: Events of another type than message are skipped
since: 2
transports: [sse]
server: { habits: [other-events] }
steps:
  - do: call
    rule: sse/reads-message-events
