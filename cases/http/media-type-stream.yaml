title: An event stream is understood whatever the parameters and the case of its media type
since: 2
transports: [http]
server:
  habits: [sse-replies]
  headers: { stream: { content-type: 'Text/Event-Stream;charset="UTF-8"' } }
steps:
  - do: connect
    rule: http/reads-media-types
  - do: call
    rule: http/reads-media-types
