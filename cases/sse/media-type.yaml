title: The stream's media type is read in any letter case
since: 3
transports: [sse]
server: { headers: { stream: { content-type: Text/Event-Stream } } }
steps:
  - do: connect
    rule: http/reads-media-types
