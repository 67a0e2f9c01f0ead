title: Connecting ends when the stream ends before its endpoint event
since: 3
transports: [sse]
breaks: it sends no endpoint event
ends: true
client: { errors: true }
other: { servers: [sound] }
servers: { sound: {} }
server:
  answers:
    get:
      headers: { content-type: text/event-stream }
      body: ": hello\n\n"
steps:
  # The client works with a sound server.
  - { do: call, other: true }
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
