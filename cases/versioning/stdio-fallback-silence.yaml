title: On stdio, the client falls back to initialize when its probe gets no answer
revisions: 2025-11-25
transports: [stdio]
slow: true
after: [fallback]
client: { detects: version }
server: { hold: [server/discover] }
steps:
  - do: connect
    as: connecting
  - expect: { method: server/discover }
    until: connecting
  - await: connecting
    within: 70s
  - await: connecting
    returns: { ok: $present }
    rule: versioning/stdio-falls-back
