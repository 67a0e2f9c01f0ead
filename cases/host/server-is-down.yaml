title: One server is down from the start, and the other is in use
since: 3
after: [shared-tool]
servers:
  second:
    answers: { every: { status: 503, error: { code: -32603, message: The database is not reachable. } } }
client: { model: true, servers: [main, second] }
steps:
  - do: connect
    rule: host/lost-server-spares-others
  - do: call
    rule: host/lost-server-spares-others
