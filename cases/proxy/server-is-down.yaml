title: One server behind a gateway is down from the start, and the other is in use
since: 3
after: [gateway]
servers:
  second:
    answers: { every: { status: 503, error: { code: -32603, message: The database is not reachable. } } }
client: { proxy: true, servers: [main, second] }
steps:
  - do: connect
    rule: proxy/lost-server-spares-others
  - do: { request: { method: tools/list } }
    rule: proxy/lost-server-spares-others
  - do: call
    rule: proxy/lost-server-spares-others
