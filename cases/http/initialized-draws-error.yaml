title: Connecting ends when notifications/initialized draws 500
since: 3
revisions: 2025-11-25
transports: [http]
ends: true
client: { errors: true }
server:
  answers:
    acknowledgements:
      notifications/initialized: { status: 500, body: Out of order }
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
