title: An event stream with CRLF line ends is understood
transports: [http]
server: { habits: [crlf] }
steps:
  - do: call
    rule: http/parses-event-stream
