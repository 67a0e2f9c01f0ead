title: Replies whose media types have a charset are understood
since: 2
transports: [http, sse]
server:
  habits: [sse-replies]
  headers:
    json: { content-type: application/json; charset=utf-8 }
    stream: { content-type: text/event-stream; charset=utf-8 }
steps:
  - do: connect
    rule: http/reads-media-types
  - do: call
    rule: http/reads-media-types
