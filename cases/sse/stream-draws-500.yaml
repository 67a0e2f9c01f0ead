title: Connecting ends when the GET draws 500
since: 3
transports: [sse]
ends: true
client: { errors: true }
server:
  answers:
    get:
      status: 500
      body: Out of order
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
