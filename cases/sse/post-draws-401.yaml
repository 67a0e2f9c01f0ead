title: A call ends when its POST draws 401 and the client has no credentials
since: 3
transports: [sse]
ends: true
after: [sse-post-error]
client: { errors: true }
server:
  answers:
    acknowledgements:
      tools/call: { status: 401, body: Sign in first }
steps:
  - { do: call, as: call }
  # Nothing comes on the stream.
  - reply: { status: 401 }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
