title: Connecting ends when the GET draws a 301 to a path that is not served
since: 3
transports: [sse]
ends: true
client: { errors: true }
server:
  answers:
    get: { status: 301, headers: { location: elsewhere } }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
