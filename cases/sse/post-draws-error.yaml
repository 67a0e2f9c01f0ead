title: A call ends when its POST draws 500
since: 3
transports: [sse]
ends: true
probe: sse-post-error
client: { errors: true }
server:
  answers:
    acknowledgements:
      tools/call: { status: 500, body: Out of order }
steps:
  - { do: call, as: call }
  # Nothing comes on the stream.
  - reply: { status: 500 }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
