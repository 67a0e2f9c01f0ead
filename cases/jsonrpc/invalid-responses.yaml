title: Calls end although an invalid response comes before the valid one
since: 3
revisions: 2025-11-25
transports: stdio
breaks: it answers twice, first with what is no valid response
client: { errors: true }
steps:
  - { do: call, as: both }
  - send: { id: $both.id, result: { content: [] }, error: { code: 1, message: Both } }
  - reply: {}
  - await: both
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: &rule jsonrpc/invalid-message-hangs-nothing
  - { do: call, as: number-as-result }
  - send: { id: $number-as-result.id, result: 1 }
  - reply: {}
  - { await: number-as-result, returns: *ends, rule: *rule }
  - { do: call, as: no-code }
  - send: { id: $no-code.id, error: { message: No code } }
  - reply: {}
  - { await: no-code, returns: *ends, rule: *rule }
  - { do: call, as: fraction-as-code }
  - send: { id: $fraction-as-code.id, error: { code: 1.5, message: Half } }
  - reply: {}
  - { await: fraction-as-code, returns: *ends, rule: *rule }
  - { do: call, as: no-message }
  - send: { id: $no-message.id, error: { code: 1 } }
  - reply: {}
  - { await: no-message, returns: *ends, rule: *rule }
  - { do: call, as: unknown-member }
  - send: { id: $unknown-member.id, result: { content: [] }, later: 1 }
  - reply: {}
  - { await: unknown-member, returns: *ends, rule: *rule }
  - { do: call, as: unknown-in-error }
  - send: { id: $unknown-in-error.id, error: { code: 1, message: More, later: 1 } }
  - reply: {}
  - { await: unknown-in-error, returns: *ends, rule: *rule }
  - { do: call, as: number-as-meta }
  - send: { id: $number-as-meta.id, result: { content: [], _meta: 1 } }
  - reply: {}
  - { await: number-as-meta, returns: *ends, rule: *rule }
