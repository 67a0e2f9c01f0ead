title: Connecting ends when the endpoint is no URL
since: 3
transports: [sse]
breaks: its endpoint is no URL
ends: true
after: [sse-endpoint]
client: { errors: true }
server:
  answers:
    get:
      headers: { content-type: text/event-stream }
      body: "event: endpoint\ndata: http://[mcp.invalid\n\n"
steps:
  - { do: connect, as: connecting }
  - await: connecting
    returns: { $either: [{ ok: $present }, { error: $present }] }
    rule: lifecycle/lost-call-ends
