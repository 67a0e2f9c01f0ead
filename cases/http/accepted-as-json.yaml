title: An empty 202 is not read, although its Content-Type says JSON
since: 2
revisions: ..2025-11-25
transports: [http]
server:
  headers: { empty: { content-type: application/json } }
steps:
  - do: connect
    rule: http/handles-202
  - do: call
    rule: http/handles-202
