title: Connecting ends when the endpoint has another origin
since: 3
transports: [sse]
breaks: its endpoint is not its own
ends: true
probe: sse-endpoint
client: { errors: true }
server:
  answers:
    get:
      headers: { content-type: text/event-stream }
      body: "event: endpoint\ndata: http://mcp.invalid/messages\n\n"
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
