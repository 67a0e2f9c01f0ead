title: An event type whose x-mcp-header has become invalid is dropped
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it lists an invalid x-mcp-header
client: { extensions: [events] }
server: { eventTypes: [{ name: mail, delivery: [poll] }] }
steps:
  # From here on, a poll gets an event at once.
  - { do: { subscribe: { name: mail } }, as: steady }
  - { expect: { method: events/poll }, as: steady-poll, until: steady }
  - reply:
      always: true
      result: { events: [&event { eventId: one, name: mail, timestamp: "2026-01-02T03:04:05Z", data: {} }], cursor: end }
    to: steady-poll
  - { await: steady, returns: { ok: $present } }
  - offer:
      eventTypes:
        - name: mail
          delivery: [poll]
          inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: "a b" } } }
  - { do: { request: { method: events/list } }, as: listing }
  - { await: listing, returns: { ok: { events: [] } }, rule: events/drops-type-with-bad-header }
  - { do: { subscribe: { name: mail } }, as: mail }
  - await: mail
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
