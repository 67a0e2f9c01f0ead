title: A 400 with a modern error does not make the client fall back to the old transport
transports: [sse]
client: { detects: transport }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: first
    until: connecting
  - forbid: { http: { method: GET } }
    rule: sse/fallback-unless-modern-error
  - reply:
      status: 400
      error: { code: -32022, message: Unsupported protocol version, data: { supported: ["2099-01-01"], requested: "2026-07-28" } }
    to: first
  - await: connecting
