title: A subscription's arguments are mirrored in headers, by poll and by push
since: 3
revisions: 2026-07-28..
transports: [http]
client: { extensions: [events] }
server:
  eventTypes:
    - name: größe.changed
      delivery: [poll]
      inputSchema: &schema { type: object, properties: { region: { type: string, x-mcp-header: Region } } }
    - { name: mail.received, delivery: [push], inputSchema: *schema }
steps:
  - do: { subscribe: { name: größe.changed, arguments: { region: Zürich } } }
    as: polled
  - expect: { method: events/poll, http: { headers: { mcp-param-region: "=?base64?WsO8cmljaA==?=" } } }
    as: poll
    until: polled
    rule: events/param-headers-mirrored
  - reply: { result: { cursor: end } }
    to: poll
  - await: polled
    returns: { ok: $present }
  - do: { subscribe: { name: mail.received, arguments: { region: west } } }
    as: pushed
  - expect: { method: events/stream, http: { headers: { mcp-param-region: { $either: [west, "=?base64?d2VzdA==?="] } } } }
    as: stream
    until: pushed
    rule: events/param-headers-mirrored
  - send:
      method: notifications/events/active
      params:
        cursor: start
        truncated: false
        heartbeatMs: 600000
        _meta: { io.modelcontextprotocol/subscriptionId: $stream.id }
    to: stream
  - await: pushed
    returns: { ok: $present }
