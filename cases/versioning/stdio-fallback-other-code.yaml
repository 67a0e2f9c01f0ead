title: On stdio, the client falls back to initialize after any error that is not a modern one
revisions: 2025-11-25
transports: [stdio]
after: [fallback]
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    as: probe
    until: connecting
  - reply: { error: { code: -32000, message: Server not initialized } }
    to: probe
  - await: connecting
    returns: { ok: $present }
    rule: versioning/stdio-fallback-any-code
