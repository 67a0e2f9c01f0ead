title: One server behind a gateway dies in mid-call, and the other stays in use
since: 3
after: [gateway]
transports: [stdio]
servers: { second: {} }
client: { proxy: true, servers: [main, second] }
steps:
  - do: call
    as: call
    server: second
  - disrupt: restart
    server: second
  - await: call
    rule: proxy/passes-server-end
  - do: { request: { method: tools/list } }
    rule: proxy/lost-server-spares-others
  - do: call
    rule: proxy/lost-server-spares-others
