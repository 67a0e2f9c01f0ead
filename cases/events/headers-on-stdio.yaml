title: On stdio, an invalid x-mcp-header hangs neither a listing nor a subscription
since: 3
revisions: 2026-07-28..
transports: [stdio]
breaks: it lists an invalid x-mcp-header
client: { extensions: [events] }
server:
  eventTypes:
    - { name: mail, delivery: [poll] }
    - name: odd
      delivery: [poll]
      inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: "a b" } } }
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - await: listing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - { do: { subscribe: { name: odd, arguments: { region: west } } }, as: odd }
  - { await: odd, returns: *ends, rule: jsonrpc/invalid-message-hangs-nothing }
