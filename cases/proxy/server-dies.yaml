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
    # A proxy that makes the call again may get its result.
    returns: { $either: [{ error: $present }, { ok: { isError: true } }, { ok: { content: [{ text: The sum of 1 and 2 is 3 }] } }] }
    rule: proxy/passes-server-end
  - do: { request: { method: tools/list } }
    rule: proxy/lost-server-spares-others
  - do: call
    rule: proxy/lost-server-spares-others
