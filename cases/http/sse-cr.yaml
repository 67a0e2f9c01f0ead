title: An event stream with bare CR line ends is understood
transports: [http]
server: { habits: [cr] }
steps:
  - do: call
    rule: http/parses-event-stream
