title: On stdio, the client falls back to initialize after -32601, and does not probe again
revisions: 2025-11-25
transports: [stdio]
probe: fallback
client: { detects: version }
steps:
  - do: connect
    rule: versioning/stdio-falls-back
  - do: call
  - forbid: { method: server/discover }
    rule: versioning/remembers-era
  - do: call
