title: Connecting ends when the GET draws a redirect to another origin
since: 3
transports: [sse]
ends: true
client: { errors: true }
other: { servers: [sound] }
servers: { sound: {} }
server:
  answers:
    get:
      status: 302
      headers: { location: "http://mcp.invalid/sse?key=secret" }
steps:
  # The client works with a sound server.
  - { do: call, other: true }
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
