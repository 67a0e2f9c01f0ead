title: An event of another type is not taken for a message, whatever it holds
since: 3
revisions: 2025-11-25
transports: [http]
client: { errors: true }
server:
  habits: [sse-replies]
  events:
    opening: "event: example\ndata: {\"jsonrpc\":\"2.0\",\"id\":\"hidden\",\"method\":\"ping\"}\n\n"
    message: "data: {message}\n\n"
steps:
  - { do: call, as: call }
  - ask: ping
  - reply: {}
  - { await: call, returns: { ok: $present }, rule: http/parses-event-stream }
