title: Connecting ends when the GET is redirected for ever
since: 3
transports: [sse]
ends: true
client: { errors: true }
server:
  answers:
    get: { status: 302, headers: { location: "?again" } }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
