title: On stdio, a modern error does not make the client fall back to initialize
revisions: 2026-07-28..
transports: [stdio]
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - forbid: { method: initialize }
    rule: versioning/stdio-stays-modern
  - reply:
      error:
        code: -32022
        message: Unsupported protocol version
        data: { supported: ["2099-01-01"], requested: "2026-07-28" }
    to: probe
  - await: connecting
