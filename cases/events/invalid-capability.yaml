title: Settings of the extension that are invalid hang nothing
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: its listChanged is a string
client: { extensions: [events] }
server:
  capabilities: { tools: {}, extensions: { io.modelcontextprotocol/events: { listChanged: "yes" } } }
  eventTypes: [{ name: mail }]
steps:
  - { do: { request: { method: events/list } }, as: listing }
  - await: listing
    returns: &ends { $either: [{ ok: $present }, { error: $present }] }
    rule: jsonrpc/invalid-message-hangs-nothing
