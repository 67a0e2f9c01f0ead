title: A call ends when a response with another id comes first on its stream
since: 3
revisions: 2025-11-25
transports: [http]
breaks: it answers a request that was never made
client: { errors: true }
steps:
  - { do: call, as: call }
  - send: { id: nobody, result: { content: [{ type: text, text: For another }] } }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
