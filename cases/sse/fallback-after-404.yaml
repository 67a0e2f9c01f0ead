title: After a 404 for its first POST, the client falls back to the old transport
transports: [sse]
client: { detects: transport }
server: { hold: [initialize] }
steps:
  - do: connect
    as: connecting
  - expect: { method: initialize }
    as: first
  - reply: { status: 404 }
    to: first
  - await: connecting
    returns: { ok: $present }
    rule: sse/fallback-on-4xx
