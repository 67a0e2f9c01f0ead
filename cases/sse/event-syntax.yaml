title: Message events are read with CRLF line ends, comments and several data lines
transports: [sse]
server: { habits: [crlf, comments, multi-line] }
steps:
  - do: call
    rule: sse/reads-message-events
