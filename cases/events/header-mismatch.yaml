title: After a header mismatch the event types are listed again, and the poll is repeated with the new header
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server:
  eventTypes: [{ name: mail.received, delivery: [poll] }]
steps:
  - do: { subscribe: { name: mail.received, arguments: { region: west } } }
    as: subscription
  - expect: { method: events/poll }
    as: first
    until: subscription
  - offer:
      eventTypes:
        - name: mail.received
          delivery: [poll]
          inputSchema: { type: object, properties: { region: { type: string, x-mcp-header: Region } } }
  - reply: { status: 400, error: { code: -32020, message: Mcp-Param-Region is missing } }
    to: first
  - expect: { method: events/poll, http: { headers: { mcp-param-region: { $either: [west, "=?base64?d2VzdA==?="] } } } }
    as: second
    until: subscription
    rule: events/relist-after-header-mismatch
  - reply: { result: { cursor: end } }
    to: second
  - await: subscription
    returns: { ok: $present }
