title: Connecting ends when the GET draws 401 and the client has no credentials
since: 3
transports: [sse]
ends: true
client: { errors: true }
server:
  answers:
    get:
      status: 401
      headers: { www-authenticate: 'Bearer realm="mcp"' }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
