title: A call ends although the client's response inside it draws 500
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server:
  answers:
    acknowledgements:
      response: { status: 500, body: Out of order }
steps:
  - { do: call, as: call }
  - ask: ping
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: http/error-ends-call
