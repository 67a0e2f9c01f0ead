title: Connecting ends when the stream ends before its endpoint event
since: 3
transports: [sse]
breaks: it sends no endpoint event
ends: true
client: { errors: true }
server:
  answers:
    get:
      headers: { content-type: text/event-stream }
      body: ": hello\n\n"
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
