title: A call ends when a response with another id comes first on its resumed stream
since: 3
revisions: 2025-11-25
transports: [http]
after: [resume]
client: { errors: true }
breaks: it answers a request that was never made
server: { habits: [priming, event-ids], retryMs: 1 }
steps:
  - { do: call, as: call }
  - disrupt: drop
  - expect: { http: { method: GET, headers: { last-event-id: $present } } }
    until: call
  - send: { id: nobody, result: { content: [{ type: text, text: For another }] } }
  - reply: {}
  - await: call
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
