title: A reply as application/json is understood
transports: [http]
despite: [connect]
server: { habits: [sse-handshake] }
steps:
  - do: { request: { method: tools/list } }
  - do: call
    rule: http/handles-json-reply
