title: A call ends when its POST draws a redirect to another origin
since: 3
transports: [sse]
ends: true
after: [sse-post-error]
client: { errors: true }
server:
  answers:
    acknowledgements:
      tools/call: { status: 307, headers: { location: "http://mcp.invalid/messages" } }
steps:
  - { do: call, as: call }
  # Nothing comes on the stream.
  - reply: { status: 307 }
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
