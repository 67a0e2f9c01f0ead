title: A reply on an event stream is understood
transports: [http]
probe: sse
server: { habits: [sse-replies] }
steps:
  - do: call
    rule: http/handles-sse-reply
