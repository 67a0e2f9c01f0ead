title: Connecting ends when the GET draws a redirect to another origin
since: 3
transports: [sse]
ends: true
client: { errors: true }
server:
  answers:
    get:
      status: 302
      headers: { location: "http://mcp.invalid/sse?key=secret" }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
