title: The empty 202 for a message is not read, although its Content-Type says JSON
since: 2
transports: [sse]
server:
  headers: { empty: { content-type: application/json } }
steps:
  - do: connect
    rule: http/ignores-needless-headers
  - do: call
    rule: http/ignores-needless-headers
