title: An event type with an invalid x-mcp-header is dropped, and the others stay
since: 3
revisions: 2026-07-28..
transports: [http]
breaks: it offers an event type with an invalid x-mcp-header annotation
client: { extensions: [events] }
server:
  eventTypes:
    - { name: spaced, inputSchema: { type: object, properties: { a: { type: string, x-mcp-header: My Header } } } }
    - { name: mail.received }
steps:
  - do: { request: { method: events/list } }
    as: listing
  - await: listing
    returns: { ok: { events: [{ name: mail.received }] } }
    rule: events/drops-type-with-bad-header
