title: An empty 202 may have any Content-Type
since: 2
revisions: ..2025-11-25
transports: [http]
server:
  headers: { empty: { content-type: text/plain; charset=utf-8 } }
steps:
  - do: connect
    rule: http/handles-202
  - do: call
    rule: http/handles-202
